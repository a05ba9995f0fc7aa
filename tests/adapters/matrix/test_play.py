from io import BytesIO

import pytest
from PIL import Image

from tests.support.matrix_players import in_thread, reply_to


def test_a_reply_is_an_encrypted_notice_with_both_bodies_and_no_mention(bot, ada):
    reply = bot.room(ada).ask(ada, "!roll 2d6+1 rolled 3 4")
    assert reply.encrypted
    assert reply.content["msgtype"] == "m.notice"
    assert "→ 8" in reply.text
    assert "<strong>8</strong>" in reply.content["formatted_body"]
    assert reply.content["m.mentions"] == {}


def test_a_plain_room_is_answered_plainly_until_it_is_encrypted(bot, ada):
    room = bot.room(ada, encrypted=False)
    assert not room.ask(ada, "!roll d6").encrypted
    encryption = {"algorithm": "m.megolm.v1.aes-sha2"}
    ada.must(ada.client.room_put_state(room.id, "m.room.encryption", encryption))
    plain = {"msgtype": "m.text", "body": "!roll d6"}
    _, sent = ada.call("PUT", f"/rooms/{room.id}/send/m.room.message/1", plain)
    assert room.answer(ada, sent["event_id"]).encrypted


def test_each_room_has_its_own_game(bot, ada):
    first, second = bot.room(ada), bot.room(ada)
    first.ask(ada, "!new freeform The Salt Road")
    assert "Salt Road" in first.ask(ada, "!games").text
    assert "Salt Road" not in second.ask(ada, "!games").text


def test_only_commands_and_mentions_are_answered(bot, ada):
    room = bot.room(ada)

    def talk():
        ada.say(room.id, "roll d6")
        ada.say(room.id, "Oddie is quick today!")
        ada.say(room.id, "!roll d6", msgtype="m.notice")
        ada.say(room.id, "Oddie: roll d6 by name")
        ada.say(room.id, f"{bot.id} roll d6 by id")

    by_name, by_id = room.after(ada, talk)
    assert "by name" in by_name.text
    assert "by id" in by_id.text


def test_a_reply_stays_in_its_thread_and_so_do_its_steps(bot, ada):
    room = bot.room(ada)
    root = ada.say(room.id, "Shall we play over here?")
    systems = room.ask(ada, "!systems", in_thread(root))
    assert (systems.relation["rel_type"], systems.relation["event_id"]) == ("m.thread", root)
    room.ask(ada, "!rol d6")  # Newer steps, but not in the thread.
    begun = room.ask(ada, f"!{systems.number_of('new palace-run')}", in_thread(root))
    assert "Palace Run" in begun.text
    assert begun.relation["event_id"] == root


def test_a_step_is_taken_by_number_or_reaction_and_a_stale_one_does_nothing(bot, ada, bo):
    room = bot.room(ada, bo)
    welcome = room.messages(ada)[0]
    digit = f"{welcome.number_of('new palace-run')}\ufe0f\u20e3"
    (begun,) = room.after(ada, lambda: ada.react(room.id, welcome.id, digit))
    assert "Ada: new palace-run" in begun.text
    (stale,) = room.after(bo, lambda: bo.react(room.id, welcome.id, digit))
    assert "out of date" in stale.text
    latest = room.ask(bo, "!roll d6")
    assert f"Bo: {latest.steps[0]}" in room.ask(bo, "!1").text
    assert "out of date" in room.ask(ada, "!1", reply_to(welcome.id)).text
    assert "There is no step 12" in room.ask(ada, "!12").text
    assert room.ask(ada, "!games").text.count("palace-run") == 1


def test_other_reactions_are_ignored(bot, ada):
    room = bot.room(ada)
    own = ada.say(room.id, "Vote!", **{"oddie.next": {"steps": ["roll d6"], "moment": None}})

    def react():
        ada.react(room.id, room.messages(ada)[0].id, "👍")
        ada.react(room.id, own, "1\ufe0f\u20e3")

    assert room.after(ada, react) == []


def test_a_failed_command_can_be_edited_to_run_once(bot, ada, bo):
    room = bot.room(ada, bo)
    typo = ada.say(room.id, "!rol d6")
    assert room.after(bo, lambda: bo.edit(room.id, typo, "!roll d6 not mine")) == []
    (fixed,) = room.after(ada, lambda: ada.edit(room.id, typo, "!roll d6 mended"))
    assert "mended" in fixed.text
    assert fixed.answers == typo
    assert room.after(ada, lambda: ada.edit(room.id, typo, "!roll d6 again")) == []
    good = ada.say(room.id, "!roll d6")
    assert room.after(ada, lambda: ada.edit(room.id, good, "!roll d20")) == []


def test_a_players_markup_stays_text_and_notifies_nobody(bot, ada):
    words = f"<b>&_* \\ [red] @room {ada.id}"
    reply = bot.room(ada).ask(ada, f"!roll d6 {words} \x1b[31m")
    assert words in reply.text
    assert "\x1b" not in reply.text
    assert "&lt;b&gt;&amp;_*" in reply.content["formatted_body"]
    assert reply.content["m.mentions"] == {}


def test_long_replies_arrive_whole(bot, ada):
    room = bot.room(ada)
    rolls = room.after(ada, lambda: ada.say(room.id, "!roll 20#500d100"))
    assert "\n".join(part.text for part in rolls).count("→") >= 20
    room.ask(ada, "!note " + "Ж<" * 4_000)
    parts = room.after(ada, lambda: ada.say(room.id, "!log 1"))
    assert len(parts) > 1
    assert "".join(part.text for part in parts).count("Ж") == 4_000


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_map_goes_up_as_a_picture(bot, ada, encrypted):
    room = bot.room(ada, encrypted=encrypted)
    for line in ("!new palace-run", "!join Ada", "!begin"):
        ada.say(room.id, line)
    picture = room.after(ada, lambda: ada.say(room.id, "!map"))[0]
    assert picture.content["msgtype"] == "m.image"
    assert ("file" in picture.content, "url" in picture.content) == (encrypted, not encrypted)
    info = picture.content["info"]
    assert Image.open(BytesIO(ada.download(picture))).size == (info["w"], info["h"])
