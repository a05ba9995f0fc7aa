"""The one retry loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import ParamSpec, TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential

T = TypeVar("T")
P = ParamSpec("P")

_log = logging.getLogger(__name__)

_FIRST_DELAY_SECONDS = 0.25


class RetryLater(Exception):
    """A temporary fault: the same call may work later."""

    seconds: float | None
    """How long the network asks us to wait, if it says."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


def _seconds_of(error: BaseException) -> float | None:
    return error.seconds if isinstance(error, RetryLater) else None


@dataclass(frozen=True, kw_only=True)
class RetryPolicy:
    """Which errors `retry` tries again after, and for how long. By default it never gives up.

    It waits as long as the error asks. Otherwise it backs off: 0.25 s, doubling each time.
    """

    on: tuple[type[Exception], ...] = (RetryLater,)
    """The errors that are temporary."""
    never_on: tuple[type[Exception], ...] = ()
    """Subclasses of those that are final."""
    asked_delay: Callable[[BaseException], float | None] = _seconds_of
    """The seconds that an error asks us to wait, if it says. By default, `RetryLater.seconds`."""
    max_attempts: int | None = None
    """The most calls in all."""
    max_backoffs: int | None = None
    """The most retries after errors that ask for no particular delay."""
    max_backoff_seconds: float = 30
    """The longest wait after such an error."""
    give_up: asyncio.Event | None = None
    """Once this is set, the last error is raised and nothing more is tried."""
    warning: str | None = None
    """A line for the log at the first retry. `{error}` in it is filled in."""
    recovery: str | None = None
    """A line for the log when a retry works."""


async def retry(
    policy: RetryPolicy, call: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Awaits `call(*args, **kwargs)` until it works. If the policy ends, raises the last error."""
    try:
        return await call(*args, **kwargs)  # Most calls work, and tenacity is slow to set up.
    except policy.on as error:
        first_error = error
    failures = _Failures(policy)
    attempts = AsyncRetrying(
        retry=retry_if_exception(failures.is_temporary),
        after=failures.record,
        wait=failures.delay,
        stop=failures.are_too_many,
        before_sleep=failures.warn,
        sleep=failures.sleep,
        reraise=True,
    )
    async for attempt in attempts:
        with attempt:
            if attempt.retry_state.attempt_number == 1:
                raise first_error
            result = await call(*args, **kwargs)
    if policy.recovery:
        _log.info(policy.recovery)
    return result


async def pause(seconds: float, unless: asyncio.Event) -> bool:
    """Sleeps, and tells whether the event cut that short."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await unless.wait()
    return unless.is_set()


class _Failures:
    """A policy as tenacity's callbacks, for one call."""

    def __init__(self, policy: RetryPolicy) -> None:
        self._policy = policy
        self._asked: float | None = None
        self._backoffs = 0
        self.last: BaseException | None = None

    def is_temporary(self, error: BaseException) -> bool:
        return isinstance(error, self._policy.on) and not isinstance(error, self._policy.never_on)

    def record(self, state: RetryCallState) -> None:
        self.last = state.outcome.exception() if state.outcome else None
        self._asked = self._policy.asked_delay(self.last) if self.last else None
        if self._asked is None:
            self._backoffs += 1

    def delay(self, state: RetryCallState) -> float:
        backoff = wait_exponential(_FIRST_DELAY_SECONDS, self._policy.max_backoff_seconds)
        return self._asked or backoff(state)

    def are_too_many(self, state: RetryCallState) -> bool:
        attempts, backoffs = self._policy.max_attempts, self._policy.max_backoffs
        if attempts is not None and state.attempt_number >= attempts:
            return True
        return backoffs is not None and self._backoffs > backoffs

    def warn(self, state: RetryCallState) -> None:
        if self._policy.warning and state.attempt_number == 1:
            _log.warning(self._policy.warning.replace("{error}", str(self.last)))

    async def sleep(self, seconds: float) -> None:
        if self._policy.give_up is None:
            await asyncio.sleep(seconds)
        elif await pause(seconds, unless=self._policy.give_up) and self.last:
            raise self.last
