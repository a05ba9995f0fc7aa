"""`make bench`, or `python -m tests.benchmarks [NAME…]`. Prints a Markdown table."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.benchmarks.figures import duration

BENCHMARKS = ("dice", "regexes", "starting", "commits", "telegram", "matrix", "discord", "loads")
"""Modules here. The `figures(folder)` of each yields `Figure`s."""


def main(names):
    print("| Work | Against | Oddie | Other | Ratio | Aim |\n|---|---|---|---|---|---|")
    held = True
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            for f in import_module(f"tests.benchmarks.{name}").figures(Path(folder)):
                work = ", ".join(filter(None, (f.work, f.also[0])))
                aim = f"≤ {f.reach:.2f}{'' if f.holds else ', **missed**'}"
                cells = (
                    work,
                    f.against,
                    duration(f.ours),
                    duration(f.theirs),
                    f"{f.ratio:.2f}",
                    aim,
                )
                print(f"| {' | '.join(cells)} |", flush=True)
                held &= f.holds
    return 0 if held else 1


sys.exit(main(sys.argv[1:] or BENCHMARKS))
