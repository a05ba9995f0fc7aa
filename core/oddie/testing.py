"""Tools for testing a plugin by playing it."""

from oddie._testing.session import Answer, Session

__all__ = ["Answer", "Session"]
