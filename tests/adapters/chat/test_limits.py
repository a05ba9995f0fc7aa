from itertools import islice

from oddie_chat.limits import Allowance, Verdict
from oddie_chat.pacing import Pace, Pacer, delays
from oddie_chat.recent import Recent

ADMIT, REFUSE, IGNORE = Verdict


def test_a_flood_is_refused_once_a_minute_and_the_allowance_comes_back():
    allowance = Allowance(2)
    times = [0, 0, 0, 1, 30, 31, 59, 60, 61]
    verdicts = [ADMIT, ADMIT, REFUSE, IGNORE, ADMIT, IGNORE, IGNORE, ADMIT, REFUSE]
    assert [allowance.judge("ada", at) for at in times] == verdicts
    assert allowance.judge("bo", 61) is ADMIT


def test_a_backlog_sent_at_a_fair_rate_is_no_flood():
    allowance = Allowance(2)
    assert {allowance.judge("ada", at) for at in range(0, 6000, 30)} == {ADMIT}


def test_each_pace_is_kept_and_one_chats_wait_is_not_anothers():
    pacer, overall, here = Pacer(), Pace("all", 3, 1), Pace("here", 2, 60)
    assert [pacer.take(now, overall, here) for now in (0, 0.25, 0.5)] == [0, 0, 59.5]
    assert [pacer.take(0.5, overall, Pace(chat, 2, 60)) for chat in "ab"] == [0, 0.5]
    assert pacer.take(60, overall, here) == 0


def test_delays_double_up_to_a_limit():
    assert list(islice(delays(1), 4)) == [0.25, 0.5, 1, 1]


def test_what_was_set_longest_ago_is_forgotten():
    recent = Recent()
    for number in range(10_001):
        recent.set(str(number), number)
    assert (recent.get("0"), recent.get("1")) == (None, 1)
