import re

import pytest

from tests.support.matrix import World, running_synapse

pytestmark = pytest.mark.xdist_group("matrix")


def logged(room, person, word):
    """The numbers after a word in the game's log, in order."""
    log = room.after(person, lambda: person.say(room.id, "!log 200"))
    return [int(n) for part in log for n in re.findall(rf"{word}(\d+)", part.text)]


def answered(room, person, events):
    return [message.answers for message in room.settled(person) if message.answers in events]


def test_35_commands_sent_while_the_bot_is_down_each_run_once_and_in_order(world, ada):
    bot = world.bot().start()
    room, quiet = bot.room(ada), bot.room(ada)
    sent = [ada.say(room.id, "!note n0")]
    room.answer(ada, sent[0])
    bot.stop()
    sent += [ada.say(room.id, f"!note n{number}") for number in range(1, 36)]
    invited = ada.create_room(bot.id)
    bot.set(password="")
    bot.start()
    assert answered(room, ada, sent) == sent
    assert logged(room, ada, r"\bn") == list(range(36))
    assert quiet.ask(ada, "!roll d6").encrypted
    ada.until(lambda: ada.seen(invited, bot.id))


def test_after_a_kill_in_a_burst_each_command_has_acted_and_been_answered_once(world, ada):
    bot = world.bot(rate=0).start()
    room = bot.room(ada)
    sent = []
    for number in range(40):
        sent.append(ada.say(room.id, f"!note n{number}"))
        if number == 15:
            room.answer(ada, sent[5])
            bot.kill()
    bot.start()
    room.answer(ada, sent[20])
    bot.kill()
    bot.start()
    assert answered(room, ada, sent) == sent
    assert logged(room, ada, r"\bn") == list(range(40))


def test_a_command_past_the_stated_age_is_not_run(world, ada):
    bot = world.bot().start()
    room = bot.room(ada)
    bot.stop()
    old = ada.say(room.id, "!note too old")
    bot.set(catch_up_hours=0)
    bot.start().stop()
    bot.set(catch_up_hours=24)
    bot.start()
    assert answered(room, ada, [old]) == []


def test_the_bot_rides_out_a_homeserver_restart_and_its_default_rate_limit(tmp_path):
    with running_synapse(tmp_path) as synapse, World(synapse, tmp_path) as world:
        bot, ada, bo = world.bot().start(), world.person("Ada"), world.person("Bo")
        busy, calm = bot.room(ada, bo), bot.room(bo)
        synapse.stop()
        bot.await_log("Waiting for the homeserver")
        synapse.start(default_message_rate=True)
        bot.await_log("The homeserver is back")

        assert calm.ask(bo, "!roll d6").encrypted
        bot.stop()

        # Each player stays inside their own burst of 10, and together they overrun the bot's.
        sent = [person.say(busy.id, "!roll d6") for person in [ada, bo] * 6 + [ada]]
        bot.start().await_log("limits how fast")
        calm.ask(bo, "!roll d6")
        assert sent[-1] not in [message.answers for message in busy.messages(bo)]
        busy.answer(bo, sent[-1])
        assert [message.answers for message in busy.messages(bo) if message.answers] == sent
        bot.stop()
