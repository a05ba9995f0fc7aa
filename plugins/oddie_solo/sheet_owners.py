"""Whose sheets a line of `track` means: one, several, `all`, a new one, or the speaker's own."""

import re
from functools import cached_property
from typing import Any

from oddie import (
    Refusal,
    Turn,
    View,
    clipped,
    fold,
    limits,
    listed,
    matches,
    nearest,
    unquoted,
    words,
)
from oddie.parts import Access, Foe, SheetEntry, Value, on_sheet, players_characters, sheet_names
from oddie_solo.state import KIT

_EVERYONE = "all"
_EVERY_FOE = "foes"
_NAMES_LISTED = 6
_CHANGE = r"[-+−]\s*+(?:[0-9@({]|[dD][0-9%])"


def writable(view: View[Any]) -> list[Value]:
    """What players have written, and the values that the game lets them change."""
    return [*view.saved(KIT).counters, *(each for each in view.parts(Value) if each.editable)]


def owners(view: View[Any]) -> list[str]:
    """Everyone who has a sheet, or could."""
    foes = (each.name for each in view.parts(Foe))
    return list(dict.fromkeys([*view.cast, *sheet_names(writable(view)), *foes]))


class SheetFinder:
    def __init__(self, turn: Turn[Any]) -> None:
        self._turn = turn
        self._access = access = Access(turn)
        self._lines = writable(turn)
        foes = turn.parts(Foe)
        self.foes = {each.name: each for each in foes if each.name not in turn.cast}
        self._open = [*turn.cast, *sheet_names(access.mentionable(self._lines))]
        self._open += (each.name for each in access.mentionable(foes))
        # A foe comes first, so that a sheet which differs only in case cannot stand in for it.
        self._every = [*turn.cast, *self.foes, *sheet_names(access.reachable(self._lines))]

    def read(self, text: str, *, may_be_new: bool) -> tuple[list[str], str]:
        """The sheets that the text starts by naming, or else the speaker's; and the rest of it."""
        if found := self._group(text) or self._several(self._with_commas(text)):
            return found
        if exact := self._named(text, self._every, exactly=True):
            return [exact[0]], exact[1]
        self._refuse_a_missing_foe(text)
        begun = self._named(text, self._open) or self._named(text, self._every)
        sheet, rest = begun or (self._new(text) if may_be_new else None) or (self._own, text)
        if (
            not begun
            and sheet != self._own
            and any(fold(each).startswith(f"{fold(sheet)} ") for each in self.foes)
        ):
            raise self._unknown(sheet)  # A new, open sheet would hold what was meant for a foe's.
        if may_be_new:
            self._refuse_a_near_miss(text, sheet, rest)
        return [sheet], rest

    @cached_property
    def _own(self) -> str:
        return next(iter(self._turn.characters), "")

    def _named(self, text: str, names: list[str], exactly: bool = False) -> tuple[str, str] | None:
        typed = words(text)
        for size in range(min(len(typed), limits.NAME_CHARACTERS), 0, -1):
            rest = text[typed[size - 1].end :].strip()
            found = matches(unquoted(text[: typed[size - 1].end]), names, exactly=exactly)
            if len(found) == 1 and (not rest or SheetEntry.is_name(rest[0])):
                return found[0], rest
        return None

    def _one(self, text: str) -> tuple[str, str] | None:
        return (
            self._named(text, self._every, exactly=True)
            or self._named(text, self._open)
            or self._named(text, self._every)
        )

    def _group(self, text: str) -> tuple[list[str], str] | None:
        """`all` is the players' characters, and `all foes` those that the table has met."""
        first, _, rest = text.partition(" ")
        if first.lower() != _EVERYONE or matches(first, self._turn.cast, exactly=True):
            return None
        second, _, after = rest.strip().partition(" ")
        if second.lower() == _EVERY_FOE and SheetEntry.is_name(after.strip()[:1]):
            if met := [name for name, foe in self.foes.items() if not foe.secret]:
                return met, after.strip()
            raise Refusal("The table has met no foe. Make one, as in: `foe Goblin hp=7`")
        if rest and not SheetEntry.is_name(rest.strip()[:1]):
            return None  # It sets a line called “all”.
        if everyone := players_characters(self._turn):
            return everyone, rest.strip()
        raise Refusal("No player has a character yet. Type `join` and a name.")

    def _with_commas(self, text: str) -> str:
        """`Ada and Bo hp-4` is `Ada, Bo hp-4`, unless “and” is part of a name."""
        before, found, after = text.partition(" and ")
        if not (found and self._named(after, self._every, exactly=True)):
            return text
        names = [unquoted(each.strip()) for each in before.rstrip(",").split(",")]
        are_sheets = all(matches(each, self._every, exactly=True) for each in names)
        is_one = (whole := self._named(text, self._every, exactly=True)) and " and " in whole[0]
        return f"{before.rstrip(',')}, {after}" if are_sheets and not is_one else text

    def _several(self, text: str) -> tuple[list[str], str] | None:
        """`Ada, Bo hp-4`. In `hp-4, xp+1` no sheet's name stands before the comma."""
        sheets: list[str] = []
        rest = text
        while "," in rest and len(sheets) < limits.ITEMS:
            name, _, after = rest.partition(",")
            found = self._one(name.strip())
            if not found or found[1]:
                break
            sheets.append(found[0])
            rest = after.strip()
        if not sheets:
            name, comma, _ = text.partition(",")
            if comma and SheetEntry.is_name(name):
                raise self._unknown(name)
            return None
        if not (last := self._one(rest)):
            raise self._unknown(_before_the_change(rest) or rest.partition(" ")[0])
        if not self._named(rest, self._every, exactly=True):
            self._refuse_a_near_miss(rest, *last)
        return list(dict.fromkeys([*sheets, last[0]])), last[1]

    def _new(self, text: str) -> tuple[str, str] | None:
        typed = words(text)
        if len(typed) < 2 or not (typed[0].quoted or SheetEntry.is_name(typed[0].typed)):
            return None
        name, rest = unquoted(typed[0].typed), text[typed[0].end :].strip()
        own = self._access.mentionable(on_sheet(self._lines, self._own))
        # The first word of a line such as “hit points” is no new sheet.
        spaced = [each.name for each in own if not each.name.isalnum()]
        if SheetEntry.is_name(typed[1].typed[:2].rstrip("=:+-")) and not matches(name, spaced):
            return name[: limits.NAME_CHARACTERS], rest
        return None

    def _refuse_a_missing_foe(self, text: str) -> None:
        """Beside Goblin 1 and Goblin 2, `Goblin 3` is no new line with a value of 3."""
        number = next((word for word in words(text) if word.typed.isdecimal()), None)
        if number is None:
            return
        kind = unquoted(text[: number.start])
        kin = [each for each in self.foes.values() if _is_of_the_kind(each, kind)]
        own = self._access.reachable(on_sheet(self._lines, self._own))
        if kin and not matches(kind, (each.name for each in own), exactly=True):
            if any(each.secret for each in kin):
                self._turn.keep_private()
            names = listed((each.name for each in kin[:_NAMES_LISTED]), "or")
            raise Refusal(
                f"There is no foe “{clipped(text[: number.end])}”. Did you mean {names}? "
                "To set a line of that name, put = before its value."
            )

    def _refuse_a_near_miss(self, text: str, sheet: str, rest: str) -> None:
        """A slip in a name must not leave a wound on a new sheet, or on a new line."""
        name = _before_the_change(text)
        if not name or matches(name, self._every) == [sheet] or not self._likely(name):
            return
        lines = [each.name for each in self._access.reachable(on_sheet(self._lines, sheet))]
        if not matches(SheetEntry.read(rest)[0].name, lines, exactly=True):
            raise self._unknown(name, "To start a sheet of that name, first set a value with =.")

    def _likely(self, typed: str) -> list[str]:
        by_form = {fold(name): name for name in self._every}
        jumbled = [form for form in by_form if sorted(form) == sorted(fold(typed))]
        near = [by_form[form] for form in jumbled or nearest(fold(typed), by_form)]
        return matches(typed, self._every) or near

    def _unknown(self, typed: str, advice: str = "") -> Refusal:
        likely = self._likely(typed)[:_NAMES_LISTED]
        if not set(likely) <= set(self._open):
            self._turn.keep_private()
        fix = f"Did you mean {listed(likely, 'or')}?" if likely else "Type `counters` to see them."
        return Refusal(f"There is no sheet “{clipped(unquoted(typed))}”. {fix} {advice}".strip())


def _is_of_the_kind(foe: Foe, kind: str) -> bool:
    stem, _, last = foe.name.rpartition(" ")
    return fold(kind) == fold(stem if stem and last.isdecimal() else foe.name)


def _before_the_change(text: str) -> str:
    """`Old Tom`, of `Old Tom hp-3`. Empty unless the first entry with a sign adds or takes away."""
    change = re.search(_CHANGE, text)
    before = text[: change.start()] if change else ""
    return "" if {"=", ":", ","} & set(before) else " ".join(unquoted(before).split()[:-1])
