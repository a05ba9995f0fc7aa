"""Proves that nothing is lost: `make soak`, or `python -m tests.soak TRIAL…`."""

import time
import traceback
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.loads.matrix import MatrixBot
from tests.loads.telegram import TelegramBot
from tests.soak import evenings, full_disk
from tests.soak.kills import kill_bots, kill_terminals
from tests.soak.neighbours import MATRIX_LOADS, play_beside_loads
from tests.soak.writers import write_together
from tests.support.command_line import CommandLine
from tests.support.postgres import MISSING, programs, running_postgres

KILLS, BOT_KILLS, ROUNDS, CRASHES, LINES = 200, 20, 500, 5, 100_000
SLOWEST_SECONDS = 2
PATIENCE = 90


class Skipped(Exception):
    pass


def on_store(trial, store, folder):
    cli = CommandLine(folder)
    with ExitStack() as stack:
        server = stack.enter_context(running_postgres()) if store == "postgres" else None
        cli.env["ODDIE_DATABASE_URL"] = server.url() if server else ""
        return trial(cli, server)


def writers(cli, server):
    def crash_again_and_again():
        for _ in range(CRASHES):
            server.crash()
            time.sleep(1)

    outcome = write_together(cli, ROUNDS, crash_again_and_again if server else None)
    return outcome + f", through {CRASHES} crashes of the server" * bool(server)


def disk(store, _):
    if reason := full_disk.obstacle(store):
        raise Skipped(reason)
    return full_disk.fill_a_disk(store)


def lines(numbers, folder):
    found = evenings.play(numbers, folder)
    seconds, line = found.slowest
    outcome = (
        f"{found.lines:,} lines, of which these worked: {dict(found.accepted)}; "
        f"{found.saves:,} saves loaded; the slowest reply took {seconds:.2f} s ({line}); "
        f"the most processor time was {found.hardest[0]:.2f} s ({found.hardest[1]})"
    )
    assert not found.faults, "\n".join([outcome, *found.faults.values()])
    assert seconds <= SLOWEST_SECONDS, outcome
    return outcome


def noisy_telegram(cli, _):
    with TelegramBot(cli, PATIENCE) as bot:
        return play_beside_loads(bot)


def noisy_matrix(folder):
    with MatrixBot(folder, PATIENCE) as bot:
        return play_beside_loads(bot, MATRIX_LOADS)


ON_EACH_STORE = {
    "kills": partial(on_store, lambda cli, _: kill_terminals(cli, KILLS)),
    "bot-kills": partial(on_store, lambda cli, _: kill_bots(cli, BOT_KILLS)),
    "writers": partial(on_store, writers),
    "full-disk": disk,
}


def passes(name, trial):
    began, passed = time.monotonic(), False
    try:
        if name.endswith("postgres") and not programs():
            raise Skipped(MISSING)
        with TemporaryDirectory() as folder:
            outcome, passed = trial(Path(folder)), True
    except Skipped as reason:
        outcome, passed = f"SKIPPED: {reason}", True
    except Exception:
        outcome = f"FAILED\n{traceback.format_exc()}"
    print(f"{name} ({time.monotonic() - began:.0f} s): {outcome}", flush=True)
    return passed


@click.command(help=__doc__)
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice([*ON_EACH_STORE, "noisy-telegram", "noisy-matrix", "lines"]),
)
@click.option("--evening", type=int, multiple=True, help="Play only this evening's lines.")
def main(names, evening):
    trials = {
        f"{name} on {store}": partial(trial, store)
        for name, trial in ON_EACH_STORE.items()
        for store in ("sqlite", "postgres")
    }
    store = "postgres" if programs() else "sqlite"
    trials[f"noisy-telegram on {store}"] = partial(on_store, noisy_telegram, store)
    trials["noisy-matrix on sqlite"] = noisy_matrix
    trials["lines"] = partial(lines, evening or range(LINES // evenings.LINES))
    chosen = [name for name in trials if not names or name.split()[0] in names]
    outcomes = [passes(name, trials[name]) for name in chosen]
    raise SystemExit(not all(outcomes))


if __name__ == "__main__":
    main()
