import re

from tests.support.samples import sample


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
    invited = ada.create_room(bot.id)  # Its joining shows that the bot has caught up.
    bot.start()
    ada.until(lambda: ada.membership(invited, bot.id) == "join")
    bot.stop()
    bot.set(catch_up_hours=24)
    bot.start()
    assert answered(room, ada, [old]) == []


def test_many_referees_in_direct_rooms_are_all_answered_after_a_restart(world):
    """In full there are more than the bot has threads. Each command asks who is in a room."""
    bot = world.bot().start()
    tables = []
    for _ in range(sample(3, full=17)):
        gm = world.person("Gil")
        room, direct = bot.room(gm, encrypted=False), bot.room(gm, is_direct=True)
        room.ask(gm, "!referee")
        gm.say(direct.id, "switch Freeform")
        direct.hear(gm, "Now playing")
        tables.append((gm, direct))
    bot.stop()
    for gm, direct in tables:
        gm.say(direct.id, "blind roll 1d1+4320")
    bot.start()
    for gm, direct in tables:
        direct.hear(gm, "4321")
