"""What goes wrong for one room or user stays with them, and only outages are retried."""

from urllib.parse import quote

import pytest

from oddie_adapters.matrix import client, device, late_keys
from tests.adapters.matrix.test_encryption import say_without_the_key
from tests.support.matrix_proxy import HANG, RESET, Answer

TOO_LARGE = {"errcode": "M_TOO_LARGE", "error": "Too large"}
NGINX_413 = Answer(413, "<h1>413 Request Entity Too Large</h1>")


@pytest.fixture
def bot(world, proxy):
    return world.bot(homeserver=proxy.url, rate=0, key_wait=600, download_wait=2).start()


@pytest.mark.parametrize("refusal", [NGINX_413, Answer(413, TOO_LARGE), Answer(502, TOO_LARGE)])
def test_a_file_that_is_too_large_is_tried_once_and_its_reader_is_told(bot, proxy, ada, refusal):
    room = bot.room(ada)
    room.ask(ada, "!note The bridge is out.")
    proxy.answers["/media/v3/upload"] = refusal
    assert "story.md is too large" in room.ask(ada, "!export markdown story.md").text
    room.ask(ada, "!roll d6")
    assert proxy.count("/media/v3/upload") == 1


@pytest.mark.parametrize(("limit", "words"), [(10, "is too large"), (2**20, "would not take")])
def test_an_upload_that_a_working_homeserver_cuts_off_is_given_up(bot, proxy, ada, limit, words):
    room = bot.room(ada)
    room.ask(ada, "!note The bridge is out.")
    proxy.answers["/media/v3/upload"] = RESET
    proxy.answers["/media/config"] = Answer(200, {"m.upload.size": limit})
    assert words in room.ask(ada, "!export markdown story.md").text
    room.ask(ada, "!roll d6")


def test_an_upload_outlasts_an_outage(bot, proxy, ada):
    room = bot.room(ada)
    room.ask(ada, "!note The bridge is out.")
    proxy.lost_requests += ["/media/"] * 12
    assert b"The bridge" in ada.download(room.ask(ada, "!export markdown story.md"))


@pytest.mark.parametrize("refusal", [NGINX_413, Answer(400, TOO_LARGE)])
def test_a_message_that_is_too_large_gives_way_to_a_notice(bot, proxy, ada, refusal):
    room = bot.room(ada, encrypted=False)
    proxy.answers["/send/"] = lambda body: refusal if b"4321" in body else None
    assert "too large" in room.ask(ada, "!roll 1d1+4320").text
    assert "1235" in room.ask(ada, "!roll 1d1+1234").text


def test_a_download_that_never_ends_is_given_up(bot, proxy, ada):
    room = bot.room(ada)
    proxy.answers["/media/download/"] = HANG
    sent = ada.attach(room.id, "weather.md", b"Hail", "!import")
    assert "limit of 2 seconds" in room.answer(ada, sent).text
    room.ask(ada, "!roll d6")


def test_a_room_that_is_told_to_wait_holds_up_no_other(bot, proxy, ada, bo):
    limited, calm = bot.room(ada), bot.room(bo)
    wait = Answer(429, {"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 3_600_000})
    proxy.answers[f"{quote(limited.id[1:], safe='')}/send/"] = wait
    ada.say(limited.id, "!roll d6")
    bot.await_log("limits how fast")
    calm.ask(bo, "!roll d6")


def test_a_history_with_no_end_is_read_only_so_far(bot, proxy, ada):
    room = bot.room(ada, encrypted=False)
    bot.stop()
    for _ in range(21):
        chatter = ada.say(room.id, "La la la.")
    event = ada.call("GET", f"/rooms/{room.id}/event/{chatter}")[1]
    proxy.answers["/messages"] = lambda _: Answer(
        200, {"start": "0", "end": str(len(proxy.paths)), "chunk": [event] * 100}
    )
    sent = ada.say(room.id, "!roll d6")
    bot.start()
    room.answer(ada, sent)
    assert proxy.count("/messages") == client.MAX_BACKFILL_EVENTS // 100
    assert "the oldest are skipped" in bot.log


def test_one_senders_missing_keys_do_not_use_up_the_wait_for_anothers(bot, proxy, ada, bo):
    room = bot.room(ada, bo)
    room.ask(bo, "!roll d6")
    say_without_the_key(ada, room, "La la la.")
    for _ in range(late_keys.MAX_WAITING_PER_SENDER):
        room.settled(bo)  # So that each comes in a sync of its own.
        ada.say(room.id, "La la la.")
    room.hear(bo, "could not decrypt a message from Ada")

    late, share = say_without_the_key(bo, room, "!roll d6 at last")
    ada.client.invalidate_outbound_session(room.id)
    room.settled(ada)
    share()
    assert "at last" in room.answer(bo, late).text


def test_one_users_invitations_are_answered_one_at_a_time(bot, proxy, ada, bo):
    def invite(sync):
        del proxy.edits["/sync"]
        event = {"type": "m.room.member", "state_key": bot.id, "sender": ada.id}
        state = {"invite_state": {"events": [event | {"content": {"membership": "invite"}}]}}
        invited = sync.setdefault("rooms", {}).setdefault("invite", {})
        invited |= {f"!stuck{number}:localhost": state for number in range(200)}

    proxy.answers["stuck"] = HANG
    proxy.edits["/sync"] = invite
    bot.room(bo).ask(bo, "!roll d6")
    assert proxy.count("stuck") == 1


def test_only_so_many_of_one_users_devices_are_looked_at(bot, proxy, ada):
    def add_devices(answer):
        if devices := answer["device_keys"].get(ada.id):
            malformed = {"last": 5}
            (own,) = devices.values()
            devices |= {str(number): own for number in range(device.MAX_DEVICES)} | malformed

    proxy.edits["/keys/query"] = add_devices
    assert bot.room(ada).ask(ada, "!roll d6").encrypted
    assert f"over {device.MAX_DEVICES} devices" in bot.log
    assert "malformed" not in bot.log
