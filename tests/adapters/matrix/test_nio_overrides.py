"""Promises that nio's stock client would break. docs/matrix.md lists them."""

import json
from io import BytesIO
from uuid import uuid4

import nio
import pytest

from oddie_adapters.matrix import shallow_json
from oddie_adapters.matrix.homeserver import Homeserver, make_safe_to_parse
from oddie_adapters.matrix.inbox_items import Invitation, items_in

BOT = "@oddie:example.org"


def login_of(bot):
    return json.loads((bot.key_folder / "login.json").read_text())


def test_a_room_key_that_was_lost_on_the_way_is_sent_again(world, proxy, ada):
    bot = world.bot(homeserver=proxy.url).start()
    proxy.lost_requests.append("/sendToDevice/")
    room = ada.create_room(bot.id)
    (first, *_) = ada.until(lambda: ada.seen(room, bot.id))
    assert proxy.lost_requests == []
    assert "I am Oddie" in first.text
    assert not any(login_of(bot)["token"] in path for path in proxy.paths)


def test_keys_that_were_published_just_before_a_stop_are_not_lost(world, proxy, ada):
    bot = world.bot(homeserver=proxy.url)
    proxy.lost_answers.append("/keys/upload")
    assert "cannot be reached" in bot.refusal()
    assert bot.start().room(ada).ask(ada, "!roll d6").encrypted


def test_a_damaged_key_does_not_stop_the_bot(bot, ada):
    room = bot.room(ada)
    (device,) = ada.client.device_store.active_user_devices(bot.id)
    damaged = {
        "algorithm": "m.olm.v1.curve25519-aes-sha2",
        "sender_key": ada.client.olm.account.identity_keys["curve25519"],
        "ciphertext": {device.curve25519: {"type": 0, "body": "?"}},
    }
    messages = {"messages": {bot.id: {device.id: damaged}}}
    ada.call("PUT", f"/sendToDevice/m.room.encrypted/{uuid4()}", messages)
    bot.await_log(f"A key from '{ada.id}' could not be read")
    assert room.ask(ada, "!roll d6").encrypted


def test_a_deeply_nested_key_does_not_stop_the_bot(bot, ada):
    room = bot.room(ada)
    nested = json.loads("[" * 600 + "]" * 600)
    messages = {"messages": {bot.id: {"*": {"algorithm": nested}}}}
    assert ada.call("PUT", f"/sendToDevice/m.room.encrypted/{uuid4()}", messages)[0] == 200
    assert room.ask(ada, "!roll d6").encrypted


@pytest.mark.parametrize("depth", [shallow_json.MAX_DEPTH - 1, shallow_json.MAX_DEPTH, 30_000])
def test_only_what_is_nested_too_deeply_is_lost(depth):
    def answer(depth, inside):
        text = json.dumps('"' + "[{" * 99 + "\\")
        return f'{{"before": {text}, "deep": {"[" * depth}{inside}{"]" * depth}, "after": [1]}}'

    kept = answer(shallow_json.MAX_DEPTH - 1, "7" if depth < shallow_json.MAX_DEPTH else "null")
    assert shallow_json.loads(answer(depth, "7").encode()) == json.loads(kept)


def test_an_admin_who_is_taken_off_the_list_cannot_recover_a_game(bot, ada, bo):
    room = bot.room(ada, bo, room_version="12")
    room.ask(ada, "!new freeform")
    levels = f"/rooms/{room.id}/state/m.room.power_levels"
    _, content = ada.call("GET", levels)
    for users in ({bo.id: 100}, {}):
        assert ada.call("PUT", levels, content | {"users": users})[0] == 200
    assert "Only an admin" in room.ask(bo, "!recover").text


def test_a_member_whose_leaving_is_malformed_gets_no_more_keys(bot, ada, bo):
    room = bot.room(ada, bo)

    def bo_has_the_key():
        reply = room.ask(ada, "!roll d6")
        content = ada.call("GET", f"/rooms/{room.id}/event/{reply.id}")[1]["content"]
        bo.sync()
        keys = bo.client.olm.inbound_group_store
        return bool(keys.get(room.id, content["sender_key"], content["session_id"]))

    assert bo_has_the_key()
    leaving = {"membership": "leave", "reason": 5}
    assert bo.call("PUT", f"/rooms/{room.id}/state/m.room.member/{bo.id}", leaving)[0] == 200
    assert not bo_has_the_key()


def test_encrypted_conversation_is_never_stored_in_the_clear(world, ada):
    bot = world.bot().start()
    room = bot.room(ada)
    said = ada.say(room.id, "My sister is visiting.")
    room.settled(ada)
    stored = b"".join(path.read_bytes() for path in bot.cli.home.rglob("*") if path.is_file())
    assert said.encode() in stored
    assert b"My sister" not in stored


def test_a_download_stops_soon_after_its_limit(synapse, ada):
    size = 8 * 2**20
    uploaded, _ = ada.run(ada.client.upload(BytesIO(bytes(size)), filesize=size))
    server = Homeserver(synapse.url)
    server.access_token = ada.client.access_token
    data = ada.run(server.download_up_to(*uploaded.content_uri.split("/")[2:], limit=1000))
    ada.run(server.close())
    assert 1000 < len(data) < size


def parsed(rooms):
    sync = {"next_batch": "2", "rooms": rooms}
    make_safe_to_parse(sync, BOT)
    return nio.SyncResponse.from_dict(sync)


def invitation(sender, **content):
    content["membership"] = "invite"
    return {"type": "m.room.member", "state_key": BOT, "sender": sender, "content": content}


def test_a_sync_may_omit_its_empty_lists():
    assert list(parsed({"leave": {"!room": {}}}).rooms.leave) == ["!room"]


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        (invitation("@bo:b.org") | {"unsigned": 5}, [Invitation("!room", "@bo:b.org", False)]),
        (invitation("@bo:b.org", reason=5), []),
    ],
)
def test_only_the_last_invitation_counts_whatever_comes_with_it(last, expected):
    malformed = {"type": "m.room.name", "content": {}, "unsigned": 5}
    state = {"events": [malformed, 5, invitation("@ada:a.org"), last]}
    sync = parsed({"invite": {"!room": {"invite_state": state}}})
    assert list(items_in(sync, "1", BOT, {})) == expected
