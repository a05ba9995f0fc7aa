"""A store and a clock that need nothing from the world."""

from collections.abc import Sequence
from threading import Lock

from oddie._errors import Conflict
from oddie.ports import Clock, Put, Record, Store, Write


class MemoryStore(Store):
    """A `ports.Store` that keeps its records in memory."""

    def __init__(self) -> None:
        self._shelves: dict[str, dict[str, tuple[Record, float | None]]] = {}
        self._lock = Lock()

    def copy(self) -> "MemoryStore":
        """Another store that starts with the same records."""
        twin = MemoryStore()
        with self._lock:
            twin._shelves = dict(self._shelves)  # A shelf is replaced, never changed in place.
        return twin

    def get(self, shelf: str, name: str) -> Record | None:
        with self._lock:
            return self._shelves.get(shelf, {}).get(name, (None,))[0]

    def scan(
        self, shelf: str, *, after: str | None = None, limit: int | None = None, back: bool = False
    ) -> list[Record]:
        with self._lock:
            records = self._shelves.get(shelf, {})
            names = sorted(records, reverse=back)
            if after is not None:
                names = [name for name in names if (name < after if back else name > after)]
            return [records[name][0] for name in names[:limit]]

    def commit(self, writes: Sequence[Write]) -> None:
        with self._lock:
            drafts = {write.shelf: dict(self._shelves.get(write.shelf, {})) for write in writes}
            for write in writes:
                shelf = drafts[write.shelf]
                if isinstance(write, Put):
                    version = shelf[write.name][0].version if write.name in shelf else 0
                    if write.expect not in (None, version):
                        raise Conflict
                    shelf[write.name] = Record(write.name, write.value, version + 1), write.expires
                elif write.name is None:
                    shelf.clear()
                else:
                    shelf.pop(write.name, None)
            self._shelves |= drafts

    def sweep(self, now: float) -> None:
        with self._lock:
            for name, shelf in self._shelves.items():
                self._shelves[name] = {
                    key: (record, expires)
                    for key, (record, expires) in shelf.items()
                    if expires is None or expires > now
                }


class TickingClock(Clock):
    """A `ports.Clock` that starts on the first day of 2030, and moves a second at each reading."""

    def __init__(self) -> None:
        self.time: float = 1_893_456_000.0
        """The time that it last gave."""

    def now(self) -> float:
        self.time += 1
        return self.time
