"""A quiet Telegram chat's slowest reply, and the bot's memory, while another chat is heavy.

`python -m tests.benchmarks.loads [LOAD…]` prints the figures of each load.
"""

import sys
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.benchmarks.figures import Figure, duration
from tests.loads.catalogue import LOADS, install_hanging_plugin, long_table_id
from tests.loads.quiet import QuietChat
from tests.loads.telegram import TelegramBot
from tests.support.command_line import CommandLine
from tests.support.postgres import programs, running_postgres

REACH = 25
MOST_MEGABYTES = 400
PATIENCE = 30
PAUSE_SECONDS = 0.02
"""Between a reply and the quiet chat's next roll. No stall much longer than this can be missed."""
WARM_UP_REPLIES, RESTING_REPLIES, LOADED_REPLIES = 3, 25, 50
SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Measurement:
    load: str
    resting: float
    slowest: float
    megabytes: float
    failure: str
    """What the heavy chat or the quiet one waited for in vain, if anything."""

    @property
    def ratio(self):
        return self.slowest / self.resting

    @property
    def holds(self):
        return self.ratio <= REACH and self.megabytes < MOST_MEGABYTES and not self.failure


def measure(load, folder):
    """Each load gets a new bot, so that it pays for no other's."""
    name, failure = load.__name__, ""
    (folder / name).mkdir()
    cli = CommandLine(folder / name)
    install_hanging_plugin(cli)
    with ExitStack() as stack:
        if load is long_table_id and programs():
            cli.env["ODDIE_DATABASE_URL"] = stack.enter_context(running_postgres()).url()
        bot = stack.enter_context(TelegramBot(cli, PATIENCE))
        bot.start()
        sizes = stack.enter_context(memory_sampled(bot))
        quiet = QuietChat(bot.new_chat(), PAUSE_SECONDS)
        with quiet.playing():
            quiet.await_replies(WARM_UP_REPLIES + RESTING_REPLIES)
        rested = len(quiet.waits)
        try:
            with quiet.playing(), load(bot.new_chat()):
                quiet.await_replies(LOADED_REPLIES)
        except AssertionError as error:
            failure = str(error).partition("\n")[0] or "an unexpected answer"
    resting = median(quiet.waits[WARM_UP_REPLIES:rested])
    slowest = max(quiet.waits[rested:], default=0)
    return Measurement(name, resting, slowest, max(sizes), failure)


@contextmanager
def memory_sampled(bot):
    sizes, done = [], threading.Event()

    def sample():
        while not done.wait(SAMPLE_SECONDS):
            sizes.append(bot.megabytes())

    sampling = threading.Thread(target=sample)
    sampling.start()
    try:
        yield sizes
    finally:
        done.set()
        sampling.join()


def figures(folder):
    measured = [measure(load, folder) for load in LOADS]
    worst = max(measured, key=lambda each: each.ratio)
    largest = max(measured, key=lambda each: each.megabytes)
    failures = [f"`{each.load}` failed: {each.failure}" for each in measured if each.failure]
    memory = f"in {largest.megabytes:.0f} MB at most (`{largest.load}`)"
    yield Figure(
        f"A quiet chat's slowest reply under the worst of {len(LOADS)} loads (`{worst.load}`)",
        "Its median reply at rest",
        worst.slowest,
        worst.resting,
        REACH,
        also=("; ".join([memory, *failures]), all(each.holds for each in measured)),
    )


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([load.__name__ for load in LOADS]))
def main(names):
    print("| Load | At rest | Slowest | Ratio | Memory | Aims |\n|---|---|---|---|---|---|")
    held = True
    with TemporaryDirectory() as folder:
        for load in LOADS:
            if not names or load.__name__ in names:
                found = measure(load, Path(folder))
                cells = (
                    f"`{found.load}`",
                    duration(found.resting),
                    duration(found.slowest),
                    f"{found.ratio:.1f}",
                    f"{found.megabytes:.0f} MB",
                    "Met" if found.holds else f"**Missed** {found.failure}".strip(),
                )
                print(f"| {' | '.join(cells)} |", flush=True)
                held &= found.holds
    sys.exit(not held)


if __name__ == "__main__":
    main()
