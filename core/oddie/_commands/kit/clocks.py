"""Progress clocks: `clock` makes one, `tick` fills it, `clocks` shows them."""

import re
from collections.abc import Iterable
from typing import Any

from oddie import limits
from oddie._commands.kit import secrecy
from oddie._commands.kit.phrasing import GROUP, hand_over, new_name, unquoted, verbs
from oddie._commands.kit.state import KIT, Clock
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._errors import Refusal
from oddie._language.arguments import Text, whole_number
from oddie._language.words import QUOTES, words
from oddie._messages.blocks import Aside, Grid, Heading, Story, Styled
from oddie._messages.wording import clipped, counted

_USUAL_SEGMENTS = 6
_EXAMPLE = "clock The tide comes in 6"
_SIZE = re.compile(r"(?:([0-9]{1,12})/)?([-+]?[0-9]{1,12})")


def _faces(view: View[Any]) -> dict[str, str]:
    return {clock.name: clock.face for clock in view.saved(KIT).clocks}


def _last_word(text: str) -> tuple[str, str]:
    """The text before its last word, and that word as typed."""
    last = words(text)[-1] if text.strip() else None
    return (unquoted(text[: last.start]), last.typed) if last else ("", "")


@command(
    f"Start a progress clock, of {_USUAL_SEGMENTS} segments unless you say; or resize one.",
    verbs(add="start one"),
    Text("name", _faces, optional=True, verbatim=True),
    examples=[_EXAMPLE, "clock Suspicion 2/8", "secret clock The duke returns 4"],
    alone="clocks",
    group=GROUP,
)
def clock(turn: CoreTurn, action: str | None, name: str | None) -> None:
    clocks = turn.saved(KIT).clocks
    if action == "remove":
        found = secrecy.require(turn, clocks, unquoted(name), "clock", "")
        turn.tell(Aside(f"The clock “{found.name}” is gone."), to=secrecy.changing(turn, found))
        clocks.remove(found)
    elif action == "reveal":
        hidden = secrecy.to_reveal(turn, clocks)
        found = secrecy.require(turn, hidden, unquoted(name), "secret clock", "")
        secrecy.reveal(turn, found, clocks)
        _show(turn, found)
    elif secrecy.namesake(turn, clocks, unquoted(name)):
        hand_over(turn, "clocks")
    else:
        _show(turn, _set(turn, name or ""))


def _set(turn: CoreTurn, text: str) -> Clock:
    before, last = _last_word(text)
    # A name alone in quotes arrives without them, and "Room 12" has no size in it.
    size = None if turn.sitting.line.endswith(tuple(QUOTES)) else _SIZE.fullmatch(last)
    name = new_name(before if size else text, _EXAMPLE)
    segments = int(size[2]) if size else _USUAL_SEGMENTS
    clocks = turn.saved(KIT).clocks
    found = secrecy.namesake(turn, clocks, name)
    if size and size[2][0] in "+-":
        raise Refusal(f"To move a clock, use tick, as in: tick {clipped(name)} {size[2]}")
    if not 1 <= segments <= limits.SEGMENTS:
        raise Refusal(f"A clock has from 1 to {limits.SEGMENTS} segments, as in: {_EXAMPLE}")
    if found is None:
        known_to = secrecy.audience(turn)
        found = Clock(name=name, maker=turn.manner.player, known_to=known_to, segments=segments)
        secrecy.add(clocks, found, "clocks")
    secrecy.changing(turn, found)
    found.segments = segments
    found.filled = int(size[1]) if size and size[1] else min(found.filled, segments)
    if found.filled > segments:
        raise Refusal(f"Of {counted(segments, 'segment')}, you can fill from 0 to {segments}.")
    return found


@command(
    "Fill a segment of a clock, or several; a minus number empties them.",
    Text("clock", _faces, optional=True, verbatim=True),
    examples=["tick", "tick 2"],
    group=GROUP,
)
def tick(turn: CoreTurn, clock: str | None) -> None:
    found, steps = _ticked(turn, clock or "")
    secrecy.changing(turn, found)
    filled = max(0, min(found.segments, found.filled + steps))
    # Even a refusal would tell a blind ticker how the clock stands.
    if filled == found.filled and found.known_to.admits(turn.viewer):
        stands = "full" if found.full else "empty"
        raise Refusal(
            f"“{found.name}” is {stands} already. Tick it the other way, or remove it."
            if steps
            else "Tick by 1 or more, or by -1 to go back."
        )
    found.filled = filled
    _show(turn, found)


def _ticked(turn: CoreTurn, text: str) -> tuple[Clock, int]:
    clocks = turn.saved(KIT).clocks
    if named := secrecy.namesake(turn, clocks, unquoted(text)):
        return named, 1
    before, last = _last_word(text)
    steps = whole_number(last)
    typed = unquoted(text) if steps is None else before
    steps = 1 if steps is None else steps
    at_hand = secrecy.mentionable(turn, clocks)
    movable = [each for each in at_hand if (each.filled if steps < 0 else not each.full)] or at_hand
    if not typed and len(movable) == 1:
        return movable[0], steps
    advice = "" if at_hand else f"Start one, as in: {_EXAMPLE}"
    return secrecy.require(turn, clocks, typed, "clock", advice), steps


def _show(turn: CoreTurn, clock: Clock) -> None:
    end = [Styled(" The clock is full.", "bad")] if clock.full else []
    turn.tell(Story([Styled(f"{clock.name} "), clock.face, *end]), to=clock.known_to)
    turn.data |= _data(clock)


def _data(clock: Clock) -> dict[str, str | int]:
    return {"clock": clock.name, "filled": clock.filled, "segments": clock.segments}


def ticks(clocks: Iterable[Clock]) -> list[str]:
    """The command line for each clock that is still running."""
    return [f"tick {clock.name}" for clock in clocks if not clock.full]


@command("Show the progress clocks.", reads=True, group=GROUP)
def clocks(turn: CoreTurn) -> None:
    every = turn.saved(KIT).clocks
    if every:
        turn.tell(Heading("Clocks"), Grid([(each.label, each.face) for each in every]))
    else:
        turn.tell(Aside(["No clock is running. Start one, as in: ", Styled(_EXAMPLE, "code")]))
    for each in every:
        turn.offer(*ticks([each]), to=each.known_to)
    turn.data["clocks"] = list(map(_data, every))


COMMANDS = [clock, tick, clocks]
