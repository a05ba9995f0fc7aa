"""Sheets and the values on them. `@name` in a roll means one of these values."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct, field

from oddie._language.matching import fold
from oddie._messages.audience import TABLE, Audience, Viewer
from oddie._parts.hidden import Secret, fields_of
from oddie._parts.known import Known


class Value(Known, kw_only=True):
    """One line of a sheet: a number, a meter or a text.

    A `Sheet` gives one for each of its fields. A plugin whose players name their own fields keeps
    a list of these instead.
    """

    sheet: str = ""
    """The name of the sheet that it is on; empty for the whole table's."""
    value: int | str = 0
    """What is written."""
    floor: int | None = None
    """The least that a number can be."""
    ceiling: int | None = field(default=None, name="most")
    """The most that a number can be."""
    editable: bool = False
    """On a game's own value: whether `track` may change it."""

    noun: ClassVar[str] = "counter"

    @property
    def reading(self) -> str:
        """As it is shown: `9`, or with a ceiling `9/12`."""
        return str(self.value) if self.ceiling is None else f"{self.value}/{self.ceiling}"

    def number_for(self, written: str) -> int | None:
        """The number that a word such as `yes` or `d8` stands for, if this line has such words."""
        return None

    def set(self, value: int | str) -> None:
        """Writes a text, or a number kept between the floor and the ceiling."""
        if isinstance(value, int) and self.ceiling is not None:
            value = min(value, self.ceiling)
        if isinstance(value, int) and self.floor is not None:
            value = max(value, self.floor)
        self.value = value

    def add(self, amount: int) -> None:
        """Adds to a number, or takes from it. A meter with no floor of its own stops at 0."""
        assert isinstance(self.value, int), "a text cannot be added to"
        floor = 0 if self.floor is None and self.ceiling is not None else self.floor
        total = self.value + amount
        if amount >= 0 or floor is None:
            self.set(total)
        elif self.value > floor:  # One that was set lower still is not raised by a loss.
            self.set(max(total, floor))

    def peeked(self) -> str:
        return f"{self.noun}: {self.sheet} {self.name} {self.reading}".replace(":  ", ": ", 1)


class FieldValue(Value, kw_only=True):
    """The value of a sheet's field. Setting it writes to that field."""

    holder: Any
    attribute: str

    def set(self, value: int | str) -> None:
        super().set(value)
        setattr(self.holder, self.attribute, self.value)


class SheetField(Struct, frozen=True):
    """Marks a field of a `Sheet` as a value: `hp: Annotated[int, SheetField("HP", floor=0)]`."""

    label: str = ""
    """What players call it. Without one, it goes by the field's name."""
    floor: int | None = None
    """The least that `set` and `track` let it be."""
    ceiling: int | str | None = None
    """The most that they let it be: a number, or the name of the attribute that has it."""
    editable: bool = False
    """Whether `track` may change it."""


class Sheet(Struct, omit_defaults=True):
    """A character or a creature. Subclass it, and mark its values with `SheetField`."""

    name: str
    """The character's name, as the cast has it."""

    @property
    def alive(self) -> bool:
        """Whether they can still act. Override it if the game has a rule for that."""
        return True

    def values(self, viewer: Viewer) -> list[Value]:
        """The marked fields that the viewer may see. Override it to add derived values."""
        private = Audience(referee=True, players=(viewer.player,) if viewer.player else ())
        found = []
        for each in fields_of(self.__class__):
            marker, secret = each.marker(SheetField), each.marker(Secret)
            visible = secret is None or secret.admits(viewer, self)
            if marker and visible and getattr(self, each.name) is not None:
                found.append(self._value(each.name, marker, private if secret else TABLE))
        return found

    def set(self, attribute: str, number: int) -> None:
        """Writes a number in a marked field, kept between its floor and its ceiling."""
        declared = next(each for each in fields_of(self.__class__) if each.name == attribute)
        self._value(attribute, declared.marker(SheetField) or SheetField(), TABLE).set(number)

    def new_value(self, name: str, written: str) -> Value | None:
        """Where players name its fields: adds one for `track NAME=WRITTEN`, if that fits."""
        return None

    def _value(self, attribute: str, marker: SheetField, known_to: Audience) -> Value:
        ceiling = marker.ceiling
        return FieldValue(
            name=marker.label or attribute.replace("_", " "),
            known_to=known_to,
            sheet=self.name,
            value=getattr(self, attribute),
            floor=marker.floor,
            ceiling=getattr(self, ceiling) if isinstance(ceiling, str) else ceiling,
            editable=marker.editable,
            holder=self,
            attribute=attribute,
        )


def sheet_names(values: Iterable[Value]) -> list[str]:
    """The names of the sheets that these values are on, without the table's own."""
    return list(dict.fromkeys(each.sheet for each in values if each.sheet))


def on_sheet(values: Iterable[Value], sheet: str) -> list[Value]:
    """The values that are on one sheet."""
    return [each for each in values if fold(each.sheet) == fold(sheet)]
