"""Reads what `foe` is given, and rolls a new foe's sheet from it."""

import re
from typing import Any

from oddie import REFEREE, Block, Refusal, Turn, clipped, fold, limits, unquoted, words
from oddie.parts import Foe, SheetEntry, Value
from oddie_referee.rolls import roll_for, starts_like_dice

EXAMPLE = "foe Goblin count=2 hp=2d6 ac=13"
_NO_PART_OF_A_NAME = r"[=:,]|[-+][0-9]|[-+]d[0-9]"


def name_and_entries(text: str) -> tuple[str, list[SheetEntry]]:
    typed = words(text)
    size = next((index for index, word in enumerate(typed) if word.key), len(typed))
    size = min(size, 1) if typed and typed[0].quoted else size
    for word in (each.typed for each in typed[:size] if not each.quoted):
        if starts_like_dice(word) or re.search(_NO_PART_OF_A_NAME, word):
            raise Refusal(
                f"I did not expect “{clipped(word)}” in a name. Write `{EXAMPLE}`, or put the "
                "name in double quotes. To wound a foe, use `track`."
            )
    end = typed[size - 1].end if size else 0
    name, entries = unquoted(text[:end]), SheetEntry.read(text[end:].strip())
    if not fold(name) or "," in name or len(name) > limits.NAME_CHARACTERS:
        most = limits.NAME_CHARACTERS
        raise Refusal(f"Give it a name of up to {most} characters and no comma: `{EXAMPLE}`")
    if len(entries) > limits.FOE_LINES:
        raise Refusal(f"A foe's sheet has {limits.FOE_LINES} lines at most. Leave some out.")
    return name, entries


def fill_sheet(turn: Turn[Any], foe: Foe, entries: list[SheetEntry]) -> None:
    def roll(dice: str) -> int:
        result = roll_for(turn, foe.name, dice, [foe.lines], "referee")
        if result.missing:
            raise Refusal(f"{result.missing[0]} is not a number earlier on this foe's sheet.")
        rolls.extend(result.shown)
        return result.total

    rolls: list[Block] = []
    for entry in entries:
        line = foe.line(entry.name)
        if line is None:
            line = Value(name=entry.name, sheet=foe.name, maker=foe.maker, known_to=REFEREE)
            foe.lines.append(line)
        entry.write(line, roll)
        if line is foe.line("hp") and isinstance(line.value, int) and rolls:
            line.value = max(line.value, 1)  # A poor roll makes a weak foe, not a dead one.
        turn.tell(*rolls, to=REFEREE)
        rolls.clear()
    foe.update_health()
