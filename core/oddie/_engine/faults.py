"""Where faults are logged. Importing `logging` is a twentieth of a roll, so it waits for one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logging import Logger

LoggerSource = Callable[[], "Logger"]


def usual_logger() -> "Logger":
    from logging import getLogger

    return getLogger("oddie")
