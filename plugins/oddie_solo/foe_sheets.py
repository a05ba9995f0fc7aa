"""Writing on a foe's sheet. The table learns only whether it is unhurt, hurt or down."""

from collections.abc import Sequence
from typing import Any

from oddie import REFEREE, Aside, Refusal, Story, Styled, Turn, limits, resolve
from oddie.parts import Access, Foe, SheetEntry, Value
from oddie_solo.lines import Amounts, change_of, revealed, title


def editable(turn: Turn[Any], foe: Foe) -> Foe:
    """The true foe, hidden lines and all."""
    Access(turn).mention(foe)
    if not turn.powers:
        raise Refusal(f"Only the referee can write on the sheet of {foe.name}. Ask them.")
    turn.keep_private()
    return turn.edit(foe)


def write(
    turn: Turn[Any], foe: Foe, entries: Sequence[SheetEntry], amounts: Amounts
) -> dict[str, int | str]:
    """Gives the new values that the speaker may see."""
    health, seen = foe.health, {}
    for index, entry in enumerate(entries):
        line = foe.line(entry.name)
        before = line.reading if line else None
        line = line or _new_line(turn, foe, entry)
        to = REFEREE if foe.secret else line.known_to
        # With no referee, players roll their own damage and should see it.
        dice_to = to if turn.refereed else foe.known_to
        entry.write(line, amounts.roller(index, entry, line, dice_to))
        foe.update_health()
        turn.tell(change_of(line, before), to=to)
        if to.admits(turn.viewer):
            seen[line.name] = line.value
        elif line is not foe.line("hp"):
            turn.tell(Aside(f"{title(line)} is written down, unseen."), to=foe.known_to)
    if any(foe.line(entry.name) is foe.line("hp") for entry in entries):
        _tell_health(turn, foe, changed=foe.health != health)
    return seen


def _new_line(turn: Turn[Any], foe: Foe, entry: SheetEntry) -> Value:
    if entry.kind in ("+", "-"):
        raise Refusal(f"{foe.name} has no {entry.name}. Set it first, as in {entry.name}=7.")
    if len(foe.lines) >= limits.FOE_LINES:
        raise Refusal(f"A foe's sheet has {limits.FOE_LINES} lines at most. Remove one first.")
    foe.lines.append(Value(name=entry.name, sheet=foe.name, maker=turn.player.id, known_to=REFEREE))
    return foe.lines[-1]


def _tell_health(turn: Turn[Any], foe: Foe, *, changed: bool) -> None:
    if foe.health == "down" and changed:
        news = Styled(f"{foe.name} is down.")
        turn.tell(Story([news]), to=foe.known_to)
    elif changed:
        turn.tell(f"{foe.name} is {foe.health}.", to=foe.known_to)
    else:
        turn.tell(Aside(f"{foe.name} is still {foe.health}."), to=foe.known_to)
    turn.data.setdefault("health", {})[foe.name] = foe.health


def remove_or_reveal(turn: Turn[Any], action: str, foe: Foe, typed: str) -> None:
    lines = {each.name: each for each in foe.lines}
    line = lines[resolve(typed, lines, "counter")]
    if action == "remove":
        foe.lines.remove(line)
        foe.update_health()
        to = line.known_to if turn.refereed and not foe.secret else foe.known_to
        turn.tell(Aside(f"{title(line)} is removed.", prompt=True), to=to)
    elif action != "reveal":
        raise Refusal("Only the referee can write on a foe's sheet, so it needs no lock.")
    elif foe.secret:
        raise Refusal(f"The table has not met {foe.name}. First: `foe reveal {foe.name}`")
    else:
        Access(turn).reveal(line, ())
        turn.tell(revealed(line))
