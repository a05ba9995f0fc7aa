"""Those in the story whom no player plays."""

from typing import ClassVar, Literal

from oddie._language.matching import fold
from oddie._parts.gear import Condition
from oddie._parts.known import Known
from oddie._parts.sheet import Value


class Npc(Known, kw_only=True):
    """Someone outside the cast. `as NAME say …` and `as NAME roll …` find every one in a state."""

    noun: ClassVar[str] = "character"
    has_page: ClassVar[bool] = True

    @property
    def chances(self) -> int:
        """How many times it counts when the oracle suggests someone known; 0 for never."""
        return 0

    @property
    def short_name(self) -> str:
        """The name without a description after a comma: `Sedge`, of `Sedge, who keeps the toll`."""
        return self.name.partition(",")[0].strip() or self.name


class Foe(Npc, kw_only=True):
    """One with a sheet, on which `track` writes for whoever has the referee's powers."""

    lines: list[Value] = []
    """Its sheet. Each line is known to the referee alone, until it is revealed."""
    conditions: list[Condition] = []
    """Its conditions."""
    health: Literal["unhurt", "hurt", "down"] = "unhurt"
    """All that the table knows of its `hp`."""
    life: str = ""
    """A line that the game's own rules wear down after `hp`. Only its end puts the foe down."""

    noun: ClassVar[str] = "foe"
    editable: ClassVar[bool] = True
    """`Turn.edit` gives the true foe, with its hidden lines."""

    def line(self, name: str) -> Value | None:
        """The line of this name, if it has one."""
        return next((each for each in self.lines if fold(each.name) == fold(name)), None)

    def update_health(self) -> None:
        """Call it after writing on the sheet. An `hp` with no ceiling is taken to be full."""
        last, is_hurt, is_down = self.line(self.life or "hp"), False, False
        for line in (self.line("hp"), last):
            if line and isinstance(line.value, int):
                line.ceiling = max(line.value, 1) if line.ceiling is None else line.ceiling
                is_hurt |= line.value < line.ceiling
                is_down |= line is last and line.value <= 0
        self.health = "down" if is_down else "hurt" if is_hurt else "unhurt"
