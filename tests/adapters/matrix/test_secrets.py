import pytest


def test_a_refereed_game_keeps_its_secrets_in_an_encrypted_direct_room(bot, ada, bo):
    room = bot.room(ada, bo)
    room.ask(ada, "!new palace-run The Winter Palace")
    room.ask(ada, "!referee")
    room.hear(ada, "Accept my invitation")
    room.ask(bo, "!join Bo")
    room.ask(ada, "!begin")
    room.ask(bo, "!blind roll d20 for the hidden latch")

    direct = bot.direct_room(ada)
    secret = direct.hear(ada, "hidden latch")
    assert secret.encrypted
    assert "The Winter Palace" in secret.text
    assert set(ada.client.rooms[direct.id].users) == {ada.id, bot.id}

    assert "Now playing" in direct.ask_privately(ada, "switch The Winter Palace").text
    assert "hidden latch" in direct.ask_privately(ada, "log").text
    assert not any("hidden latch" in message.text for message in room.settled(bo))
    assert not bo.client.invited_rooms

    ada.must(ada.client.room_leave(room.id))
    assert "no longer" in direct.ask_privately(ada, "log").text


def test_a_direct_room_with_a_third_person_gets_no_more_secrets(bot, ada, bo):
    room = bot.room(ada)
    first = bot.room(ada, is_direct=True)
    room.ask(ada, "!secret roll d6 for the first")
    first.hear(ada, "for the first")

    ada.must(ada.client.room_invite(first.id, bo.id))
    room.ask(ada, "!secret roll d6 for the second")
    bot.direct_room(ada).hear(ada, "for the second")
    assert not any("for the second" in message.text for message in first.settled(ada))


@pytest.mark.parametrize("options", [{"is_direct": True, "encrypted": False}, {"name": "Game"}])
def test_no_other_room_of_two_will_do_for_a_secret(bot, ada, options):
    room = bot.room(ada, **options)
    room.ask(ada, "!secret roll d6 for the latch")
    assert bot.direct_room(ada).hear(ada, "for the latch").encrypted
    assert not any("for the latch" in message.text for message in room.settled(ada))


def test_a_secret_outlasts_a_declined_invitation(bot, ada):
    room = bot.room(ada)
    room.ask(ada, "!secret roll d6 for the first")
    declined = ada.invitation()
    room.hear(ada, "Accept my invitation")
    ada.must(ada.client.room_leave(declined))
    del ada.client.invited_rooms[declined]
    room.settled(ada)
    assert not ada.client.invited_rooms

    room.ask(ada, "!secret roll d6 for the second")
    direct = bot.direct_room(ada)
    direct.hear(ada, "for the second")
    assert "for the first" in direct.texts(ada)[0]


def test_two_people_in_direct_rooms_play_separate_games(bot, ada, bo):
    hers, his = bot.room(ada, is_direct=True), bot.room(bo, is_direct=True)
    hers.ask_privately(ada, "new freeform The Salt Road")
    assert "Salt Road" in hers.ask_privately(ada, "games").text
    assert "Salt Road" not in his.ask_privately(bo, "games").text


@pytest.mark.parametrize("version", ["11", "12"])
def test_a_rooms_creator_and_admins_can_recover_a_game(bot, world, ada, bo, version):
    cy = world.person("Cy")
    room = bot.room(ada, bo, cy, room_version=version)
    room.ask(bo, "!new freeform")
    assert "Only an admin" in room.ask(cy, "!recover").text
    assert "Ada now owns" in room.ask(ada, "!recover").text
    levels = f"/rooms/{room.id}/state/m.room.power_levels"
    _, content = ada.call("GET", levels)
    ada.call("PUT", levels, content | {"users": content["users"] | {cy.id: 100}})
    assert "Cy now owns" in room.ask(cy, "!recover").text


def test_a_member_can_be_named_before_playing_and_is_pinged_only_on_request(bot, ada, bo):
    room = bot.room(ada, bo)
    room.ask(ada, "!new palace-run")
    assert "Bo is now the referee" in room.ask(ada, f"!referee {bo.id}").text
    for person, line in [(ada, "!join Ada"), (bo, "!set pace referee"), (bo, "!begin")]:
        room.ask(person, line)
    room.ask(ada, "!rest")
    room.ask(bo, "!decline")
    assert not any(message.content["m.mentions"] for message in room.settled(ada))

    room.ask(bo, "!ping on")
    _, ping = room.after(ada, lambda: ada.say(room.id, "!rest"))
    assert ping.content["m.mentions"] == {"user_ids": [bo.id]}
    assert (ping.content["msgtype"], ping.text) == ("m.text", "Your move, Bo.")
