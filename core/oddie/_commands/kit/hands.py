"""The cards that players hold: `hand` and `discard`."""

from collections.abc import Iterable
from typing import Any

from oddie._commands.kit import secrecy
from oddie._commands.kit.phrasing import GROUP, names, unquoted
from oddie._commands.kit.state import KIT, Card, Deck
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._language.matching import matches
from oddie._messages.blocks import Aside, Fields, Heading
from oddie._messages.wording import counted, listed

_EVERY = "all"
_DISCARDS_SHOWN = 10


def _held(decks: Iterable[Deck], player: str | None) -> list[Card]:
    return [c for deck in decks for c in deck.out if c.maker == player and not c.discarded]


def _own_cards(view: View[Any]) -> list[str]:
    return [*filter(None, names(_held(view.saved(KIT).decks, view.viewer.player))), _EVERY]


def _spread(cards: list[Card]) -> str:
    """A view has blanked the names of the cards that are face down to its viewer."""
    unseen = sum(not card.name for card in cards)
    return ", ".join([c.label for c in cards if c.name] + [f"{unseen:,} face down"] * bool(unseen))


@command(
    "Discard cards, with commas between, or all. A secret card that you name is turned face up.",
    Text("cards", _own_cards, optional=True, verbatim=True),
    examples=["discard all"],
    group=GROUP,
)
def discard(turn: CoreTurn, cards: str | None) -> None:
    decks = turn.saved(KIT).decks
    in_sight = _held(secrecy.mentionable(turn, decks), turn.manner.player)
    typed = unquoted(cards)
    if typed.lower() == _EVERY or (not typed and len(in_sight) <= 1):
        if not in_sight:
            raise Refusal("You hold no cards. Draw some first.", "draw")
        _discard_all(turn, in_sight)
        return
    held = _held(secrecy.within_reach(turn, decks), turn.manner.player)
    whole = matches(typed, names(secrecy.within_reach(turn, held)), exactly=True)
    turn.data["cards"] = []
    for name in [typed] if whole else typed.strip(", ").split(","):
        card = secrecy.require(turn, held, name.strip(), "card in your hand", "Or: discard all")
        held = [each for each in held if each is not card]
        secret_deck = any(deck.secret and card in deck.out for deck in decks)
        if card.secret and not (turn.manner.veil or secret_deck):
            secrecy.reveal(turn, card, ())
        turn.tell(Aside(f"Discarded: {card.name}"), to=secrecy.changing(turn, card))
        _lay_down(decks, card)
        turn.data["cards"].append(card.name)


def _discard_all(turn: CoreTurn, cards: list[Card]) -> None:
    """Each card stays as it lies, face up or face down."""
    if turn.manner.veil:
        cards = [card for card in cards if card.secret] or cards
        secrecy.changing(turn, cards[0])
    told = names(secrecy.mentionable(turn, cards))
    unseen = len(cards) - len(told)
    words = told + [f"{counted(unseen, 'card')}, face down"] * bool(unseen)
    turn.tell(Aside(f"Discarded: {listed(words)}"))
    for card in cards:
        _lay_down(turn.saved(KIT).decks, card)
    turn.data["cards"] = told


def _lay_down(decks: list[Deck], card: Card) -> None:
    card.discarded = True
    for deck in decks:
        deck.out.sort(key=lambda each: each is card)  # The latest discard lies on top.


@command("Show the cards that everyone holds, and the latest discards.", reads=True, group=GROUP)
def hand(turn: CoreTurn) -> None:
    decks = [deck for deck in turn.saved(KIT).decks if deck.out]
    for deck in sorted(decks, key=lambda deck: deck.name):
        players = dict.fromkeys(card.maker for card in deck.out if not card.discarded)
        hands: dict[str, str] = {}
        for player in players:
            name = turn.sitting.player(player).name
            while name in hands:  # Two people can share a display name.
                name += "′"
            hands[name] = _spread(_held([deck], player))
        if discards := [card for card in reversed(deck.out) if card.discarded]:
            more = ", …" * (len(discards) > _DISCARDS_SHOWN)
            hands["Discard pile"] = _spread(discards[:_DISCARDS_SHOWN]) + more
        turn.tell(Heading(deck.title + " (secret)" * deck.secret), Fields(hands))
    if not decks:
        turn.tell(Aside("Nobody holds a card."))
        turn.offer("draw", "decks")
    turn.data["cards"] = [card.name for card in _held(decks, turn.manner.player) if card.name]


COMMANDS = [hand, discard]
