"""Imported game files. A holder is `at/PLACE`, or `of/ACCOUNT` for a person's own.

game-lists          holder → an ImportedGame for each of its files
game-files/HOLDER   a game's name → the data of its source
"""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, json

from oddie import limits
from oddie._declarations.game_source import GameSource
from oddie._declarations.kept import Kept
from oddie._errors import Refusal
from oddie._saves.archive import Archive, decoded
from oddie._saves.game import RulesCopy
from oddie._saves.kept_files import check_size, key_of
from oddie.ports import Drop, Put, Record

_LISTS = "game-lists"


class ImportedGame(Struct, frozen=True):
    title: str
    summary: str
    file: str
    """The name of the file that it came from."""
    rules: RulesCopy
    """What a game that has it as its copy holds."""
    size: int

    @classmethod
    def of(cls, title: str, summary: str, file: str, source: GameSource) -> "ImportedGame":
        check_size(source.data)
        title, summary = title[: limits.TITLE_CHARACTERS], summary[: limits.TITLE_CHARACTERS]
        return cls(title, summary, file, copy_of(source), len(source.data))


def copy_of(source: GameSource) -> RulesCopy:
    return RulesCopy(source.format, Kept(key_of(source.data)))


class ImportedGames:
    """One holder's game files. A command may change them once."""

    def __init__(self, archive: Archive, holder: str) -> None:
        self._archive = archive
        self._holder = holder
        self._shelf = f"game-files/{holder}"

    @classmethod
    def at(cls, archive: Archive, place: str) -> "ImportedGames":
        return cls(archive, f"at/{place}")

    @classmethod
    def of(cls, archive: Archive, account: str) -> "ImportedGames":
        return cls(archive, f"of/{account}")

    @cached_property
    def _index(self) -> Record | None:
        return self._archive.store.get(_LISTS, self._holder)

    @cached_property
    def by_name(self) -> dict[str, ImportedGame]:
        kind, index = dict[str, ImportedGame], self._index
        return decoded(index.value, kind, "The list of imported games") if index else {}

    @property
    def may_have_any(self) -> bool:
        """This reads no list, so that a damaged one can still be erased."""
        return self._index is not None and self._index.value != b"{}"

    def source(self, name: str) -> GameSource:
        record = self._archive.store.get(self._shelf, name)
        if record is None:
            raise Refusal(f"The file of {name} has just been forgotten. Import it again.")
        return GameSource(self.by_name[name].rules.format, record.value)

    def add(self, games: Mapping[str, tuple[ImportedGame, bytes]]) -> None:
        for name, (game, data) in games.items():
            self.by_name[name] = game
            self._archive.writes.append(Put(self._shelf, name, data))
        size = sum(game.size for game in self.by_name.values())
        if len(self.by_name) > limits.IMPORTED_GAMES or size > limits.IMPORTED_GAME_BYTES:
            raise no_room()
        self._save_index()

    def remove(self, name: str) -> None:
        del self.by_name[name]
        self._archive.writes.append(Drop(self._shelf, name))
        self._save_index()

    def erase(self) -> None:
        self._archive.writes += [Drop(_LISTS, self._holder), Drop(self._shelf)]

    def _save_index(self) -> None:
        version = self._index.version if self._index else 0
        self._archive.writes.append(Put(_LISTS, self._holder, json.encode(self.by_name), version))


def no_room() -> Refusal:
    return Refusal(
        f"A chat or a person can keep {limits.IMPORTED_GAMES} game files at most, and "
        f"{limits.IMPORTED_GAME_BYTES // limits.MEGABYTE} MB of them. Make room with `forget`."
    )
