"""A game as one person may see it."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from oddie._declarations.phases import phase_of
from oddie._declarations.saved import Saved
from oddie._declarations.setting import Setting
from oddie._engine.sitting import Sitting
from oddie._errors import PluginError, Refusal
from oddie._messages.audience import Viewer
from oddie._tables.table import Table

S = TypeVar("S")
P = TypeVar("P")
T = TypeVar("T", int, str)


class View(Generic[S]):
    """All that next steps, completions, odds and status bars are given."""

    def __init__(
        self, sitting: Sitting, player: str, viewer: Viewer, acting: str | None = None
    ) -> None:
        self._sitting = sitting
        self._player = player
        self._acting = acting
        self.viewer = viewer
        """Whose secrets may be shown."""

    @property
    def state(self) -> S:
        """The system's state."""
        state: S = self.saved(self._sitting.system_state)
        return state

    def saved(self, part: Saved[P]) -> P:
        """The state of a plugin that is not the game's system."""
        return self._sitting.seen(part, self.viewer)

    @property
    def phase(self) -> str:
        """The phase that `state` is in."""
        return phase_of(self._sitting.system, self.state)

    @property
    def refereed(self) -> bool:
        """Whether someone holds the referee's seat."""
        return self._sitting.game.referee is not None

    @property
    def powers(self) -> bool:
        """Whether this player has the referee's powers."""
        return self._sitting.has_powers(self._player)

    @property
    def cast(self) -> Sequence[str]:
        """Every character's name, in joining order."""
        return list(self._sitting.game.play.cast)

    @property
    def characters(self) -> Sequence[str]:
        """This player's living characters, or the one named by `as`."""
        names = [self._acting] if self._acting else self._sitting.viewer(self._player).characters
        living = self._sitting.system.living
        return [name for name in names if living is None or living(self.state, name)]

    @property
    def character(self) -> str:
        """Who acts: the first of `characters`. Refuses if there is none."""
        if characters := self.characters:
            return characters[0]
        if self._acting:
            raise Refusal(f"{self._acting} is in no state to act. Act as someone else.")
        if self._sitting.game.referee == self._player and self.cast:
            raise Refusal("Say who does it: as NAME COMMAND.")
        raise Refusal("You need a character who can act. Type join and a name.")

    def setting(self, setting: Setting[T]) -> T:
        """A setting's value in this game."""
        value = self._sitting.game.play.settings.get(setting.name)
        return value if isinstance(value, type(setting.default)) else setting.default

    def table(self, id: str) -> Table:
        """A table or deck, or whatever has replaced it in this game."""
        table = self._sitting.tables.find(id)
        if table is None:
            raise PluginError(f"there is no table “{id}”")
        return table


# The way behind a view, for the core alone. They are no methods, so that the API stays small.
def sitting_of(view: View[Any]) -> Sitting:
    return view._sitting


def whose(view: View[Any]) -> str:
    """The id of the player whose permissions a view has."""
    return view._player
