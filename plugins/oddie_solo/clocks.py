"""Progress clocks: `clock` makes one, `tick` fills it, `clocks` shows them and the game's own."""

import re
from collections.abc import Iterable
from typing import Any

from oddie import (
    Aside,
    Grid,
    Heading,
    Refusal,
    Styled,
    Turn,
    View,
    arg,
    clipped,
    command,
    counted,
    fold,
    limits,
    unquoted,
    whole_number,
    words,
)
from oddie.parts import Access, Progress
from oddie_solo.state import KIT
from oddie_solo.upkeep import lock_or_rename, offer_to_reveal
from oddie_solo.wording import GROUP, new_name, verbs

_USUAL_SEGMENTS = 6
_EXAMPLE = "clock The tide comes in 6"
_SIZE = r"(?:([0-9]{1,12})/)?([-+]?[0-9]{1,12})"


def _may_tick(clock: Progress) -> bool:
    return bool(clock.maker) or clock.editable


def _faces(view: View[Any]) -> dict[str, str]:
    return {clock.name: clock.face for clock in view.parts(Progress) if _may_tick(clock)}


def _last_word(text: str) -> tuple[str, str]:
    """The text before its last word, and that word as typed."""
    last = words(text)[-1] if text.strip() else None
    return (unquoted(text[: last.start]), last.typed) if last else ("", "")


@command(
    f"Start, resize, rename or lock a progress clock. The default is {_USUAL_SEGMENTS} segments.",
    verbs(add="start one"),
    arg.Text("name", _faces, default="", verbatim=True, keep_quotes=True),
    examples=[_EXAMPLE, "clock Suspicion 2/8", "secret clock The duke returns 4"],
    alone="clocks",
    group=GROUP,
    prominence=1,
)
def clock(turn: Turn[Any], action: str | None, name: str) -> None:
    access, clocks = Access(turn), turn.saved(KIT).clocks
    if action == "remove":
        found = access.require(clocks, unquoted(name), "clock")
        turn.tell(Aside(f"The clock “{found.name}” is gone.", prompt=True), to=access.remove(found))
        clocks.remove(found)
    elif action == "reveal":
        found = access.require(access.revealable(clocks), unquoted(name), "secret clock")
        access.reveal(found, clocks)
        _show(turn, found)
    elif access.namesake(clocks, unquoted(name)):
        turn.delegate("clocks")
    elif action is None and (amended := lock_or_rename(turn, clocks, name, "clock")):
        turn.data |= _data(amended)
    else:
        found = _set(access, clocks, name)
        _show(turn, found)
        offer_to_reveal(turn, found, f"clock reveal {found.name}")


def _set(access: Access, clocks: list[Progress], text: str) -> Progress:
    before, last = _last_word(text)
    size = re.fullmatch(_SIZE, last)
    name = new_name(before if size else text, _EXAMPLE)
    segments = int(size[2]) if size else _USUAL_SEGMENTS
    # Under `blind`, a refusal after the look-up would be kept from the speaker.
    found = access.namesake(clocks, name) if access.audience.table else None
    if size and size[2][0] in "+-":
        raise Refusal(f"To move a clock, use tick, as in: `tick {clipped(name)} {size[2]}`")
    if not 1 <= segments <= limits.SEGMENTS:
        raise Refusal(f"A clock has from 1 to {limits.SEGMENTS} segments, as in: `{_EXAMPLE}`")
    filled = int(size[1]) if size and size[1] else None
    if filled and filled > segments:
        raise Refusal(f"That clock has {counted(segments, 'segment')}. Fill from 0 to {segments}.")
    found = found or access.namesake(clocks, name)
    if found is None:
        found = access.prepare(Progress, name, segments=segments)
        access.add(clocks, found)
    access.change(found)
    found.segments = segments
    found.filled = min(found.filled, segments) if filled is None else filled
    return found


@command(
    "Fill one or more segments of a clock. A negative number empties them.",
    arg.Text("clock", _faces, default="", verbatim=True),
    examples=["tick", "tick 2"],
    group=GROUP,
)
def tick(turn: Turn[Any], clock: str) -> None:
    found, steps = _clock_and_steps(turn, clock)
    found = turn.edit(found) if found.editable else found
    Access(turn).change(found)
    # Under `blind`, even a refusal would give away how full the clock is.
    if not found.tick(steps) and found.known_to.admits(turn.viewer):
        if not steps:
            raise Refusal("Tick by 1 or more, or by -1 to go back.")
        if found.full:
            raise Refusal(f"“{found.name}” is full already. Tick it by -1, or remove it.")
        raise Refusal(f"“{found.name}” is empty already. Tick it forward, or remove it.")
    _show(turn, found)


def _clock_and_steps(turn: Turn[Any], text: str) -> tuple[Progress, int]:
    access, clocks = Access(turn), list(turn.saved(KIT).clocks)
    clocks += (each for each in turn.parts(Progress) if each.editable)
    if named := access.namesake(clocks, unquoted(text)):
        return named, 1
    before, last = _last_word(text)
    steps = whole_number(last)
    typed = unquoted(text) if steps is None else before
    steps = 1 if steps is None else steps
    at_hand = access.mentionable(clocks)
    movable = [each for each in at_hand if _may_move(turn, each, steps)] or at_hand
    if not typed and len(movable) == 1:
        return movable[0], steps
    if not access.find(clocks, typed):
        _refuse_the_games_own(turn, typed)
    advice = "" if at_hand else f"Start one, as in: `{_EXAMPLE}`"
    return access.require(clocks, typed, "clock", advice), steps


def _may_move(view: View[Any], clock: Progress, steps: int) -> bool:
    """As far as the speaker knows."""
    if not clock.known_to.admits(view.viewer):
        return True
    return clock.filled > 0 if steps < 0 else not clock.full


def _refuse_the_games_own(turn: Turn[Any], typed: str) -> None:
    for each in turn.for_the_table().parts(Progress):
        if typed and not _may_tick(each) and fold(typed) in fold(each.name):
            raise Refusal(f"Only the game's rules move “{each.name}”. Start your own with `clock`.")


def _show(turn: Turn[Any], clock: Progress) -> None:
    name = clock.label if turn.behind_screen else clock.name
    end = [Styled(" The clock is full.", "bad")] if clock.full else []
    turn.tell(Aside([Styled(f"{name} "), clock.face, *end]), to=clock.known_to)
    turn.data |= _data(clock)


def _data(clock: Progress) -> dict[str, str | int]:
    filled = min(clock.filled, clock.segments)
    return {"clock": clock.name, "filled": filled, "segments": clock.segments}


def ticks(view: View[Any], clocks: Iterable[Progress]) -> list[str]:
    """The command line for each clock that is still running, and that this player may move."""
    running = (each for each in clocks if _may_tick(each) and not each.full)
    return [f"tick {each.name}" for each in running if view.powers or not each.locked]


@command("Show the progress clocks, including the game's own.", reads=True, group=GROUP)
def clocks(turn: Turn[Any]) -> None:
    every = turn.parts(Progress)
    if every:
        turn.tell(Heading("Clocks"), Grid([(each.label, each.face) for each in every]))
    else:
        turn.tell(Aside(["No clock is running. Start one, as in: ", Styled(_EXAMPLE, "code")]))
    for each in every:
        turn.offer(*ticks(turn, [each]), to=each.known_to)
    turn.data["clocks"] = list(map(_data, every))


COMMANDS = [clock, tick, clocks]
