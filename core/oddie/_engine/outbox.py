"""Messages that wait to be sent on a network.

outbox/ADDRESS   letter id → Letter. Ids sort in the order of posting.
bells/NETWORK    the pending index: letter id → its address, until sending it has been tried
senders          network → the lease: the one process that may send on it just now
noted/PLACE      a front end's own records about a place

A sender watches only the pending index, so letters that wait for their reader cost it nothing.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import MsgspecError, Struct, json

from oddie import limits
from oddie._engine.faults import usual_logger
from oddie._engine.request import Message, Moment, Origin, Player, network_of
from oddie._errors import Conflict
from oddie._tokens import token
from oddie.ports import Drop, Put, Record, Store, Write

DAY = 24 * 60 * 60
DELIVERIES_KEPT_DAYS = 30
_TICK_SECONDS = 0.00001


class Letter(Struct, frozen=True, omit_defaults=True):
    """A message waiting to be sent: to `place`, or if that is None, privately to `message.to`."""

    id: str
    """Unique, and sorts in the order in which its address's letters were posted."""
    place: str | None
    """The id of the place that it goes to. None for a private letter."""
    message: Message
    """What it says."""
    game: str = ""
    """The name of the game that it comes from."""
    moment: Moment | None = None
    """The state of the game that its next steps are good for."""
    answers: str | None = None
    """The delivery that it answers, if that came from the same place. See `Request.unseen` too."""
    pings: Sequence[Player] = ()
    """Those whose turn has come, and who asked to be told."""
    known_at: str | None = None
    """A place that knows of this private letter, so may hear that it cannot be delivered."""
    pressed: str | None = None
    """Who pressed which button, where others are there to wonder."""
    parts_sent: int = 0
    """How many of its parts have gone, where a network takes it as several messages."""
    commands: Sequence[str] = ()
    """Its `code` spans and listed terms that are commands, to show with the network's prefix."""
    fleeting: bool = False
    """It is of use only now, so it does not wait for a reader who cannot be reached."""
    in_private: bool = False
    """It goes to a private chat: as a secret, or because its command was sent there."""

    @property
    def origin(self) -> Origin | None:
        """What to give back as `Request.origin` with a reply to it."""
        game = self.moment.game if self.moment else ""
        return Origin(game, self.message.whisperer) if game else None

    @property
    def address(self) -> str:
        """The id of its place, or else of its reader."""
        return address_of(self.place, self.message)


def address_of(place: str | None, message: Message) -> str:
    return place or (message.to.id if message.to else "")


def letter_id(store: Store, address: str, now: float) -> str:
    """An id that sorts after all that wait at an address, even if the clock has stepped back."""
    for last in store.scan(f"outbox/{address}", limit=1, back=True):
        now = max(now, float(last.name.partition("-")[0]) + _TICK_SECONDS)
    return f"{now:017.6f}-{token(8)}"


def letter_writes(letter: Letter, now: float) -> list[Write]:
    return [_letter_record(letter, now), _pending_entry(letter.id, letter.address, now)]


def deliveries_shelf(address: str) -> str:
    """The shelf of what has been handled on an address's network."""
    return f"deliveries/{network_of(address)}"


def handled_write(
    address: str, delivery: str, outcome: bytes, now: float, expect: int | None
) -> Put:
    return Put(
        deliveries_shelf(address), delivery, outcome, expect, now + DELIVERIES_KEPT_DAYS * DAY
    )


def _letter_record(letter: Letter, now: float) -> Put:
    expires = now + limits.UNDELIVERED_DAYS * DAY
    return Put(f"outbox/{letter.address}", letter.id, json.encode(letter), None, expires)


def _pending_entry(id: str, address: str, now: float) -> Put:
    expires = now + limits.UNDELIVERED_DAYS * DAY
    return Put(f"bells/{network_of(address)}", id, address.encode(), None, expires)


class Outbox:
    """One network's unsent letters."""

    def __init__(self, store: Store, network: str) -> None:
        self._store = store
        self._network = network
        self._pending = f"bells/{network}"

    def post(
        self, place: str, message: Message, now: float, delivery: str | None, moment: Moment | None
    ) -> None:
        """Queues a front end's own words. With a `delivery`, only if that is not yet handled.

        `now` is the time, and `moment` the state of the game that its next steps are good for.
        """
        id = letter_id(self._store, place, now)
        writes = letter_writes(Letter(id, place, message, moment=moment, answers=delivery), now)
        if delivery:
            writes.append(handled_write(place, delivery, b"", now, 0))
        with suppress(Conflict):
            self._store.commit(writes)

    def requeue(self, address: str, now: float) -> None:
        """Makes an address pending again, if any letters wait there."""
        if self._store.scan(f"outbox/{address}", limit=1):
            self._store.commit([_pending_entry(letter_id(self._store, address, now), address, now)])

    def pending(self, since: float = 0) -> dict[str, str]:
        """The addresses with letters to try, by an id for `remove`, from the time `since` on."""
        records = self._store.scan(self._pending, after=f"{since:017.6f}")
        return {record.name: record.value.decode() for record in records}

    def letters(self, address: str, limit: int | None = None) -> list[Letter]:
        """The oldest letters for a place or a player."""
        while True:
            records = self._store.scan(f"outbox/{address}", limit=limit)
            letters = [self._decoded(address, record) for record in records]
            if all(letters):
                return list(filter(None, letters))

    def letter(self, address: str, id: str) -> Letter | None:
        """One letter, if it still waits."""
        record = self._store.get(f"outbox/{address}", id)
        return self._decoded(address, record) if record else None

    def update(self, letter: Letter, now: float) -> None:
        """Saves a changed letter, such as one with more `parts_sent`."""
        self._store.commit([_letter_record(letter, now)])

    def remove(
        self, letters: Iterable[Letter], pending: Iterable[str] = (), also: Iterable[Write] = ()
    ) -> None:
        """Removes letters that are done with, and `pending` ids that have been tried.

        `also` are the sender's own writes, which then cost no commit of their own.
        """
        writes = [*also, *(Drop(self._pending, id) for id in pending)]
        for letter in letters:
            writes += [Drop(f"outbox/{letter.address}", letter.id), Drop(self._pending, letter.id)]
        self._store.commit(writes)

    def lease(self) -> tuple[str, int]:
        """The name of the process that may send, or "", and the version of that record."""
        record = self._store.get("senders", self._network)
        return (record.value.decode(), record.version) if record else ("", 0)

    def set_lease(self, name: str, version: int) -> bool:
        """Gives the lease to a name, if `version` is still current. Tells whether it did."""
        try:
            self._store.commit([Put("senders", self._network, name.encode(), version)])
        except Conflict:
            return False
        return True

    def bells(self, since: float = 0) -> dict[str, str]:
        """The first release's name for `pending`."""
        return self.pending(since)

    def strike(self, letters: Iterable[Letter], bells: Iterable[str] = ()) -> None:
        """The first release's name for `remove`."""
        self.remove(letters, bells)

    def _decoded(self, address: str, record: Record) -> Letter | None:
        try:
            return json.decode(record.value, type=Letter)
        except (MsgspecError, UnicodeDecodeError) as error:
            usual_logger().error("a damaged letter for %s was thrown away: %s", address, error)
            self._store.commit([Drop(f"outbox/{address}", record.name)])
            return None
