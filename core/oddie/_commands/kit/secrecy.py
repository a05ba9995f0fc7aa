"""Who may name, change and hear of an item. Every kit command goes through these.

An item made under `secret` or `blind` stays known to that audience. Whatever concerns it later,
refusals too, goes to that audience, even if the command was sent without a wrapper.
"""

from collections.abc import Iterable, Sequence

from oddie import limits
from oddie._commands.kit.state import Item, T
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._messages.audience import REFEREE, TABLE, Audience
from oddie._messages.wording import clipped


def audience(turn: CoreTurn) -> Audience:
    """Who will know of what this command makes. A referee's secrets go with the seat."""
    if turn.manner.veil is None:
        return TABLE
    return REFEREE if turn.viewer.secrets else turn.manner.veil


def within_reach(turn: CoreTurn, items: Iterable[T]) -> list[T]:
    """What the speaker sees, and under `blind` what they made blind; the likeliest meant first."""
    wanted, speaker = audience(turn), turn.manner.player
    blind = turn.manner.veil == REFEREE
    reached = [
        item
        for item in items
        if item.known_to.admits(turn.viewer) or (blind and item.maker == speaker)
    ]
    return sorted(reached, key=lambda item: (item.known_to != wanted, item.secret))


def mentionable(turn: CoreTurn, items: Iterable[T]) -> list[T]:
    """What this command may bring up unasked: in the open, nothing secret."""
    return [item for item in within_reach(turn, items) if turn.manner.veil or not item.secret]


def hush(turn: CoreTurn, item: Item) -> Audience:
    """The audience for news of an item. Keeps refusals and the log's entry as private as it is."""
    if item.secret:
        turn.sitting.veiled = True
        if turn.sitting.deed:
            turn.sitting.deed.veiled = True
    return item.known_to


def changing(turn: CoreTurn, item: Item) -> Audience:
    """As `hush`, for a change. A change to something that all can see cannot be kept quiet."""
    if turn.manner.veil and not item.secret:
        raise Refusal(
            f"Everyone can see “{item.name}”, so would see it change. "
            "Send that without secret or blind."
        )
    return hush(turn, item)


def find(turn: CoreTurn, items: Iterable[T], typed: str) -> T | None:
    """The item that a name, or the start of one, means."""
    reached = within_reach(turn, items)
    for among, exactly in ((reached, True), (mentionable(turn, reached), False), (reached, False)):
        names = set(map(fold, matches(typed, (item.name for item in among), exactly=exactly)))
        found = [item for item in among if fold(item.name) in names]
        for item in found if len(names) > 1 else found[:1]:
            hush(turn, item)
        if len(names) > 1:
            choices = some_of(dict.fromkeys(f"“{item.name}”" for item in found))
            raise Refusal(f"“{clipped(typed)}” could be {choices}. Type more of it.")
        if found:
            return found[0]
    return None


def require(turn: CoreTurn, items: Sequence[T], typed: str, noun: str, otherwise: str) -> T:
    """As `find`, but refuses, with the choices and then the advice in `otherwise`."""
    if item := find(turn, items, typed):
        return item
    names = dict.fromkeys(f"“{item.name}”" for item in mentionable(turn, items))
    fault = f"There is no {noun} “{clipped(typed)}”." if typed else f"Say which {noun}."
    raise Refusal(f"{fault} {f'Choose {some_of(names)}. ' * bool(names)}{otherwise}".strip())


def namesake(turn: CoreTurn, items: Iterable[T], name: str) -> T | None:
    """The item that a command means to change rather than make anew.

    Another player's secret is never it: the referee may make one of the same name unheard.
    """
    for item in within_reach(turn, items):
        others = item.secret and item.known_to != REFEREE and item.maker != turn.manner.player
        if fold(item.name) == fold(name) and not others:
            hush(turn, item)
            return item
    return None


def add(items: list[T], item: T, plural: str) -> None:
    if sum(each.known_to == item.known_to for each in items) >= limits.ITEMS:
        raise Refusal(f"A game can keep {limits.ITEMS:,} {plural} at most. Remove some first.")
    items.append(item)


def reveal(turn: CoreTurn, item: Item, others: Iterable[Item]) -> None:
    """Lets the whole table know of an item, unless one of `others` has its name there."""
    if turn.manner.veil:
        raise Refusal("Revealing is done in the open. Send that without secret or blind.")
    if not item.secret:
        raise Refusal(f"“{item.name}” is no secret.")
    if any(not other.secret and fold(other.name) == fold(item.name) for other in others):
        raise Refusal(f"The table already has a “{item.name}”. Remove that one first.")
    item.known_to = TABLE
    in_the_open(turn)


def in_the_open(turn: CoreTurn) -> None:
    """Has the log name this command after all, since the table has heard of it."""
    if turn.sitting.deed:
        turn.sitting.deed.veiled = False


def to_reveal(turn: CoreTurn, items: Iterable[T]) -> list[T]:
    """The items among which `reveal` looks, so that a public namesake does not get in the way."""
    return [item for item in items if item.secret and item.known_to.admits(turn.viewer)]
