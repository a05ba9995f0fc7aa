"""The runtime and its outbox worker, on SQLite, with a network that only keeps what it gets."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

import oddie
from oddie import Place, Player, Request, StoreError, StoreRejected
from oddie.ports import SeededDice
from oddie_adapters.cli.host import SystemClock
from oddie_adapters.cli.plugins import load_catalogue
from oddie_adapters.storage.sqlite import SqliteStore
from oddie_chat import ChatRuntime, ChatSettings, Inbox, RetryLater, Undeliverable, Unreachable
from oddie_chat import _lease as lease
from tests.support.toy import engine_on, plugin


class WatchedStore(SqliteStore):
    def __init__(self, path):
        super().__init__(path)
        self.read = Counter()
        self.failures = 0

    def scan(self, shelf, **options):
        records = super().scan(shelf, **options)
        self.read[shelf] += len(records)
        return records

    def commit(self, writes):
        if self.failures:
            self.failures -= 1
            raise StoreError("The disk is full.")
        super().commit(writes)


class Pigeon:
    """Each word is a part."""

    def __init__(self):
        self.sent, self.held_back, self.faults = [], [], {}

    def parts(self, letter):
        return oddie.plain(letter.message.blocks).split()

    def limits(self, letter):
        return []

    async def send(self, letter, part, number):
        await asyncio.sleep(0)
        if fault := self.faults.get(part) or self.faults.get(letter.address):
            raise fault
        self.sent.append(part)

    async def on_unreachable(self, letter):
        self.held_back.append(letter.id)


@pytest.fixture
def host(tmp_path):
    store = WatchedStore(tmp_path / "oddie.db")
    engine = load_catalogue().engine(store, SeededDice(1), SystemClock())
    yield SimpleNamespace(store=store, engine=engine)
    store.close()


@pytest.fixture
def pigeon():
    return Pigeon()


@pytest.fixture
def play(host, pigeon):
    """Runs `scene(runtime)` in a runtime that is started for it, and stopped afterwards."""

    async def in_a_runtime(scene):
        runtime = ChatRuntime(host, "pigeon", ChatSettings())
        async with runtime.running(pigeon):
            await scene(runtime)

    return lambda *scenes: asyncio.run(_together(map(in_a_runtime, scenes)))


async def _together(scenes):
    await asyncio.gather(*scenes)


async def until(condition):
    async with asyncio.timeout(90):
        while not condition():
            await asyncio.sleep(0.01)


def test_a_chats_jobs_run_in_order_and_a_failure_stops_none(play):
    ran = []

    async def job(number):
        await asyncio.sleep(0.01 * (number == 0))
        ran.append(number)
        if number == 1:
            raise ValueError

    async def scene(runtime):
        for number in range(3):
            runtime.enqueue("a", lambda number=number: job(number))

    play(scene)
    assert ran == [0, 1, 2]


def test_a_letter_that_cannot_go_is_dropped_and_the_next_goes(play, pigeon):
    pigeon.faults = {"refused": Undeliverable("no"), "bug": KeyError()}

    async def scene(runtime):
        for words in ("refused", "bug", "fine"):
            await runtime.post("pigeon:a", words)
        await until(lambda: pigeon.sent)

    play(scene)
    assert pigeon.sent == ["fine"]


def test_a_long_letter_goes_on_from_its_next_part_after_a_restart(play, pigeon, monkeypatch):
    async def interrupted(runtime):
        await runtime.post("pigeon:a", "one two three")
        await until(lambda: len(pigeon.sent) == 2)

    pigeon.faults = {"three": RetryLater("busy")}
    with monkeypatch.context() as patch:
        patch.setattr("oddie_chat._runtime.GRACE_SECONDS", 0.1)
        play(interrupted)
    pigeon.faults = {}
    play(lambda runtime: until(lambda: "three" in pigeon.sent))
    assert pigeon.sent == ["one", "two", "three"]


def test_waiting_secrets_are_not_read_again_until_they_are_requeued(play, pigeon, host):
    pigeon.faults = {"pigeon:shut": Unreachable()}

    async def scene(runtime):
        for number in range(30):
            await runtime.post("pigeon:shut", f"s{number}")
        outbox = host.engine.outbox("pigeon")
        await until(lambda: len(set(pigeon.held_back)) == 30 and not outbox.pending())
        await runtime.post("pigeon:open", "first")
        await until(lambda: pigeon.sent)

    async def later(runtime):
        for _ in range(5):
            await runtime.post("pigeon:open", "more")
        await until(lambda: len(pigeon.sent) == 6)
        assert host.store.read["outbox/pigeon:shut"] == 0
        pigeon.faults = {}
        await runtime.requeue("pigeon:shut")
        await until(lambda: len(pigeon.sent) == 36)

    play(scene)
    host.store.read.clear()
    play(later)
    assert pigeon.sent[6:] == [f"s{number}" for number in range(30)]


def test_a_failing_store_is_ridden_out(play, pigeon, host):
    async def scene(runtime):
        host.store.failures = 3
        ada = Player("pigeon:ada", "Ada")
        await runtime.handle(Request(ada, Place("pigeon:a"), "note kept", delivery="1"))
        host.store.failures = 2
        await until(lambda: "kept" in pigeon.sent and not host.store.failures)

    play(scene)
    assert pigeon.sent == ["Note:", "kept"]


def test_a_letter_that_the_store_will_not_remove_is_sent_once(play, pigeon, host, monkeypatch):
    remove, rejections = oddie.Outbox.remove, [StoreRejected("Damaged.")] * 2

    def remove_at_last(*args):
        if rejections:
            raise rejections.pop()
        remove(*args)

    async def scene(runtime):
        await runtime.post("pigeon:a", "once")
        await until(lambda: not host.engine.outbox("pigeon").pending())

    monkeypatch.setattr(oddie.Outbox, "remove", remove_at_last)
    play(scene)
    assert pigeon.sent == ["once"]


def test_two_runtimes_on_one_store_send_each_letter_once_and_in_order(play, pigeon):
    def writer(name):
        async def scene(runtime):
            for number in range(20):
                await runtime.post("pigeon:a", f"{name}{number}")
            await until(lambda: len(pigeon.sent) >= 40)

        return scene

    play(writer("a"), writer("b"))
    for name in "ab":
        assert [w for w in pigeon.sent if w[0] == name] == [f"{name}{n}" for n in range(20)]


def test_the_inbox_starts_again_what_was_not_finished(play, host):
    started = []

    def scene(fails, items):
        async def work(item):
            started.append(item)
            if item == fails:
                raise StoreError("Stopped while the store was away.")

        async def scene(runtime):
            def start(item):
                return runtime.enqueue("a", lambda: work(item))

            async with Inbox(runtime, start, repr, None) as inbox:
                await inbox.add(items)

        return scene

    play(scene(b"2", [b"1", b"2", b"3"]))
    play(scene(None, [b"4"]))
    play(scene(None, []))
    assert started == [b"1", b"2", b"2", b"3", b"4"]


@pytest.fixture
def rivals(host, monkeypatch):
    """Two leases, of which the first is held, and the clock that both read."""
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(lease, "monotonic", lambda: clock.now)
    first, second = (lease.Lease(host.engine.outbox("pigeon")) for _ in range(2))
    assert first.keep(wanted=True)
    return first, second, clock


def test_a_lease_passes_on_only_after_its_holder_has_stopped_trusting_it(rivals):
    first, second, clock = rivals
    while not second.keep(wanted=True):
        clock.now += 0.25
    assert clock.now == 100 + lease.LAPSE_SECONDS
    assert not first.valid
    assert not first.keep(wanted=True)


def test_a_renewed_lease_stays_and_a_released_one_passes_at_once(rivals):
    first, second, clock = rivals
    for _ in range(40):
        clock.now += 0.25
        assert (first.keep(wanted=True), second.keep(wanted=True)) == (True, False)
    first.release()
    assert second.keep(wanted=True)


def test_a_stalled_store_does_not_cost_the_holder_its_lease(rivals):
    first, second, clock = rivals
    assert not second.keep(wanted=True)
    clock.now += 60
    assert (second.keep(wanted=True), first.keep(wanted=True)) == (False, True)


def test_a_quoted_file_goes_to_whichever_command_declares_a_use_for_it(host, play):
    frame = oddie.command("Frame a picture.", name="frame", takes_file=True)(print)
    load = oddie.command("Load a musket.", name="load")(print)
    host.engine = engine_on(host.store, plugin(commands=[frame, load]))

    async def scene(runtime):
        lines = ["secret Frame this", "import", "load", "note an important loaf"]
        asked = [Request(Player("pigeon:1", "Ada"), Place("pigeon:1"), line) for line in lines]
        assert [await runtime.file_command(each) for each in asked] == [
            "Frame",
            "import",
            None,
            None,
        ]

    play(scene)


def test_a_chat_whose_replies_are_stuck_runs_no_more_commands_until_they_go(
    play, pigeon, host, monkeypatch
):
    monkeypatch.setattr(oddie.limits, "UNSENT_MESSAGES", 3)
    pigeon.faults = {"pigeon:a": RetryLater("busy", 0.05)}
    ada, outbox = Player("pigeon:ada", "Ada"), host.engine.outbox("pigeon")

    async def scene(runtime):
        def note(place, number):
            request = Request(ada, Place(place), f"note n{number}", delivery=f"{place}{number}")
            return runtime.enqueue(place, lambda: runtime.handle(request))

        stuck = [note("pigeon:a", number) for number in range(40)]
        await asyncio.wait([note("pigeon:b", number) for number in range(40)])
        assert len(outbox.letters("pigeon:a")) < 10
        pigeon.faults = {}
        await asyncio.wait(stuck)

    play(scene)
    assert pigeon.sent.count("n39") == 2


def test_a_player_has_one_file_in_memory_at_a_time(play):
    ada, bo, held = Player("pigeon:ada", "Ada"), Player("pigeon:bo", "Bo"), []

    async def scene(runtime):
        gate = asyncio.Event()

        async def upload(player):
            async with runtime.uploading(player, 0):
                held.append(player)
                await gate.wait()

        uploads = asyncio.gather(*map(upload, [ada] * 9 + [bo]))
        await until(lambda: bo in held)
        assert held == [ada, bo]
        gate.set()
        await uploads

    play(scene)
