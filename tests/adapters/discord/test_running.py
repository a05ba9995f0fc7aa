"""Logging in, load, and acting once whatever happens to the bot."""

import pytest

from oddie import Refusal
from oddie_adapters.discord import settings
from tests.support.bot_api import PATIENCE
from tests.support.discord_api import TOKEN, DiscordBot
from tests.support.discord_people import BOT


def rolls_in_the_log(channel, user):
    return channel.ask(user, "log 50").text.count("→")


def test_every_interaction_of_a_flood_is_acknowledged_and_answered(discord):
    crowd = [(discord.channel(), discord.user(f"P{n}")) for n in range(20)]
    used = [channel.use(user, "roll", "d6") for _ in range(6) for channel, user in crowd]
    for each in used:
        each.acknowledged()  # The stand-in refuses one that is late.
    discord.until(lambda: all(len(channel.seen_by()) == 6 for channel, _ in crowd))


def test_a_resume_that_replays_an_interaction_acts_once(discord, channel, ada):
    first, resumes = channel.use(ada, "roll", "d6").acknowledged(), discord.resumes
    discord.drop()
    discord.dispatch("INTERACTION_CREATE", first.event)
    channel.use(ada, "roll", "d8")
    channel.saying("d8")
    assert (discord.resumes, rolls_in_the_log(channel, ada)) == (resumes + 1, 2)


def test_an_interaction_that_is_too_old_is_answered_in_the_channel_but_no_error_is(channel, ada):
    with channel.api.changed:
        for line in ("whispr Bo the crown is paper", "roll d1+6"):
            channel.use(ada, "oddie", line).at -= 10
    ada.direct.saying("no command")
    assert [each.text for each in channel.settle(ada)] == ["▸ Ada: roll d1+6\nd1 [1] + 6 → 7"]


def test_after_a_kill_what_was_deferred_or_typed_meanwhile_acts_once(api, start):
    bot, ada, channel = start(), api.user("Ada"), api.channel()
    api.wait_for_login()
    channel.say(ada, "!roll d4")
    channel.saying("d4")
    api.fault = lambda method, path: path == "files" and PATIENCE
    channel.use(ada, "import", file=("Weather.txt", b"Hail\n"))
    waiting = [channel.use(ada, "oddie", line) for line in ("roll d6", "secret note A secret.")]
    for each in waiting:
        each.acknowledged()
    bot.kill()
    api.fault = lambda method, path: None
    channel.say(ada, "!roll d8")
    start()
    channel.saying("d8")
    assert channel.saying("A secret.", ada).reader is ada
    assert [x.text.count("→") for x in channel.seen_by() if "→" in x.text] == [1, 1, 1]
    assert rolls_in_the_log(channel, ada) == 3
    assert api.calls["PUT", f"applications/{BOT.id}/commands"] == 1


def test_a_private_bot_with_a_rate_limit_and_no_message_content(api, start):
    api.message_content = False
    ours, other = api.channel(), api.channel()
    ada, bo, stranger = map(api.user, ("Ada", "Bo", "Cy"))
    api.members.remove(stranger.id)
    start("--allowed-chats", str(ours.id), "--rate", "2", "--pacing").logged("intent is off")
    for place, user in ((other, ada), (stranger.direct, stranger)):
        refusal = place.ask(user, "roll d6")
        assert ("is private" in refusal.text, refusal.reader) == (True, user)
    assert other.completions(ada, "oddie", "ro") == []
    assert "→" in api.channel(ours).ask(ada, "roll d6").text
    assert "→" in ada.direct.ask(ada, "roll d6").text
    refusal = ours.ask(ada, "roll d6")
    assert ("Steady, Ada" in refusal.text, refusal.reader) == (True, ada)
    ours.say(bo, "!roll d4")
    ours.say(bo, f"{BOT.mention} roll d8")
    ours.saying("d8")
    assert len(ours.seen_by()) == 1


def test_a_bad_token_gets_one_sentence_and_no_login(api, start, monkeypatch):
    monkeypatch.setattr(DiscordBot, "token", "wrong")
    bot = start()
    assert bot.process.wait(PATIENCE) == 1
    assert bot.log.startswith("Discord rejected the token.")
    assert (bot.log.count("\n"), api.refusals[401], api.logins_left) == (1, 1, 1000)


def test_an_intent_that_is_not_allowed_gets_one_sentence_and_one_login(api, start):
    api.close_on_login = 4014
    bot = start()
    assert bot.process.wait(PATIENCE) == 1
    assert ("Message Content" in bot.log, api.logins_left) == (True, 999)


def test_a_bot_that_keeps_being_restarted_waits_before_it_logs_in(api, start):
    api.logins_left = 120
    bot = start().logged("Waiting 36 seconds")
    assert (bot.stop(), api.logins_left) == (0, 120)


def test_a_missing_extra_or_token_is_named(monkeypatch):
    with pytest.raises(Refusal, match="ODDIE_DISCORD_TOKEN"):
        settings.Settings()
    monkeypatch.setattr(settings, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match="its discord extra"):
        settings.Settings(token=TOKEN)
