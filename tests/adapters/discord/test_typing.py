"""Messages: !commands, replies and talk."""

from tests.support.discord_people import BOT, USUAL_RIGHTS


def test_a_typed_command_is_answered_with_a_reply(channel, ada):
    typed = channel.say(ada, "!roll d1+6")
    assert channel.saying("→ 7").json["message_reference"]["message_id"] == int(typed.json["id"])


def test_without_the_right_to_read_history_the_answer_is_no_reply(channel, ada):
    channel.set_rights(BOT, USUAL_RIGHTS & ~(1 << 16))
    channel.say(ada, "!roll d1+6")
    assert "message_reference" not in channel.saying("→ 7").json


def test_in_direct_messages_no_prefix_is_needed(ada):
    for number, start in enumerate(("", "!", "/", "/oddie "), 1):
        ada.direct.say(ada, f"{start}roll d1+{number}")
        ada.direct.saying(f"→ {number + 1}")


def test_a_reply_is_speech_unless_it_is_out_of_character(channel, ada):
    joined = channel.ask(ada, "join Wren")
    for text in ("((back soon))", "Idle talk", "_draws a knife_", "Who goes there?"):
        channel.say(ada, text, reply_to=None if "Idle" in text else joined)
    channel.saying("Wren: “Who goes there?”")
    log = channel.ask(ada, "log").text
    assert ("Wren draws a knife" in log, "back soon" in log, "Idle" in log) == (True, False, False)


def test_a_channel_can_have_its_talk_journaled(channel, ada):
    channel.play((ada, "join Wren"), (ada, "set chat journal"))
    channel.say(ada, "The tide is out <:crab:123>")
    channel.say(ada, "!log")
    channel.saying("The tide is out :crab:")


def test_an_edit_runs_a_failed_command_once_and_never_rolls_again(channel, ada):
    typed = channel.say(ada, "!rol d1+6")
    channel.saying("no command")
    channel.edit(typed, "!roll d1+6")
    channel.edit(typed, "!roll d1+7")
    channel.say(ada, "!roll d1+8")
    channel.saying("→ 9")
    assert [each.text[-1] for each in channel.seen_by() if "→" in each.text] == ["7", "9"]


def test_other_bots_are_not_answered(discord, channel, ada):
    channel.say(discord.user("Rival", is_bot=True), "!roll d1+6")
    channel.say(ada, "!roll d1+8")
    channel.saying("→ 9")
    assert not any("→ 7" in each.text for each in channel.seen_by())
