"""A request as a worker process gets it: data, with answers in place of its functions."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from oddie import Host, Reply, Request

_QUESTIONS = ("is_admin", "is_in", "lookup")


class Heavy(BaseException):
    """The command is declared `heavy`, and has been stopped before its work."""


def stop_if_heavy() -> None:
    raise Heavy


class Unanswered(BaseException):
    """Its `args` are the name of one of the request's functions, and the arguments for that."""


class RemoteRequest(Struct):
    reopen: Callable[[], Host]
    request: Request
    answers: dict[tuple[str, ...], Any] = field(default_factory=dict)

    @classmethod
    def of(cls, request: Request, reopen: Callable[[], Host]) -> "RemoteRequest":
        return cls(reopen, replace(request, progress=None, **dict.fromkeys(_QUESTIONS)))

    def handle(self) -> Reply:
        """Runs in the worker."""
        asking = {name: partial(self._answer, name) for name in _QUESTIONS}
        return _host(self.reopen).engine.handle(replace(self.request, **asking))

    def _answer(self, *question: str) -> Any:
        if question not in self.answers:
            raise Unanswered(*question)
        return self.answers[question]


def answer_of(request: Request, name: str, *args: str) -> Any:
    """What the original request says to a worker's question. This blocks."""
    ask = getattr(request, name)
    return ask(*args) if ask else None


@cache
def _host(reopen: Callable[[], Host]) -> Host:
    return reopen()
