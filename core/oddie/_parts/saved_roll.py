"""Dice notation kept under a name."""

from typing import ClassVar

from oddie import limits
from oddie._dice.parser import looks_like_dice, parse
from oddie._errors import Refusal
from oddie._language.words import head
from oddie._parts.known import Known
from oddie._patterns import lazy_pattern

ROLL_NAME = lazy_pattern(r"[^\W\d]\w*(?:-(?!d[0-9%])[^\W\d]\w*)*")


class SavedRoll(Known, kw_only=True):
    """Dice kept under a name. `roll NAME` and `odds NAME` find every one in a game's state."""

    dice: str
    """The notation that the name stands for, or a line such as `table action, theme`."""

    noun: ClassVar[str] = "saved roll"

    @property
    def tables(self) -> str:
        """What follows `table`, if it rolls on tables; otherwise empty."""
        word, rest = head(self.dice)
        return rest if word.lower() == "table" else ""

    def validate(self) -> None:
        """Refuses if `roll` could not tell its name from dice, or could not read its dice."""
        name = self.name
        usable = ROLL_NAME.fullmatch(name) and len(name) <= limits.NAME_CHARACTERS
        if not usable or looks_like_dice(name):
            raise Refusal(
                f"Start with a name: one word of up to {limits.NAME_CHARACTERS} letters that is "
                "not itself dice, such as sword."
            )
        if not self.tables:
            parse(self.dice)

    def peeked(self) -> str:
        return f"{super().peeked()} {self.dice}"
