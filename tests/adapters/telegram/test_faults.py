import asyncio
import re
import signal
import threading

import pytest

from oddie_adapters.telegram.api import FOREVER, connected
from oddie_adapters.telegram.settings import Settings
from oddie_chat import retry
from tests.support.bot_api import TOKEN
from tests.support.bot_api_http import HangUp
from tests.support.bot_api_rules import ApiError

FAULTS = {
    "429": ApiError(429, "Too Many Requests: retry after 1", retry_after=1),
    "500": ApiError(500, "Internal Server Error"),
    "502": ApiError(502, "Bad Gateway"),
    "dropped connection": HangUp(),
}


def notes(text):
    return [int(number) for number in re.findall(r"Note: n(\d+)", text)]


def logged(chat):
    known = len(chat.settle())
    chat.say(chat.creator, "/log 1000")
    return notes("\n".join(message.text for message in chat.settle()[known:]))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_loses_nothing_and_keeps_the_order(telegram, group, people, fault):
    due = {"sendMessage", "getUpdates"}

    def once_each(method, fields):
        if method in due:
            due.remove(method)
            raise FAULTS[fault]

    telegram.fault = once_each
    for number in range(3):
        group.say(people[0], f"/note n{number}")
    group.settle()
    group.settle()
    assert notes(group.text) == [0, 1, 2]
    assert not due


@pytest.mark.parametrize("method", ["sendMessage", "getFile"])
def test_a_chat_that_hangs_holds_up_no_other(telegram, group, people, method):
    hanging, released = threading.Event(), threading.Event()

    def hang(called, fields):
        if called == method and not hanging.is_set():
            hanging.set()
            released.wait()

    telegram.fault = hang
    group.say(people[0], "/note slow", file=("a.txt", b"1"))
    try:
        assert hanging.wait(90)
        for number in range(120):  # More than one poll can carry.
            people[1].chat.say(people[1], f"/note n{number}")
        people[1].chat.saying("n119")
        assert group.sent == []
    finally:
        released.set()
    group.saying("slow")


def test_many_chats_that_hang_hold_up_no_other(telegram, people):
    slow, released = [telegram.group(people[0]) for _ in range(50)], threading.Event()
    hanging = threading.Semaphore(0)

    def hang(method, fields):
        if method == "sendMessage" and int(fields["chat_id"]) < 0:
            hanging.release()
            released.wait()

    telegram.fault = hang
    try:
        for chat in slow:
            chat.say(people[0], "/note slow")
        assert all(hanging.acquire(timeout=15) for _ in slow)
        assert "→ 2" in people[1].ask("/roll 2d1").text
    finally:
        released.set()
    for chat in slow:
        chat.saying("slow")


def test_being_kicked_drops_that_chats_replies_and_nothing_else(telegram, group, people):
    group.open = False
    tries = telegram.calls["sendMessage"]
    group.say(people[0], "/note n1")
    telegram.until(lambda: telegram.calls["sendMessage"] > tries)
    assert "→ 2" in people[0].ask("/roll 2d1").text
    group.add_bot()
    assert logged(group) == [1]


def test_it_waits_for_a_network_that_is_down_at_the_start_or_later(api, start):
    ada = api.user("Ada")
    api.go_down()
    bot = start().logged("cannot be reached")
    api.come_back()
    ada.ask("/note n1")
    api.go_down()
    ada.chat.say(ada, "/note n2")
    api.come_back()
    assert logged(ada.chat) == [1, 2]
    assert bot.stop() == 0


def test_update_ids_may_start_again_lower(api, start):
    ada = api.user("Ada")
    start()
    ada.ask("/note n1")
    api.until(lambda: not api.updates)
    api.go_down()
    api.update_ids = iter(range(5, 100))
    ada.chat.say(ada, "/note n2")
    api.come_back()
    assert logged(ada.chat) == [1, 2]


def test_after_a_kill_in_a_burst_each_command_has_acted_once_and_been_answered(api, start):
    ada = api.user("Ada")
    chats = [api.group(ada) for _ in range(4)]
    bot = start()
    tries = []

    def kill_on_the_twentieth(method, fields):
        if method == "sendMessage":
            tries.append(fields)
            if len(tries) == 20:
                bot.process.kill()

    api.fault = kill_on_the_twentieth
    for number in range(40):
        for chat in chats:
            chat.say(ada, f"/note n{number}")
    assert bot.process.wait(90) == -signal.SIGKILL
    for chat in chats:
        chat.say(ada, "/note n40")
    start()
    for chat in chats:
        chat.settle()
        answered = notes(chat.text)
        assert list(dict.fromkeys(answered)) == list(range(41))
        assert len(answered) <= 42  # The one in flight may be said twice.
        assert logged(chat) == list(range(41))


def test_sigterm_finishes_the_work_in_hand_and_nothing_is_said_twice(api, start):
    ada = api.user("Ada")
    bot = start()
    for number in range(30):
        ada.chat.say(ada, f"/note n{number}")
    ada.chat.after(0)
    assert bot.stop() == 0
    start()
    ada.chat.settle()
    assert notes(ada.chat.text) == list(range(30))


def test_it_keeps_to_telegrams_pace(api, start):
    api.floods = True
    ada = api.user("Ada")
    for number in range(6):
        ada.chat.say(ada, f"/note n{number}")
    start("--pacing")
    ada.chat.saying("n5")
    assert api.flooded == 0


def test_a_flood_gets_one_polite_refusal_and_others_play_on(api, start):
    ada, bo = api.user("Ada"), api.user("Bo")
    group = api.group(bo, ada)
    for number in range(30):
        group.say(ada, f"/note n{number}", date=1_900_000_000)
    start("--rate", "5")
    group.settle()
    assert notes(group.text) == list(range(5))
    assert group.text.count("Steady, Ada") == 1
    assert len(group.sent) == 6


def test_a_call_that_times_out_is_made_again(api, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("oddie_adapters.telegram.api._ANSWER_SECONDS", 0.5)
    released = threading.Event()
    api.fault = lambda method, fields: api.calls[method] == 1 and released.wait()

    async def call():
        async with connected(Settings(token=TOKEN, api_url=api.url)) as connection:
            return await retry(FOREVER, connection.bot.get_me)

    try:
        assert asyncio.run(call()).username == "OddieBot"
    finally:
        released.set()
    assert api.calls["getMe"] >= 2
