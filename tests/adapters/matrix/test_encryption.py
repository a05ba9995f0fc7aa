import stat
from uuid import uuid4

from signedjson.key import decode_verify_key_base64
from signedjson.sign import verify_signed_json

from tests.support.matrix_players import PASSWORD


def signed_device(person, user):
    """Checks the chain from the master key to a user's one device, and gives the two."""
    _, keys = person.call("POST", "/keys/query", {"device_keys": {user: []}})
    master, signer = keys["master_keys"][user], keys["self_signing_keys"][user]
    (device,) = keys["device_keys"][user].values()
    for signed, by in [(signer, master), (device, signer)]:
        (public,) = by["keys"].values()
        verify_signed_json(signed, user, decode_verify_key_base64("ed25519", public, public))
    return master["keys"], device["keys"]


def say_without_the_key(person, room, text):
    """Sends under a new key that nobody else has, and gives the event and a way to share it."""
    olm = person.client.olm
    olm.create_outbound_group_session(room.id)
    members = list(person.client.rooms[room.id].users)
    ((_, keys),) = olm.share_group_session_parallel(room.id, members, True)
    olm.outbound_group_sessions[room.id].shared = True
    event = person.say(room.id, text)
    return event, lambda: person.call("PUT", f"/sendToDevice/m.room.encrypted/{uuid4()}", keys)


def test_a_player_can_check_the_signature_chain_of_the_device_that_speaks(bot, ada):
    room = bot.room(ada)
    _, device = signed_device(ada, bot.id)
    _, raw = ada.call("GET", f"/rooms/{room.id}/event/{room.messages(ada)[0].id}")
    assert raw["content"]["sender_key"] in device.values()


def test_the_server_sees_no_plain_text_in_an_encrypted_room(bot, ada):
    room = bot.room(ada)
    for line in ("!new palace-run", "!join Ada", "!begin", "!map", "!nonsense", "!99"):
        room.ask(ada, line)
    _, page = ada.call("GET", f"/rooms/{room.id}/messages?dir=b&limit=100")
    said = [event for event in page["chunk"] if "state_key" not in event]
    assert {event["type"] for event in said if event["sender"] == bot.id} == {"m.room.encrypted"}


def test_a_command_runs_when_its_key_comes_and_holds_nobody_up(bot, ada, bo):
    room = bot.room(ada, bo)
    room.ask(ada, "!roll d6")
    late, share = say_without_the_key(ada, room, "!roll d6 at last")
    assert late not in [message.answers for message in room.settled(bo)]
    share()
    assert "at last" in room.answer(ada, late).text


def test_a_key_is_awaited_across_a_restart_and_one_that_never_comes_gets_one_notice(world, ada):
    bot = world.bot(key_wait=600).start()
    room = bot.room(ada)
    room.ask(ada, "!roll d6")
    late, share = say_without_the_key(ada, room, "!roll d6 at last")
    ada.client.invalidate_outbound_session(room.id)
    room.settled(ada)
    bot.stop()
    share()
    bot.set(key_wait=0)
    bot.start()
    assert "at last" in room.answer(ada, late).text

    say_without_the_key(ada, room, "!roll d6")
    ada.say(room.id, "!roll d6")
    room.hear(ada, "could not decrypt a message from Ada")
    ada.client.invalidate_outbound_session(room.id)
    assert sum("could not decrypt" in message.text for message in room.settled(ada)) == 1


def test_the_device_lasts_and_a_lost_one_is_replaced_under_the_same_identity(world, ada):
    bot = world.bot().start()
    room = bot.room(ada)
    master, device = signed_device(ada, bot.id)
    bot.stop()
    for path in (bot.key_folder, *bot.key_folder.iterdir()):
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path
        assert path.is_dir() or PASSWORD.encode() not in path.read_bytes()
    bot.start().stop()
    assert signed_device(ada, bot.id) == (master, device)

    (bot.key_folder / "device.db").write_bytes(b"not a database")
    bot.set(password="")
    assert "missing or damaged" in bot.refusal()
    bot.set(password=PASSWORD)
    bot.start()
    same_master, new_device = signed_device(ada, bot.id)
    assert (same_master, new_device != device) == (master, True)
    ada.sync()
    assert room.ask(ada, "!roll d6").encrypted


def test_other_cross_signing_keys_are_replaced_only_with_the_password(world, ada):
    bot = world.bot().start()
    bot.stop()
    master, _ = signed_device(ada, bot.id)
    (bot.key_folder / "identity.json").unlink()
    bot.set(password="")
    bot.start().stop()
    assert "start once with ODDIE_MATRIX_PASSWORD" in bot.log
    assert signed_device(ada, bot.id)[0] == master
    bot.set(password=PASSWORD)
    bot.start()
    assert signed_device(ada, bot.id)[0] != master
