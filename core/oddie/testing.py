"""Tools for testing a plugin or a front end by playing."""

from oddie._testing.memory import MemoryStore, TickingClock
from oddie._testing.session import Answer, Session
from oddie._testing.tables import read_every_row

__all__ = ["Answer", "MemoryStore", "Session", "TickingClock", "read_every_row"]
