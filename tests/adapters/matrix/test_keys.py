"""Who gets a room's key and when, and the keys by which others reach the bot."""

import json

import nio
import pytest

from tests.support.matrix import Room
from tests.support.matrix_proxy import Answer

AWAY = {"failures": {"localhost": {"status": 503, "message": "Not ready for retry"}}}
SERVER_AWAY = {
    "/keys/claim": Answer(200, AWAY | {"one_time_keys": {}}),
    "/keys/query": Answer(200, AWAY | {"device_keys": {}}),
}


def source_of(person, room, message):
    return person.call("GET", f"/rooms/{room.id}/event/{message.id}")[1]


def key_to(person, room, message):
    return person.room_keys.get(source_of(person, room, message)["content"]["session_id"])


@pytest.mark.parametrize("endpoint", SERVER_AWAY)
def test_a_player_whose_server_was_away_can_read_what_was_said_meanwhile(
    world, proxy, ada, endpoint
):
    bot = world.bot(homeserver=proxy.url).start()
    proxy.answers[endpoint] = SERVER_AWAY[endpoint]
    room = Room(bot, ada.create_room(bot.id))
    (welcome,) = ada.until(lambda: room.messages(ada))
    assert not key_to(ada, room, welcome)

    proxy.answers.clear()
    ada.until(lambda: key_to(ada, room, welcome))
    event = nio.MegolmEvent.from_dict(source_of(ada, room, welcome))
    assert "I am Oddie" in ada.client.decrypt_event(event).body
    assert room.ask(ada, "!roll d6").encrypted


@pytest.mark.parametrize("endpoint", SERVER_AWAY)
def test_a_secret_waits_until_a_device_of_its_reader_has_the_key(world, proxy, ada, endpoint):
    bot = world.bot(homeserver=proxy.url).start()
    room = bot.room(ada, encrypted=False)
    proxy.answers[endpoint] = SERVER_AWAY[endpoint]
    before = proxy.count(endpoint)
    room.ask(ada, "!secret roll d6 for the latch")
    direct = bot.direct_room(ada)
    ada.until(lambda: proxy.count(endpoint) > before + 2 or direct.messages(ada))
    room.settled(ada)
    assert not direct.messages(ada)

    bot.kill()
    proxy.answers.clear()
    bot.start()
    direct.hear(ada, "for the latch")


def test_a_device_with_a_malformed_one_time_key_keeps_nobody_else_from_reading(
    world, proxy, ada, bo
):
    def damage(answer):
        answer["one_time_keys"][bo.id] = {bo.client.device_id: {"signed_curve25519:A": 5}}

    bot = world.bot(homeserver=proxy.url).start()
    proxy.edits["/keys/claim"] = damage
    assert bot.room(ada, bo).ask(ada, "!roll d6").encrypted


def test_a_key_may_go_to_newcomers_only_while_the_history_is_shared(bot, ada):
    room = bot.room(ada)
    keys = [key_to(ada, room, room.ask(ada, "!roll d6"))]
    for visibility in ("world_readable", "joined", "invited", "shared"):
        state = f"/rooms/{room.id}/state/m.room.history_visibility"
        assert ada.call("PUT", state, {"history_visibility": visibility})[0] == 200
        keys.append(key_to(ada, room, room.ask(ada, "!roll d6")))
    assert [key["shared_history"] for key in keys] == [True, True, False, False, True]
    assert len({key["session_id"] for key in keys}) == 3


def test_the_key_to_a_secret_never_goes_to_newcomers(bot, ada, bo):
    direct = bot.room(ada, is_direct=True)
    secret = key_to(ada, direct, direct.ask_privately(ada, "secret roll d6"))
    assert secret["shared_history"] is False

    ada.must(ada.client.room_invite(direct.id, bo.id))
    public = key_to(ada, direct, direct.ask(ada, "!roll d6"))
    assert public["shared_history"] is True
    bo.sync()
    assert secret["session_id"] not in bo.room_keys


def test_a_key_is_replaced_after_a_visitor_who_may_have_been_given_it(bot, ada, bo):
    room = bot.room(ada)
    before = key_to(ada, room, room.ask(ada, "!roll d6"))
    ada.must(ada.client.room_invite(room.id, bo.id))
    bo.must(bo.client.room_leave(room.id))
    assert key_to(ada, room, room.ask(ada, "!roll d6"))["session_id"] != before["session_id"]


def claim(person, bot):
    device = json.loads((bot.key_folder / "login.json").read_text())["device"]
    wanted = {"one_time_keys": {bot.id: {device: "signed_curve25519"}}}
    keys = person.call("POST", "/keys/claim", wanted)[1]["one_time_keys"]
    (key,) = keys[bot.id][device].values()
    return key


def claim_fallback_key(person, bot):
    while not (key := claim(person, bot)).get("fallback"):
        pass
    return key["key"]


@pytest.mark.parametrize("counts_omitted", [False, True])
def test_one_time_keys_that_ran_out_are_replaced(world, proxy, ada, counts_omitted):
    if counts_omitted:
        proxy.edits["/sync"] = lambda sync: sync.pop("device_one_time_keys_count", None)
        proxy.edits["/keys/upload"] = lambda answer: answer["one_time_key_counts"].clear()
    bot = world.bot(homeserver=proxy.url).start()
    bot.stop()
    claim_fallback_key(ada, bot)
    bot.start()
    ada.until(lambda: not claim(ada, bot).get("fallback"))


def test_the_fallback_key_serves_when_the_others_have_run_out_and_is_then_replaced(world, ada):
    bot = world.bot().start()
    room = bot.room(world.person("Cy"), ada)
    bot.stop()
    used = claim_fallback_key(ada, bot)
    ada.client.olm.session_store = nio.crypto.SessionStore()  # She must start a new session.
    sent = ada.say(room.id, "!roll 1d1+4320")
    bot.start()
    assert "4321" in ada.until(lambda: [m for m in room.messages(ada) if m.answers == sent])[0].text
    bot.stop()
    assert claim_fallback_key(ada, bot) != used
