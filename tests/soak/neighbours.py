"""Many heavy chats at once, beside quiet ones that must not notice."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import psutil

from oddie_chat import GRACE_SECONDS
from tests.loads import catalogue
from tests.loads.quiet import QuietChat

QUIET_CHATS = 2
PAUSE_SECONDS = 0.4
REPLIES = 3
"""That each quiet chat must get while a load is at its height."""
STOP_SECONDS = 3 * GRACE_SECONDS
"""One grace for the commands, one for their replies, and one to exit on a busy machine."""
SHORT_HUNG_DOWNLOAD = partial(catalogue.hung_download, backlog=20)
LASTING = (
    SHORT_HUNG_DOWNLOAD,
    catalogue.heavy_odds,
    catalogue.sleeping_plugin,
    catalogue.spinning_plugin,
)
"""The loads that are still under way when the bot is stopped."""
_SHORTENED = {
    catalogue.hung_download: partial(catalogue.hung_download, backlog=100),
    catalogue.bloated_log: partial(catalogue.bloated_log, rolls=10, songs=1),
}
MATRIX_LOADS = [
    _SHORTENED.get(load, load)
    for load in catalogue.LOADS
    if load is not catalogue.limited_member_lookups
]
"""Synapse is slow to take a message, and the bot never has to ask it about a member."""


def play_beside_loads(bot, loads=catalogue.LOADS, lasting=LASTING, stop_seconds=STOP_SECONDS):
    """First the loads run their course. Then the lasting ones run again, through a restart."""
    catalogue.install_hanging_plugin(bot.cli)
    bot.start()
    quiet = [QuietChat(bot.new_chat(), PAUSE_SECONDS) for _ in range(QUIET_CHATS)]
    noisy = {load: bot.new_chat() for load in (*loads, *lasting)}

    def let_quiet_chats_play():
        for each in quiet:
            each.await_replies(REPLIES)

    def run(load):
        try:
            with load(noisy[load]):
                let_quiet_chats_play()
            noisy[load].check_recovered()
        except AssertionError as error:
            error.add_note(f"The load was {getattr(load, 'func', load).__name__}.")
            return error
        return None

    with ExitStack() as playing:
        for each in quiet:
            playing.enter_context(each.playing())
        with ThreadPoolExecutor(len(loads)) as pool:
            failures = list(filter(None, pool.map(run, loads)))
        if failures:
            raise ExceptionGroup("Some loads failed.", failures)
        slowest = max(wait for each in quiet for wait in each.waits)

        with ExitStack() as running:
            for load in lasting:
                running.enter_context(load(noisy[load]))
            let_quiet_chats_play()
            stopping = _stop(bot, stop_seconds)
            bot.start()
            let_quiet_chats_play()
        for load in lasting:
            noisy[load].check_recovered()

    for each in quiet:
        each.chat.check_recovered()
        counts = {len(each.chat.answers(message)) for message in each.chat.owed}
        assert counts == {1}, "a quiet command was answered twice"
    _stop(bot, stop_seconds)
    return (
        f"{len(loads)} loads at once; {sum(len(each.waits) for each in quiet):,} quiet commands, "
        f"each answered once, and in {slowest:.1f} s at most before the restart; "
        f"every heavy chat recovered; SIGTERM under load took {stopping:.1f} s"
    )


def _stop(bot, most_seconds):
    """Gives the seconds that it took."""
    _, *workers = bot.processes()
    began = time.monotonic()
    bot.stop()
    seconds = time.monotonic() - began
    left = [each for each in psutil.wait_procs(workers, GRACE_SECONDS)[1] if _is_alive(each)]
    for worker in left:
        worker.kill()
    assert not left, "a worker process outlived the bot"
    assert seconds < most_seconds, f"SIGTERM took {seconds:.1f} s"
    return seconds


def _is_alive(process):
    """In a container, perhaps nothing reaps a process that ends after its parent."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
