"""Engines that share a store, as processes do."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import oddie
from oddie.hosting import Catalogue
from oddie.ports import SeededDice
from oddie.testing import MemoryStore
from oddie_adapters.cli.host import SystemClock
from tests.support.toy import bump, send, toy


class Race:
    """During each run of `plod`, another engine gets in a `bump`, unless it is made to wait."""

    def __init__(self):
        self.runs, self.bumps = 0, []
        self._pool, self._settled = ThreadPoolExecutor(1), Event()
        plod = oddie.command("Take a while.", name="plod")(self._plod)
        phases = {"open": {"bump": (), "plod": ()}, "shut": {}}
        catalogue, store = (
            Catalogue([("toy", toy(commands=[bump, plod], phases=phases))]),
            MemoryStore(),
        )
        self.slow = catalogue.engine(store, SeededDice(1), SystemClock(), sleep=time.sleep)
        self.quick = catalogue.engine(store, SeededDice(1), SystemClock(), sleep=self._wait)
        send(self.slow, "new toy")

    def _wait(self, seconds):
        self._settled.set()
        time.sleep(seconds)

    def _plod(self, turn):
        self.runs += 1
        self._settled.clear()
        self.bumps.append(self._pool.submit(send, self.quick, "bump"))
        self.bumps[-1].add_done_callback(lambda _: self._settled.set())
        self._settled.wait()
        turn.state.count += 1000


def test_quick_commands_cannot_starve_a_slow_one():
    race = Race()
    assert send(race.slow, "plod").ok
    assert race.runs < 10
    assert [each.result().data["count"] for each in race.bumps][-1] == 1000 + race.runs


@pytest.mark.parametrize(("ahead", "waits"), [(30, True), (-1, False), (3600, False)])
def test_a_hold_lapses_if_its_holder_has_died(ahead, waits):
    store, slept = MemoryStore(), []
    clock = type("Clock", (), {"now": lambda _: 1000 + 10 * len(slept)})()
    engine = Catalogue([("toy", toy())]).engine(store, SeededDice(1), clock, sleep=slept.append)
    send(engine, "new toy")
    (game,) = store.scan("games")
    held = game.value[:-1] + b',"held_until":%d}' % (1000 + ahead)
    store.commit([oddie.ports.Put("games", game.name, held)])
    assert send(engine, "status").ok
    assert not slept
    assert send(engine, "bump").data == {"count": 1}
    assert bool(slept) == waits
    assert b"held_until" not in store.get("games", game.name).value


def test_what_the_store_will_never_take_is_a_refusal():
    class Choosy(MemoryStore):
        def commit(self, writes):
            if any(b"Now 2" in getattr(write, "value", b"") for write in writes):
                raise oddie.StoreRejected("That is too large to keep.")
            super().commit(writes)

    engine = Catalogue([("toy", toy())]).engine(Choosy(), SeededDice(1), SystemClock())
    send(engine, "new toy")
    answers = [send(engine, "bump") for _ in range(2)]
    assert [each.ok for each in answers] == [True, False]
    assert answers[1].text == "That is too large to keep."
