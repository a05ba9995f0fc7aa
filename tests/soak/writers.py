"""Four processes writing one game."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from tests.soak.ledger import count_answers, noted, start_script

PROCESSES = 4


def write_together(cli, rounds, meanwhile=None):
    """Each round adds to the log and to one counter. `meanwhile` runs once all are under way."""
    cli("counter", "tally", "0")
    marks = [[f"<{writer}.{number}>" for number in range(rounds)] for writer in range(PROCESSES)]
    begun = [Event() for _ in marks]

    def write(writer):
        lines = (line for mark in marks[writer] for line in (f"note {mark}", "counter tally +1"))
        with start_script(cli, writer, lines) as process:
            first = process.stdout.readline()
            begun[writer].set()
            return count_answers(first + process.stdout.read())

    with ThreadPoolExecutor(PROCESSES) as pool:
        answers = pool.map(write, range(PROCESSES))
        if meanwhile and all(event.wait() for event in begun):
            meanwhile()
        assert list(answers) == [2 * rounds] * PROCESSES
    assert noted(cli) == Counter(mark for each in marks for mark in each)
    assert cli.replies("counters")[0]["data"]["values"] == {"tally": PROCESSES * rounds}
    return f"{2 * PROCESSES * rounds:,} commands, none refused, lost or repeated"
