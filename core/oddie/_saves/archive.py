"""Which shelf of the store holds what. An archive reads records, and gathers one command's writes.

games            game id → Game
places           place id → the id of the game that it is playing
games-at/PLACE   game id → its name: the games that belong to a place
games-of/PLAYER  game id → nothing: the games in which a player has taken part
people           account → every account of that person, if they have joined several
player-records   account → what each plugin keeps about that player, by the name of its record
codes            a code from `link` → the Invitation that it stands for
log/GAME         number → Entry
numbers/GAME     a number as players see it → that of its Entry; see numbering.py
moves/GAME       slot → Move, compressed; a ring as long as undo reaches
timers           when it is due → a nudge or a deadline
backups/GAME     revision → the Game as it was before a migration
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec import Struct, json

from oddie import limits
from oddie._errors import Refusal
from oddie._messages.audience import Viewer
from oddie._saves.game import FORMAT, Game, Move, Stored
from oddie._saves.log import Entry, Outline, budget_of, within
from oddie._saves.numbering import Counts
from oddie.ports import Drop, Put, Record, Store, Write

T = TypeVar("T")

_LARGEST_BATCH = 16
_LIGHT_LOG_BYTES = limits.MEGABYTE
"""More than a page takes, even when it is read for the table and again for the speaker."""
_CURRENT_FORMAT = b'{"format":%d,' % FORMAT
"""How a game of this format starts, which spares reading it twice."""
_GAMES_OWN_SHELVES = (
    *("log", "numbers", "moves", "backups", "files"),
    *("tables", "tables-used", "tables-secret"),
)


class _Stamp(Struct):
    format: int


class Invitation(Struct, frozen=True):
    """To join a game, or with no game, to be one person with `player`."""

    player: str
    game: str | None
    expires: float


def decoded(data: bytes, kind: type[T], what: str) -> T:
    try:
        return json.decode(data, type=kind)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise Refusal(
            f"{what} is damaged ({error}), and has been left as it is. Restore it from a backup."
        ) from None


def scan_lazily(
    store: Store, shelf: str, *, back: bool = False, after: str | None = None
) -> Iterator[Record]:
    """A store cannot tell a record's size unread, so batches grow only while records are small."""
    limit = 2
    while batch := store.scan(shelf, after=after, limit=limit, back=back):
        yield from batch
        is_small = sum(len(record.value) for record in batch) < limits.MEGABYTE
        after, limit = batch[-1].name, min(2 * limit, _LARGEST_BATCH) if is_small else 1


def _is_newer(game: bytes) -> bool:
    return decoded(game, _Stamp, "This game's save").format > FORMAT


class Archive:
    def __init__(self, store: Store, before_heavy: Callable[[], None] | None = None) -> None:
        """`before_heavy` is called once reading the log has become a heavy command's work."""
        self.store = store
        self._before_heavy = before_heavy
        self._log_bytes_read = 0
        self.writes: list[Write] = []
        self._new_numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
        """By game: the index of entries that its stored counts do not have yet."""
        self._games_read: dict[str, int] = {}
        self._bindings_read: dict[str, int] = {}
        self._player_records_read: dict[str, int] = {}

    def game(self, id: str) -> Game | None:
        record = self.store.get("games", id)
        if record is None:
            return None
        if not record.value.startswith(_CURRENT_FORMAT) and _is_newer(record.value):
            raise Refusal("This game was saved by a newer Oddie. Upgrade Oddie to play it.")
        self._games_read[id] = record.version
        return decoded(record.value, Game, "This game's save")

    def readable_game(self, id: str) -> Game | None:
        """As `game`, but one that is damaged or too new is taken for none."""
        try:
            return self.game(id)
        except Refusal:
            return None

    def is_saved(self, game: Game) -> bool:
        return game.id in self._games_read

    def saves(self, game: Game) -> bool:
        """Whether the writes so far include this game."""
        return any((write.shelf, write.name) == ("games", game.id) for write in self.writes)

    def save(self, game: Game) -> None:
        read = self._games_read.get(game.id)
        self.writes.append(Put("games", game.id, json.encode(game), read or 0))
        for key, number in self._new_numbers.pop(game.id, {}).items():
            self.writes.append(Put(f"numbers/{game.id}", key, b"%d" % number))
        if read is None:
            for place in game.places:
                self.list_at(place, game)

    def list_at(self, place: str, game: Game) -> None:
        self.writes.append(Put(f"games-at/{place}", game.id, game.name.encode()))

    def unlist_at(self, place: str, game: Game) -> None:
        self.writes.append(Drop(f"games-at/{place}", game.id))
        if self.playing(place) == game.id:
            self.writes.append(Drop("places", place))

    def back_up(self, game: Game) -> None:
        if before := self.store.get("games", game.id):
            self.writes.append(Put(f"backups/{game.id}", f"{game.revision:012}", before.value))

    def delete(self, game: Game) -> None:
        # Put first, so that a command that raced with this one is a conflict.
        self.writes.append(Put("games", game.id, b"", self._games_read.get(game.id, 0)))
        self.purge(game.id)
        self.writes += [Drop(f"games-of/{game.account_of(id)}", game.id) for id in game.members]
        for place in game.places:
            self.unlist_at(place, game)

    def purge(self, id: str) -> None:
        """Drops all that is filed under a game's id, which needs no reading of the game."""
        self.writes += [Drop("games", id), Drop("libraries", id)]
        self.writes += [Drop(f"{shelf}/{id}") for shelf in _GAMES_OWN_SHELVES]

    def playing(self, place: str) -> str | None:
        """The id of the game to which a place is bound."""
        record = self.store.get("places", place)
        self._bindings_read[place] = record.version if record else 0
        return record.value.decode() if record else None

    def bind(self, place: str, game: Game) -> None:
        self.writes.append(Put("places", place, game.id.encode(), self._bindings_read.get(place)))

    def games_at(self, place: str) -> dict[str, str]:
        """The name of each of a place's games, by id."""
        return {
            r.name: r.value.decode(errors="replace") for r in self.store.scan(f"games-at/{place}")
        }

    def games_of(self, player: str) -> list[str]:
        return [record.name for record in self.store.scan(f"games-of/{player}")]

    def enrol(self, player: str, game: Game) -> None:
        self.writes.append(Put(f"games-of/{player}", game.id, b""))

    def accounts_of(self, player: str) -> list[str]:
        record = self.store.get("people", player)
        return (
            decoded(record.value, list[str], "Your list of joined accounts") if record else [player]
        )

    def join_accounts(self, ids: list[str]) -> None:
        self.writes += [Put("people", id, json.encode(ids)) for id in ids]

    def separate_accounts(self, ids: list[str]) -> None:
        self.writes += [Drop("people", id) for id in ids]

    def player_records(self, account: str) -> dict[str, Stored]:
        record = self.store.get("player-records", account)
        self._player_records_read[account] = record.version if record else 0
        return decoded(record.value, dict[str, Stored], "A player's record") if record else {}

    def save_player_records(self, account: str, records: dict[str, Stored]) -> None:
        version = self._player_records_read[account]
        self.writes.append(Put("player-records", account, json.encode(records), version))

    def forget_player(self, account: str) -> None:
        """Drops what is kept for one account across games: its tables, records and messages."""
        self.writes += [Drop("libraries", account), Drop("player-records", account)]
        self.writes += [Drop(f"tables/{account}"), Drop(f"outbox/{account}")]

    def invite(self, code: str, invitation: Invitation) -> None:
        self.writes.append(Put("codes", code, json.encode(invitation), 0, invitation.expires))

    def use_code(self, code: str, now: float) -> Invitation | None:
        record = self.store.get("codes", code)
        if record is None:
            return None
        # Put before it is dropped, so that of two who race to use it, one meets a conflict.
        self.writes += [Put("codes", code, b"", record.version), Drop("codes", code)]
        invitation = decoded(record.value, Invitation, "That code")
        return invitation if now < invitation.expires else None

    def append(self, game: Game, entry: Entry) -> None:
        self._count_through(game, entry.number - 1)
        self._count(game, entry)
        self.writes.append(Put(f"log/{game.id}", f"{entry.number:012}", json.encode(entry)))

    def counts(self, game: Game) -> Counts:
        self._count_through(game, game.entries)
        return game.counts

    def _count_through(self, game: Game, last: int) -> None:
        """Reads an older release's log, until the game is next saved. After that it is free."""
        if game.counts.through >= last:
            return
        for record in scan_lazily(self.store, f"log/{game.id}", after=f"{game.counts.through:012}"):
            self._note_read(record)
            with suppress(Refusal):  # A damaged entry gets no number, and must not stop play.
                if (entry := decoded(record.value, Outline, "This game's log")).number <= last:
                    self._count(game, entry)
        game.counts.through = last

    def _count(self, game: Game, entry: Entry | Outline) -> None:
        self._new_numbers[game.id] |= dict.fromkeys(game.counts.add(entry), entry.number)

    def numbered(self, game: Game, typed: str, viewer: Viewer) -> Entry | None:
        """The entry that a viewer knows by this number. It costs the same in a log of any size."""
        key = self.counts(game).key_of(typed, viewer)
        if key is None:
            return None
        shelf, new = f"numbers/{game.id}", self._new_numbers[game.id]
        if not key.isdecimal():
            record = self.store.get(shelf, key)
            return self.entry(game, int(record.value) if record else new.get(key, 0))
        stored = self.store.scan(shelf, after=f"{int(key) + 1:012}", limit=1, back=True)
        runs = {"0": 0} | {each.name: int(each.value) for each in stored} | new
        start = max(each for each in runs if each <= key)
        return self.entry(game, runs[start] + int(key) - int(start))

    def entry(self, game: Game, number: int) -> Entry | None:
        record = self.store.get(f"log/{game.id}", f"{number:012}")
        return decoded(record.value, Entry, "This game's log") if record else None

    def entries(self, game: Game, *, back: bool = False, brief: bool = False) -> Iterator[Entry]:
        """The log, read a little at a time so that its length costs nothing.

        The first release kept entries of any size. `brief` cuts those as new ones are cut.
        """
        for record in scan_lazily(self.store, f"log/{game.id}", back=back):
            self._note_read(record)
            entry = decoded(record.value, Entry, "This game's log")
            is_long = len(record.value) > limits.LOG_ENTRY_BYTES
            yield within(entry, budget_of(entry)) if brief and is_long else entry

    def _note_read(self, record: Record) -> None:
        self._log_bytes_read += len(record.value)
        if self._before_heavy and self._log_bytes_read > _LIGHT_LOG_BYTES:
            self._before_heavy()
            self._before_heavy = None

    def move(self, game: Game, number: int) -> Move:
        record = self.store.get(f"moves/{game.id}", str(number % limits.UNDO_STEPS))
        try:
            data = zlib.decompress(record.value if record else b"")
        except zlib.error:
            data = b""
        return decoded(data, Move, "This game's undo history")

    def keep_move(self, game: Game, number: int, move: Move) -> None:
        packer = zlib.compressobj(1, wbits=13, memLevel=6)  # Small tables are set up much sooner.
        packed = packer.compress(json.encode(move)) + packer.flush()
        self.writes.append(Put(f"moves/{game.id}", str(number % limits.UNDO_STEPS), packed))
