"""What the engine needs to know of the loaded plugins. `Catalogue` provides it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from oddie._declarations.exporter import Exporter
from oddie._declarations.game_source import GameSource
from oddie._declarations.importer import Importer
from oddie._declarations.info import CommandInfo
from oddie._declarations.kept import Kept
from oddie._declarations.saved import Saved
from oddie._declarations.turn import Turn
from oddie._engine.game_file import GameFile
from oddie._engine.loaded_system import LoadedSystem
from oddie._game_format import GameFormat, GameListing, Mistake
from oddie._saves.game import RulesCopy
from oddie._saves.states import Claim
from oddie._system import System


class Rules(Protocol):
    """The installed systems, and those that are made from files."""

    @property
    def listings(self) -> Mapping[str, GameListing]:
        """What is known of each installed one without loading it. A lazy one may have no title."""

    @property
    def formats(self) -> Mapping[str, GameFormat]: ...

    def is_file(self, name: str) -> bool:
        """Whether a game file is installed under this name."""

    def loaded(self, name: str) -> LoadedSystem:
        """An installed system; or else a stand-in, which says that it is not."""

    def without_a_copy(self, name: str) -> LoadedSystem:
        """What a game plays by if it keeps no copy of its rules."""

    def copy(self, name: str, rules: RulesCopy, read: Callable[[Kept], bytes]) -> LoadedSystem:
        """What it plays by if it does; or else a stand-in, which says why that cannot be read."""

    def source_to_keep(self, name: str) -> GameSource | None:
        """What a game of an installed system keeps a copy of. Refuses a file with mistakes."""

    def base_for(self, file: GameFile, name: str) -> GameFile | System[Any] | None:
        """The installed game that a file would extend by this name."""

    def mistakes_in(self, file: GameFile, system: System[Any]) -> list[Mistake]:
        """Those that reading the file does not find."""


class Registry(Protocol):
    importers: Mapping[str, Importer]
    exporters: Mapping[str, Exporter]
    saved: Sequence[Saved[Any]]
    after_command: Sequence[tuple[str, Callable[[Turn[Any], CommandInfo], None]]]
    """Each function, after the name of its plugin."""

    @property
    def rules(self) -> Rules: ...

    def is_built_in(self, command: str) -> bool: ...

    def claim_of(self, saved: Saved[Any]) -> Claim: ...
