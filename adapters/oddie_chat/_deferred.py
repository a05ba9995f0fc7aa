"""Questions that blocking code asks of a network, without a thread waiting for the answer."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class NotYetKnown(BaseException):
    """Stops the work that asked. It is not an `Exception`, so the engine lets it through."""

    def __init__(self, find_out: Callable[[], Awaitable[None]]) -> None:
        self.find_out = find_out


def deferred(ask: Callable[[*Args], Awaitable[T]]) -> Callable[[*Args], T]:
    """Makes an async question fit for `Request.is_admin`, `is_in` or `lookup`.

    A command that asks it is dropped, and is run again once the network has answered. The answers
    are kept, so make a new one for each request.
    """
    answers: dict[tuple[*Args], T] = {}

    async def find_out(args: tuple[*Args]) -> None:
        answers[args] = await ask(*args)

    def answer(*args: *Args) -> T:
        if args not in answers:
            raise NotYetKnown(partial(find_out, args))
        return answers[args]

    return answer
