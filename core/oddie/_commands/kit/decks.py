"""`draw` and `shuffle`, on any table. These decks are the kit's own copies, apart from a game's.

A secret draw takes cards from the table's deck face down: all can count them, as at a real
table. A secret shuffle starts a whole deck of which nobody else knows.
"""

from typing import Any

from oddie import limits
from oddie._commands.kit import packs, secrecy
from oddie._commands.kit.phrasing import GROUP, names, unquoted
from oddie._commands.kit.state import KIT, Card, Deck
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View, sitting_of
from oddie._errors import Refusal
from oddie._language.arguments import Flag, Text, whole_number
from oddie._language.matching import matches, some_of
from oddie._language.words import quote
from oddie._messages.blocks import Aside, Grid, Heading, Story, Styled
from oddie._messages.wording import clipped, counted
from oddie._tables.rolling import TableRoller
from oddie._tables.table import Table


def _tables(view: View[Any]) -> dict[str, str]:
    return {table.id: table.title for table in sitting_of(view).tables.cards()}


def _named(turn: CoreTurn, typed: str) -> str:
    """A table's id. A deck in use is found even if its table has gone, to be put away."""
    in_use = names(secrecy.mentionable(turn, reversed(turn.saved(KIT).decks)))
    if typed.lower() in ("", "card", "a card"):
        return in_use[0] if in_use else packs.CARDS.id
    found = matches(typed, in_use, exactly=True) or turn.sitting.tables.matching(typed)
    if len(found) > 1:
        raise Refusal(f"“{clipped(typed)}” could be {some_of(found)}. Type more of it.")
    if not found:
        raise Refusal(
            f"There is no deck or table “{clipped(typed)}”. See decks.", "decks", "tables"
        )
    return found[0]


def _in_use(turn: CoreTurn, id: str) -> list[Deck]:
    """The table's copy of a deck, and before it under a veil the speaker's own."""
    decks = [deck for deck in secrecy.mentionable(turn, turn.saved(KIT).decks) if deck.name == id]
    return [deck for deck in decks if not deck.secret or deck.known_to == secrecy.audience(turn)]


def _table(turn: CoreTurn, id: str) -> Table:
    table = turn.sitting.tables.find(id)
    if table is None:
        raise Refusal(f"The table {id} is gone. Import it again, or: shuffle {quote(id)} away")
    return table


def _fresh(turn: CoreTurn, id: str) -> Deck:
    table = _table(turn, id)
    return Deck(name=id, maker=turn.manner.player, title=table.title, size=len(table.rows))


def _put_on_top(turn: CoreTurn, deck: Deck) -> None:
    decks = turn.saved(KIT).decks
    decks[:] = [each for each in decks if each is not deck]
    secrecy.add(decks, deck, "decks")
    turn.sitting.tables.note_use(deck.name)


def _deck_and_count(turn: CoreTurn, text: str) -> tuple[str, int]:
    """The count may stand on either side: `tarot 3` or `3 from tarot`."""
    parts, count = unquoted(text).split(), None
    for end in (-1, 0):
        if parts and count is None and (count := whole_number(parts[end])) is not None:
            del parts[end]
    if count is not None and not 1 <= count <= limits.CARDS_AT_ONCE:
        raise Refusal(f"Draw from 1 to {limits.CARDS_AT_ONCE} cards at a time.")
    return _named(turn, " ".join(parts).removeprefix("from ")), count or 1


@command(
    "Draw into your hand from playing cards, tarot or any table. Add a number for several.",
    Text("deck", _tables, optional=True, longest=limits.TITLE_CHARACTERS),
    examples=["draw", "draw tarot 3", "secret draw cards 5"],
    group=GROUP,
)
def draw(turn: CoreTurn, deck: str | None) -> None:
    id, count = _deck_and_count(turn, deck or "")
    table = _table(turn, id)
    pile = next(iter(_in_use(turn, id)), None) or _fresh(turn, id)
    _check_draw(pile, table, count)
    _put_on_top(turn, pile)
    out = {card.place for card in pile.out}
    left = [place for place in range(pile.size) if place not in out]
    drawn = []
    for _ in range(count):
        place = turn.pick(left)
        left.remove(place)
        drawn.append(_turn_over(turn, table, place))
    pile.out += drawn
    turn.tell(Aside([Styled(f"{pile.title}: {pile.left:,} left", "soft")]))
    turn.data |= {"deck": id, "cards": [card.name for card in drawn], "left": pile.left}


def _check_draw(pile: Deck, table: Table, count: int) -> None:
    wrapper = "secret " * pile.secret
    again = f"{wrapper}shuffle {quote(pile.name)}"
    if pile.size != len(table.rows):
        raise Refusal(f"{table.title} has changed since it was shuffled. Shuffle it again.", again)
    if count > pile.left:
        offers = [f"{again} discards"] * any(card.discarded for card in pile.out) + [again]
        fix = "Draw fewer, or shuffle." if pile.left else "Shuffle it."
        raise Refusal(f"{pile.title} has {counted(pile.left, 'card')} left. {fix}", *offers)
    if len(pile.out) + count > limits.CARDS_OUT:
        raise Refusal(f"A deck can have {limits.CARDS_OUT:,} cards out. Shuffle it.", again)


def _turn_over(turn: CoreTurn, table: Table, place: int) -> Card:
    reader = TableRoller(turn.sitting.tables.find, turn.cup, "program")
    result = reader.read(table, [table.rows[place]], place + 1)
    name, *rest = list(filter(None, result.cells.values())) or ["A blank card"]
    turn.tell(*result.trail, Story([Styled(name), *(f" · {cell}" for cell in rest)]))
    short = clipped(unquoted(name), limits.TITLE_CHARACTERS)
    return Card(name=short, maker=turn.manner.player, known_to=secrecy.audience(turn), place=place)


@command(
    "Return every card to a deck, or only the discards; or put the deck away.",
    Text("deck", _tables, optional=True, longest=limits.TITLE_CHARACTERS),
    Flag("discards"),
    Flag("away"),
    examples=["shuffle", "shuffle tarot discards", "secret shuffle cards"],
    group=GROUP,
)
def shuffle(turn: CoreTurn, deck: str | None, discards: bool, away: bool) -> None:
    id = _named(turn, unquoted(deck))
    known_to = secrecy.audience(turn)
    pile = next((each for each in _in_use(turn, id) if each.known_to == known_to), None)
    if pile is None and away:
        raise Refusal(f"{id} is not in use, so there is nothing to put away.", "decks")
    pile = pile or _fresh(turn, id)
    pile.known_to = known_to
    held = [card for card in pile.out if not card.discarded]
    others_hold = any(card.maker != turn.manner.player for card in held)
    if others_hold and (away or not discards) and not turn.powers:
        raise Refusal(
            "Only the referee can take cards out of other people's hands. Shuffle the discards.",
            f"shuffle {quote(id)} discards",
        )
    if away:
        turn.saved(KIT).decks.remove(pile)
        turn.tell(Aside(f"{pile.title}: put away."))
        return
    pile.out = held if discards else []
    if not pile.out:
        fresh = _fresh(turn, id)
        pile.title, pile.size = fresh.title, fresh.size
    _put_on_top(turn, pile)
    own = " This deck is a secret one, apart from the table's." * pile.secret
    turn.tell(Aside(f"{pile.title}: shuffled, with {counted(pile.left, 'card')} to draw.{own}"))
    turn.offer(f"{'secret ' * pile.secret}draw {quote(id)}")
    turn.data |= {"deck": id, "left": pile.left}


@command("List the decks, and where their cards are.", reads=True, group=GROUP)
def decks(turn: CoreTurn) -> None:
    in_use = turn.saved(KIT).decks
    used = {deck.name for deck in in_use if not deck.secret}
    idle = [
        Deck(name=table.id, maker="", title=table.title, size=table.rows)
        for table in turn.sitting.tables.cards()
        if table.deck and table.listed and table.id not in used
    ]
    every = [*sorted(in_use, key=lambda deck: deck.name), *idle]
    turn.tell(Heading("Decks"), Grid([(deck.label, _whereabouts(deck)) for deck in every]))
    turn.tell(Aside("Any other table can be drawn from too."))
    turn.offer(*(f"draw {quote(deck.name)}" for deck in every if deck.left and not deck.secret))
    turn.data["decks"] = [{"id": d.name, "left": d.left, "secret": d.secret} for d in every]


def _whereabouts(deck: Deck) -> str:
    discarded = sum(card.discarded for card in deck.out)
    counts = {"to draw": deck.left, "held": len(deck.out) - discarded, "discarded": discarded}
    return ", ".join(f"{count:,} {where}" for where, count in counts.items() if count)


COMMANDS = [draw, shuffle, decks]
