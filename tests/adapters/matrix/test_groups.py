"""A group at play: newcomers, replies, emotes, the referee's direct room, and leavers."""

import pytest

from tests.support.matrix_players import in_thread, reply_to


def refereed(bot, gm, player):
    """The referee's direct room has a game of its own open, which is not the group's."""
    room, direct = bot.room(gm, player), bot.room(gm, is_direct=True)
    for person, line in [(gm, "!new freeform Heist"), (gm, "!referee"), (player, "!join Bo")]:
        room.ask(person, line)
    direct.settled(gm)
    return room, direct


def test_three_newcomers_reach_the_first_room_by_numbers_and_reactions_alone(bot, world, ada, bo):
    cy = world.person("Cy")
    room = bot.room(ada, bo, cy)
    (welcome,) = room.messages(ada)
    assert "To speak in character, reply to me." in welcome.text
    new = room.ask(ada, f"!{welcome.number_of('new palace-run')}")
    join = new.number_of(next(step for step in new.steps if step.startswith("join")))

    # All three pick the same step of the same list.
    room.ask(ada, f"!{join}")
    bo.react(room.id, new.id, f"{join}\ufe0f\u20e3")
    joined = room.ask(cy, f"{join}", reply_to(new.id))
    assert "!join" in room.ask(bo, "!help join").text
    room.ask(bo, "!roll 0d0")
    room.ask(bo, f"!{joined.number_of('begin')}")

    said = room.settled(ada)
    presses = [m.text.split()[1:3] for m in said if m.text.startswith("▸")]
    assert presses == [
        *(["Ada:", "new"], ["Ada:", "join"], ["Bo:", "join"], ["Cy:", "join"], ["Bo:", "begin"])
    ]
    assert not any(m.content["oddie.next"]["passing"] for m in said if m.text.startswith("▸"))
    assert any(step.startswith("go ") for step in said[-1].steps)
    ada.until(lambda: [m for m in said if "\n!1 " in m.shown] == said[-1:])


def test_a_refused_step_advises_with_the_prefix_and_leaves_plays_list_open(bot, ada, bo):
    room = bot.room(ada, bo)
    room.ask(bo, "!new palace-run")
    room.ask(ada, "!join Ada")
    play = room.ask(ada, "!begin")
    assert "!confirm" in room.ask(bo, "!new freeform").text
    assert "nothing to confirm" in room.ask(ada, "!1").text
    go = next(step for step in play.steps if step.startswith("go "))
    room.ask(bo, "!roll 0d0")
    assert f"Ada: {go}" in room.ask(ada, f"!{play.number_of(go)}").text
    bo.say(room.id, "!pause")  # Its answer is a reply to nobody.
    room.hear(ada, "is paused")
    assert "!resume" in room.ask(ada, f"!{play.number_of(go)}", reply_to(play.id)).text


def test_a_reply_or_a_number_in_a_direct_room_needs_no_switch(bot, ada, bo):
    room, hers = refereed(bot, ada, bo)
    his = bot.room(bo, is_direct=True)
    his.ask_privately(bo, "new freeform Elsewhere")
    hers.ask_privately(ada, "whisper Bo The crown is paper.")
    whisper = his.hear(bo, "The crown is paper")
    bo.say(his.id, "I pocket it anyway.", reply_to(whisper.id))
    assert hers.hear(ada, "Bo to Ada: I pocket it anyway.").encrypted

    echo = his.hear(bo, "I pocket it anyway")
    bo.say(his.id, str(echo.number_of("roll d20")))
    room.hear(ada, "d20")
    assert not any(word in m.text for m in room.settled(ada) for word in ("crown", "pocket"))
    assert "Elsewhere" in his.after(bo, lambda: bo.say(his.id, "status"))[0].text

    (edit,) = bo.until(lambda: whisper.edits)
    assert edit.encrypted
    assert whisper.shown == whisper.text.partition("\n!1 ")[0]
    raw = bo.call("GET", f"/rooms/{his.id}/event/{edit.id}")[1]["content"]
    assert "crown" not in str(raw)
    assert raw["m.relates_to"] == {"rel_type": "m.replace", "event_id": whisper.id}
    assert bo.room_keys[raw["session_id"]]["shared_history"] is False


def test_a_referee_rolls_and_narrates_from_their_direct_room(bot, ada, bo):
    room, direct = refereed(bot, ada, bo)

    def prepare():
        roll = direct.ask_privately(ada, "roll d1000 rolled 987")
        assert "· show the table\n" in roll.text
        assert "· narrate it" in direct.ask_privately(ada, "The door slams shut.").text

    assert room.after(bo, prepare) == []
    ada.say(direct.id, "1")
    assert room.hear(bo, "The door").text.startswith("The door slams shut.\n")
    ada.react(direct.id, direct.hear(ada, "987").id, "1\ufe0f\u20e3")
    room.hear(bo, "987")


@pytest.mark.parametrize("encrypted", [True, False])
def test_replies_and_emotes_are_speech_and_other_talk_only_once_it_is_journaled(
    bot, ada, encrypted
):
    room = bot.room(ada, encrypted=encrypted)
    joined = room.ask(ada, "!join Wren").id

    def talk():
        ada.say(room.id, "Who goes there?", reply_to(joined))
        ada.emote(room.id, "bars the door.", reply_to(joined))
        ada.say(room.id, "((pizza is here))", reply_to(joined))
        ada.say(room.id, "More pizza?", in_thread(joined))
        ada.say(room.id, "Yes, pizza.", reply_to(ada.emote(room.id, "eats pizza.")))

    def role_play():
        ada.say(room.id, "We go at dusk.")
        ada.emote(room.id, "lights a lamp.")
        ada.say(room.id, "// pizza")
        ada.say(room.id, "Pizza is served.", msgtype="m.notice")

    (speech,) = room.after(ada, talk)
    assert speech.text.startswith("Wren: “Who goes there?”")
    room.after(ada, lambda: ada.edit(room.id, speech.answers, "Who rides there?"))
    room.ask(ada, "!set chat journal")
    assert room.after(ada, role_play) == []
    log = room.ask(ada, "!log").text
    kept = [
        "Who rides there?",
        "Wren bars the door.",
        "Wren: “We go at dusk.”",
        "Wren lights a lamp.",
    ]
    assert all(line in log for line in kept)
    assert "pizza" not in log.lower()
    assert not any(b"Yes, pizza" in file.read_bytes() for file in bot.cli.home.glob("*.db*"))


def test_in_a_direct_room_an_emote_is_a_command_and_a_number_can_be_a_face(bot, ada):
    direct = bot.room(ada, is_direct=True)
    ada.emote(direct.id, "bars the door.")
    direct.hear(ada, "Ada bars the door.")
    direct.ask_privately(ada, "set dice ask")
    assert "!rolled N" in direct.ask_privately(ada, "roll d1000+4320").text
    assert "4321" in direct.ask_privately(ada, "1").text


def test_a_slow_player_is_mentioned_and_a_leaver_is_away_once(bot, world, ada, bo):
    cy = world.person("Cy")
    room = bot.room(ada, bo, cy)
    for person, line in [(bo, "!join Bo"), (cy, "!join Cy"), (ada, "!set nudge 1s")]:
        room.ask(person, line)
    room.ask(ada, "!initiative Bo, Cy")
    assert room.hear(ada, "Your move, Bo.").content["m.mentions"] == {"user_ids": [bo.id]}
    room.ask(ada, "!set nudge off")

    bo.must(bo.client.room_leave(room.id))
    room.hear(ada, "Bo is away")
    room.ask(ada, "!back Bo")
    ada.must(ada.client.room_ban(room.id, bo.id))
    ada.must(ada.client.room_kick(room.id, cy.id))
    said = [m.text.split(",")[0] for m in room.settled(ada) if " is away" in m.text]
    assert said == ["Bo is away", "Cy is away"]
