def upgrade(person, room):
    _, answer = person.call("POST", f"/rooms/{room.id}/upgrade", {"new_version": "12"})
    new = type(room)(room.bot, answer["replacement_room"])
    person.until(lambda: new.id in person.client.rooms)
    return new


def invite(person, room):
    person.must(person.client.room_invite(room.id, room.bot.id))
    person.until(lambda: person.membership(room.id, room.bot.id) == "join")
    person.sync()


def test_no_old_command_runs_when_the_bot_is_invited_back(bot, ada):
    room = bot.room(ada, encrypted=False)
    room.ask(ada, "!note before")
    ada.must(ada.client.room_kick(room.id, bot.id))
    for number in range(25):
        ada.say(room.id, f"!note while away {number}")
    invite(ada, room)
    log = room.ask(ada, "!log 50").text
    assert (log.count("before"), log.count("while away")) == (1, 0)


def test_a_game_follows_a_private_rooms_upgrade_once_the_bot_is_invited(bot, ada):
    old = bot.room(ada, room_version="11")
    old.ask(ada, "!new freeform The Salt Road")
    new = upgrade(ada, old)
    invite(ada, new)
    new.hear(ada, "We are playing The Salt Road")
    assert "Salt Road" in new.ask(ada, "!games").text
    ada.until(lambda: ada.membership(old.id, bot.id) == "leave")


def test_the_bot_follows_a_public_rooms_upgrade_unasked(bot, ada):
    old = bot.room(ada, encrypted=False, room_version="11")
    ada.must(ada.client.room_put_state(old.id, "m.room.join_rules", {"join_rule": "public"}))
    old.ask(ada, "!new freeform The Salt Road")
    upgrade(ada, old).hear(ada, "We are playing The Salt Road")


def test_a_room_gets_no_game_merely_by_naming_a_predecessor(bot, ada, bo):
    hers = bot.room(ada)
    hers.ask(ada, "!new freeform The Salt Road")
    his = bot.room(bo, predecessor={"room_id": hers.id, "event_id": "$none"}, room_version="11")
    assert "Salt Road" not in his.ask(bo, "!games").text
    assert "Salt Road" in hers.ask(ada, "!games").text


def test_someone_who_joins_later_can_read_the_replies(bot, ada, bo):
    room = bot.room(ada)
    ada.must(ada.client.room_invite(room.id, bo.id))
    bo.join(room.id)
    assert room.ask(bo, "!roll d6").encrypted


def test_the_bot_leaves_an_empty_room_and_declines_strangers(world, ada, bo):
    bot = world.bot(inviters=f"{ada.id},example.org").start()
    unwanted = bo.create_room(bot.id)
    bo.until(lambda: bo.membership(unwanted, bot.id) == "leave")
    assert bo.seen(unwanted, bot.id) == []

    room = bot.room(ada)
    assert bot.joined_rooms(ada) == [room.id]
    ada.must(ada.client.room_leave(room.id))
    ada.until(lambda: bot.joined_rooms(ada) == [])
