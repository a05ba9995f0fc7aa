"""Stops a plugin's endless loop, so that a check can report it."""

import signal
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import current_thread, main_thread
from traceback import walk_stack
from types import FrameType

from oddie import PluginError

SECONDS = 3.0
"""Of the processor's time, so that a busy machine makes no difference."""


@contextmanager
def watchdog(files: Collection[Path]) -> Iterator[None]:
    """Raises inside any one call to the code in `files` that is seen running twice in a row."""
    if not hasattr(signal, "setitimer") or current_thread() is not main_thread():
        yield
        return
    last: list[FrameType] = []

    def interrupt_if_stuck(number: int, frame: FrameType | None) -> None:
        stack = (each for each, _ in walk_stack(frame))
        outermost = [each for each in stack if Path(each.f_code.co_filename) in files][-1:]
        if outermost and outermost == last:
            raise PluginError(
                f"it was still running after {SECONDS:g} seconds", fix="Give its loop a way out."
            )
        last[:] = outermost

    before = signal.signal(signal.SIGVTALRM, interrupt_if_stuck)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
