import asyncio
import logging

import pytest

from oddie_chat import RetryLater, RetryPolicy, retry

BUSY, LIMITED = RetryLater("busy"), RetryLater("limited", 7)


@pytest.fixture
def slept(monkeypatch):
    delays = []

    async def sleep(seconds):
        delays.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    return delays


def run(policy, *errors):
    left = list(errors)

    async def call(answer):
        if left:
            raise left.pop(0)
        return answer

    return asyncio.run(retry(policy, call, answer="done"))


def test_delays_double_up_to_a_limit_unless_the_error_names_one(slept):
    assert run(RetryPolicy(max_backoff_seconds=1), BUSY, BUSY, BUSY, BUSY, LIMITED) == "done"
    assert slept == [0.25, 0.5, 1, 1, 7]


def test_a_final_error_is_raised_at_once(slept):
    policy = RetryPolicy(on=(LookupError,), never_on=(KeyError,))
    with pytest.raises(KeyError):
        run(policy, IndexError(), KeyError())
    with pytest.raises(RetryLater):
        run(policy, BUSY)
    assert slept == [0.25]


def test_every_call_counts_as_an_attempt(slept):
    assert run(RetryPolicy(max_attempts=3), LIMITED, BUSY) == "done"
    with pytest.raises(RetryLater, match="limited"):
        run(RetryPolicy(max_attempts=3), BUSY, BUSY, LIMITED)


def test_a_wait_that_was_asked_for_is_no_backoff(slept):
    assert run(RetryPolicy(max_backoffs=1), LIMITED, BUSY, LIMITED, LIMITED) == "done"
    with pytest.raises(RetryLater, match="busy"):
        run(RetryPolicy(max_backoffs=0), LIMITED, BUSY)


def test_giving_up_cuts_a_wait_short():
    async def scene():
        stop = asyncio.Event()

        async def call():
            asyncio.get_running_loop().call_soon(stop.set)
            raise RetryLater("away", 3600)

        await retry(RetryPolicy(give_up=stop), call)

    with pytest.raises(RetryLater, match="away"):
        asyncio.run(scene())


def test_a_cancellation_is_not_retried(slept):
    with pytest.raises(asyncio.CancelledError):
        run(RetryPolicy(on=(Exception,)), BUSY, asyncio.CancelledError())


def test_an_outage_is_logged_once_and_so_is_its_end(slept, caplog):
    caplog.set_level(logging.INFO)
    policy = RetryPolicy(warning="It is {error}.", recovery="It is back.")
    run(policy)
    run(policy, BUSY, LIMITED, BUSY)
    assert caplog.messages == ["It is busy.", "It is back."]
