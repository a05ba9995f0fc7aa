"""Files that plugins keep with a game, apart from its state so that they cost a command nothing.

files/GAME   key → the file's bytes; "sizes" → the size of each file, by key

A file never changes, since its key is a digest of it. So `undo` need only bring back the key.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec import json

from oddie import limits
from oddie._declarations.kept import Kept
from oddie._errors import Refusal
from oddie._patterns import lazy_pattern
from oddie._saves.archive import Archive, decoded
from oddie._saves.game import Game
from oddie.ports import Drop, Put

_KEY_DIGITS = 32
_KEY = lazy_pattern(rf"[0-9a-f]{{{_KEY_DIGITS}}}")
# Keys are found in the JSON, so that the files of a plugin that is absent are kept too.
_KEY_IN_JSON = lazy_pattern(rf'"kept_file"\s*+:\s*+"({_KEY.pattern})"'.encode())
_SIZES = "sizes"


def key_of(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:_KEY_DIGITS]


def keys_in(play: bytes) -> set[str]:
    return {key.decode() for key in _KEY_IN_JSON.findall(play)}


def check_size(data: bytes) -> None:
    if len(data) > limits.KEPT_FILE_BYTES:
        megabytes = limits.KEPT_FILE_BYTES // limits.MEGABYTE
        raise Refusal(f"That file is over the limit of {megabytes} MB. Use a smaller one.")


class KeptFiles:
    """One game's files, and those that the command being run has added."""

    def __init__(self, archive: Archive, game: Game) -> None:
        self._archive = archive
        self._game = game
        self._shelf = f"files/{game.id}"
        self._added: dict[str, bytes] = {}

    def keep(self, data: bytes) -> Kept:
        check_size(data)
        key = key_of(data)
        self._added[key] = data
        return Kept(key)

    def read(self, file: Kept) -> bytes:
        data = self._find(file.key)
        if data is None:
            raise Refusal("A file that belongs to this game is missing. Restore it from a backup.")
        return data

    def _find(self, key: str) -> bytes | None:
        if key in self._added:
            return self._added[key]
        record = self._archive.store.get(self._shelf, key) if _KEY.fullmatch(key) else None
        return record.value if record else None

    def in_use(self, play: bytes) -> dict[str, bytes]:
        found = ((key, self._find(key)) for key in sorted(keys_in(play)))
        return {key: data for key, data in found if data is not None}

    def store_changes(self, before: bytes, now: bytes) -> None:
        """Writes the added files that `now` has, and drops those that nothing can need again.

        Call it before the command's own move is added to the undo history.
        """
        if not self._added:
            return
        record = self._archive.store.get(self._shelf, _SIZES)
        sizes = decoded(record.value, dict[str, int], "This game's list of files") if record else {}
        used = keys_in(now)
        new = {key: data for key, data in self._added.items() if key in used and key not in sizes}
        sizes |= {key: len(data) for key, data in new.items()}
        _check_room([sizes[key] for key in used if key in sizes])
        unneeded = self._unneeded(sizes, used | keys_in(before))
        left = {key: size for key, size in sizes.items() if key not in unneeded}
        self._archive.writes += [Put(self._shelf, key, data) for key, data in new.items()]
        self._archive.writes += [Drop(self._shelf, key) for key in sorted(unneeded)]
        self._archive.writes.append(Put(self._shelf, _SIZES, json.encode(left)))

    def _unneeded(self, sizes: Mapping[str, int], used: set[str]) -> set[str]:
        """Old files have as much room as current ones. Past that, `undo` reaches less far."""
        unneeded, history = sizes.keys() - used, self._game.history
        room = limits.GAME_FILE_BYTES
        for number in reversed(range(history.oldest, history.newest)):
            if not unneeded:
                break
            needed = unneeded.intersection(self._keys_of_move(number))
            room -= sum(sizes[key] for key in needed)
            if room < 0 and number < history.now:
                history.oldest = number + 1
                break
            unneeded -= needed
        return unneeded

    def _keys_of_move(self, number: int) -> Iterator[str]:
        with suppress(Refusal):  # A damaged move cannot be undone, so it needs nothing.
            yield from keys_in(bytes(self._archive.move(self._game, number).play))


def _check_room(sizes: list[int]) -> None:
    if len(sizes) > limits.GAME_FILES or sum(sizes) > limits.GAME_FILE_BYTES:
        raise Refusal(
            f"A game can keep {limits.GAME_FILE_BYTES // limits.MEGABYTE} MB of pictures, pages "
            f"and other files at most, in {limits.GAME_FILES:,} pieces. Remove some first."
        )
