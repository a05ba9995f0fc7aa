"""A bar for a long command. It appears only once the wait is noticeable."""

import sys
from contextlib import ExitStack
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING

from oddie import clipped, printable

if TYPE_CHECKING:
    from rich.progress import Progress

_NOTICEABLE_SECONDS = 0.3


class ProgressBar(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._started = monotonic()

    def show(self, doing: str, done: int, total: int) -> None:
        if sys.stderr.isatty() and monotonic() - self._started > _NOTICEABLE_SECONDS:
            label = printable(clipped(doing, 40))
            self._bar.update(self._bar.task_ids[0], description=label, completed=done, total=total)

    @cached_property
    def _bar(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        bar = Progress(*columns, console=Console(stderr=True), transient=True)
        bar.add_task("")
        return self.enter_context(bar)
