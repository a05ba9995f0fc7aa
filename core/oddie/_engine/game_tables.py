"""The tables that one game can roll on."""

from collections.abc import Mapping

from oddie._engine.catalogue import Catalogue
from oddie._saves.archive import Archive
from oddie._saves.game import Game
from oddie._tables.table import Table


class GameTables:
    def __init__(self, catalogue: Catalogue, archive: Archive, game: Game) -> None:
        self._catalogue = catalogue
        self._archive = archive
        self._game = game

    def from_plugins(self) -> Mapping[str, Table]:
        return self._catalogue.tables(self._game.system)

    def find(self, id: str) -> Table | None:
        """A table, or whatever has replaced it in this game."""
        return self.from_plugins().get(self._game.play.tables.get(id, id))
