"""A game as one person may see it. The engine implements this; plugins only use it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from oddie._declarations.exporter import Exporter
from oddie._declarations.info import CommandInfo, LogEntry, Overview, Participant, TableInfo
from oddie._declarations.kept import Kept
from oddie._declarations.saved import Saved
from oddie._declarations.setting import Setting
from oddie._messages.audience import Viewer
from oddie._tables.table import Table

S = TypeVar("S")
P = TypeVar("P")
T = TypeVar("T", int, str)


class View(ABC, Generic[S]):
    """A game as one person may see it. Next steps, completions, odds and status get only this."""

    @property
    @abstractmethod
    def viewer(self) -> Viewer:
        """Whose secrets may be shown."""

    @abstractmethod
    def for_the_table(self) -> "View[S]":
        """The same player's view, with only what the whole table knows."""

    # State

    @property
    @abstractmethod
    def state(self) -> S:
        """The system's state."""

    @abstractmethod
    def saved(self, part: Saved[P]) -> P:
        """The state of a plugin that is not the game's system."""

    @abstractmethod
    def player_record(self, record: Saved[P], character: str | None = None) -> P:
        """What a plugin keeps across games about this player, or about a character's player.

        A command that acts may change it. It is not undone, and not part of a save.
        """

    @abstractmethod
    def kept(self, file: Kept) -> bytes:
        """The content of a file that `Turn.keep` has put with this game."""

    @abstractmethod
    def parts(self, kind: type[P]) -> Sequence[P]:
        """Every part of one kind that the viewer can see, whichever plugin keeps it. Read only."""

    @property
    @abstractmethod
    def phase(self) -> str:
        """The phase that `state` is in."""

    @abstractmethod
    def setting(self, setting: Setting[T]) -> T:
        """A setting's value in this game."""

    @property
    @abstractmethod
    def game_name(self) -> str:
        """The name of this game."""

    @property
    @abstractmethod
    def system(self) -> str:
        """The name of its system, as `new` takes it."""

    @abstractmethod
    def overview(self) -> Overview:
        """The game's sheets, map and secrets, as a journal needs them."""

    # People

    @property
    @abstractmethod
    def player(self) -> Participant:
        """The player whose permissions this view has."""

    @property
    @abstractmethod
    def players(self) -> Sequence[Participant]:
        """Everyone who has played in this game."""

    @abstractmethod
    def player_name(self, id: str) -> str:
        """A player's display name; `someone` if the game was loaded without them."""

    @abstractmethod
    def find_player(self, typed: str) -> Participant:
        """The player meant by a name, a character's name or `referee`. Refuses if it is unclear."""

    @property
    @abstractmethod
    def refereed(self) -> bool:
        """Whether someone holds the referee's seat."""

    @property
    @abstractmethod
    def powers(self) -> bool:
        """Whether this player has the referee's powers."""

    @property
    @abstractmethod
    def cast(self) -> Sequence[str]:
        """Every character's name, in joining order."""

    @property
    @abstractmethod
    def absent(self) -> Sequence[str]:
        """The characters whose players are away. Nothing should wait for them."""

    @property
    @abstractmethod
    def acting(self) -> str | None:
        """The character named by `as`, if there is one."""

    @property
    @abstractmethod
    def characters(self) -> Sequence[str]:
        """This player's living characters, or the one named by `as`."""

    @property
    @abstractmethod
    def character(self) -> str:
        """Who acts: the first of `characters`. Refuses if there is none."""

    # Tables, commands and history

    @abstractmethod
    def table(self, id: str) -> Table:
        """A table or deck, by its id or an importer's key; or whatever has replaced it here."""

    @abstractmethod
    def has_table(self, id: str) -> bool:
        """Whether there is a table with this id or key. An imported one may be forgotten."""

    @abstractmethod
    def tables(self) -> Sequence[TableInfo]:
        """Every table that this game can use, imported ones too."""

    @abstractmethod
    def find_table(self, typed: str) -> str | None:
        """The id of the table meant by an id, a title or the start of one. Refuses if unclear."""

    @property
    @abstractmethod
    def commands(self) -> Mapping[str, CommandInfo]:
        """This game's commands, by name and by alias."""

    @abstractmethod
    def may_use(self, command: str) -> bool:
        """Whether this player may use a command now, given the right arguments."""

    @abstractmethod
    def odds(self, line: str) -> Mapping[str, int]:
        """Each outcome of a command line, with the number of ways to roll it."""

    @property
    @abstractmethod
    def exporters(self) -> Mapping[str, Exporter]:
        """The formats that plugins can write, by name."""

    @property
    @abstractmethod
    def now(self) -> float:
        """When this command began, in seconds since 1970."""

    @abstractmethod
    def log(self, *, missed: bool = False, brief: bool = False) -> Iterator[LogEntry]:
        """The log, newest first, read as needed. `missed` stops at this player's last move.

        `brief` cuts an older release's long entries to `limits.LOG_ENTRY_BYTES`, as new ones are.
        """
