"""`draw` and `shuffle`, on any table. These decks are the players' own, apart from a game's.

A secret draw takes cards from the table's deck face down: all can count them, as at a real
table. A secret shuffle starts a whole deck of which nobody else knows.
"""

from collections.abc import Iterable
from typing import Any

from oddie import (
    REFEREE,
    Aside,
    Audience,
    Grid,
    Heading,
    Refusal,
    Story,
    Styled,
    Table,
    Turn,
    View,
    arg,
    clipped,
    command,
    counted,
    limits,
    matches,
    quote,
    unquoted,
    whole_number,
)
from oddie.parts import Access, Deck
from oddie_solo import packs
from oddie_solo.state import KIT
from oddie_solo.upkeep import offer_to_reveal, set_lock
from oddie_solo.wording import GROUP, names


def _tables(view: View[Any]) -> dict[str, str]:
    return {table.id: table.title for table in view.tables()}


_DECK = arg.Text("deck", _tables, default="", longest=limits.TITLE_CHARACTERS)


def _table_id(turn: Turn[Any], typed: str) -> str:
    """A deck in use is found even if its table has gone, so that it can be put away."""
    in_use = names(_at_hand(turn, reversed(turn.saved(KIT).decks)))
    if typed.lower() in ("", "card", "a card"):
        return in_use[0] if in_use else packs.CARDS.id
    if id := next(iter(matches(typed, in_use, exactly=True)), None) or turn.find_table(typed):
        return id
    reason = f"There is no deck or table “{clipped(typed)}”. Type `decks` or `tables` for a list."
    raise Refusal(reason, "decks", "tables")


def _audience(turn: Turn[Any], id: str) -> Audience:
    """Who knows of what this command does. Behind the screen, a deck not yet in play is prep."""
    in_play = any(deck.name == id and not deck.secret for deck in turn.saved(KIT).decks)
    if turn.behind_screen and not in_play:
        turn.keep_private()
        return REFEREE
    return Access(turn).audience


def _at_hand(turn: Turn[Any], decks: Iterable[Deck]) -> list[Deck]:
    access = Access(turn)
    return access.reachable(decks) if turn.behind_screen else access.mentionable(decks)


def _in_use(turn: Turn[Any], id: str) -> list[Deck]:
    """The copies of a deck in use: the speaker's own first, under `secret`, then the table's."""
    audience = _audience(turn, id)
    decks = [deck for deck in _at_hand(turn, turn.saved(KIT).decks) if deck.name == id]
    return [deck for deck in decks if not deck.secret or deck.known_to == audience]


def _table(turn: Turn[Any], id: str) -> Table:
    if not turn.has_table(id):
        raise Refusal(
            f"The table {id} is gone, or is not shared with this game. "
            f"Import or share it, or type: `shuffle {quote(id)} away`"
        )
    return turn.table(id)


def _full_deck(turn: Turn[Any], id: str) -> Deck:
    table = _table(turn, id)
    deck = Deck(name=id, maker=turn.player.id, title=table.title, size=len(table.rows))
    if turn.behind_screen:
        deck.known_to = _audience(turn, id)
    elif not turn.for_the_table().has_table(id):  # Even its title would be news to the others.
        deck.known_to = Access(turn).audience
    return deck


def _make_latest(turn: Turn[Any], deck: Deck) -> None:
    decks = turn.saved(KIT).decks
    decks[:] = [each for each in decks if each is not deck]
    Access(turn).add(decks, deck)


def line_for(verb: str, deck: Deck) -> str:
    line = f"{verb} {quote(deck.name)}"
    return f"secret {line}" if deck.secret else line


def _deck_and_count(turn: Turn[Any], text: str) -> tuple[str, int]:
    """The count may stand on either side: `tarot 3` or `3 from tarot`."""
    typed, count = unquoted(text).split(), None
    for end in (-1, 0):
        if typed and count is None and (count := whole_number(typed[end])) is not None:
            del typed[end]
    if count is not None and not 1 <= count <= limits.CARDS_AT_ONCE:
        raise Refusal(f"Draw from 1 to {limits.CARDS_AT_ONCE} cards at a time.")
    return _table_id(turn, " ".join(typed).removeprefix("from ")), count or 1


@command(
    "Draw into your hand from playing cards, tarot or any table. Add a number for several.",
    _DECK,
    examples=["draw", "draw tarot 3", "secret draw cards 5"],
    group=GROUP,
)
def draw(turn: Turn[Any], deck: str) -> None:
    id, count = _deck_and_count(turn, deck)
    table = _table(turn, id)
    pile = next(iter(_in_use(turn, id)), None) or _full_deck(turn, id)
    _check_unlocked(turn, pile)
    _check_draw(pile, table, count)
    to = _audience(turn, id)
    _make_latest(turn, pile)
    for _ in range(count):
        result = pile.deal(turn, turn.player.id, to)
        name, *rest = list(filter(None, result.cells.values())) or [pile.out[-1].name]
        turn.tell(*result.trail, Story([Styled(name), *(f" · {cell}" for cell in rest)]), to=to)
    turn.tell(Aside([Styled(f"{pile.title}: {pile.left:,} left", "soft")]), to=to)
    offer_to_reveal(turn, pile, f"deck reveal {quote(id)}")
    turn.data |= {"deck": id, "cards": names(pile.out[-count:]), "left": pile.left}


def _check_unlocked(turn: Turn[Any], pile: Deck) -> None:
    if pile.locked and not turn.powers:
        raise Refusal(f"The referee has locked {pile.title}. Ask them to draw or shuffle.")


def _check_draw(pile: Deck, table: Table, count: int) -> None:
    again = line_for("shuffle", pile)
    if pile.size != len(table.rows):
        raise Refusal(f"{table.title} has changed since it was shuffled. Shuffle it again.", again)
    if count > pile.left:
        offers = [f"{again} discards", again] if pile.discards else [again]
        fix = "Draw fewer, or shuffle." if pile.left else "Shuffle it."
        raise Refusal(f"{pile.title} has {counted(pile.left, 'card')} left. {fix}", *offers)
    if len(pile.out) + count > limits.CARDS_OUT:
        raise Refusal(
            f"At most {limits.CARDS_OUT:,} cards can be out of a deck. Shuffle it.", again
        )


@command(
    "Return every card to a deck. “discards” returns only those, and “away” stops using it.",
    _DECK,
    arg.Flag("discards"),
    arg.Flag("away"),
    examples=["shuffle", "shuffle tarot discards", "secret shuffle cards"],
    group=GROUP,
)
def shuffle(turn: Turn[Any], deck: str, discards: bool, away: bool) -> None:
    id = _table_id(turn, unquoted(deck))
    known_to = _audience(turn, id)
    pile = next((each for each in _in_use(turn, id) if each.known_to == known_to), None)
    if pile is None and away:
        raise Refusal(f"{id} is not in use, so there is nothing to put away.", "decks")
    pile = pile or _full_deck(turn, id)
    pile.known_to = known_to
    _check_unlocked(turn, pile)
    others_hold = any(card.maker != turn.player.id for card in pile.held)
    if others_hold and (away or not discards) and not turn.powers:
        raise Refusal(
            "Only the referee can take cards out of other people's hands. Shuffle the discards.",
            f"shuffle {quote(id)} discards",
        )
    if away:
        turn.tell(Aside(f"{pile.title}: put away.", prompt=True), to=Access(turn).remove(pile))
        turn.saved(KIT).decks.remove(pile)
        return
    pile.shuffle(keep_hands=discards)
    if not pile.out:
        table = _table(turn, id)
        pile.title, pile.size = table.title, len(table.rows)
    _make_latest(turn, pile)
    news = [f"{pile.title}: shuffled, with {counted(pile.left, 'card')} to draw."]
    if pile.secret:
        news.append("This deck is a secret one, apart from the table's.")
    turn.tell(Aside(" ".join(news), prompt=True), to=known_to)
    turn.offer(line_for("draw", pile), to=known_to)
    offer_to_reveal(turn, pile, f"deck reveal {quote(id)}")
    turn.data |= {"deck": id, "left": pile.left}


@command(
    "Lock a deck against the players' draws, unlock it, reveal a secret one, or remove it.",
    arg.Choice("action", ["lock", "unlock", "reveal", "remove"]),
    _DECK,
    name="deck",
    examples=["deck lock tarot"],
    alone="decks",
    gives_way=True,
    group=GROUP,
    kind="setup",
)
def amend_deck(turn: Turn[Any], action: str, deck: str) -> None:
    access, decks = Access(turn), turn.saved(KIT).decks
    if action == "reveal":
        pile = access.require(access.revealable(decks), unquoted(deck), "secret deck")
        if not turn.for_the_table().has_table(pile.name):
            raise Refusal(f"The table does not have that table. First: `share {pile.name}`")
        access.reveal(pile, decks)
        turn.tell(
            Aside(f"{pile.title} is on the table, with {counted(pile.left, 'card')} to draw.")
        )
        return
    id = _table_id(turn, unquoted(deck))
    if action == "remove":
        turn.delegate(f"shuffle {quote(id)} away")
        return
    pile = next(iter(_in_use(turn, id)), None) or _full_deck(turn, id)
    _make_latest(turn, pile)
    set_lock(turn, pile, action, pile.title)


@command("List the decks, and where their cards are.", reads=True, group=GROUP)
def decks(turn: Turn[Any]) -> None:
    in_use = turn.saved(KIT).decks
    used = {deck.name for deck in in_use if not deck.secret}
    idle = [
        Deck(name=table.id, title=table.title, size=table.rows)
        for table in turn.tables()
        if table.deck and table.listed and table.id not in used
    ]
    every = [*sorted(in_use, key=lambda deck: deck.name), *idle]
    turn.tell(Heading("Decks"), Grid([(deck.label, _whereabouts(deck)) for deck in every]))
    turn.tell(Aside("Any other table can be drawn from too."))
    turn.offer(*(line_for("draw", deck) for deck in every if deck.left and not deck.secret))
    turn.data["decks"] = [{"id": d.name, "left": d.left, "secret": d.secret} for d in every]


def _whereabouts(deck: Deck) -> str:
    counts = {"to draw": deck.left, "held": len(deck.held), "discarded": len(deck.discards)}
    return ", ".join(f"{count:,} {where}" for where, count in counts.items() if count)


COMMANDS = [draw, shuffle, amend_deck, decks]
