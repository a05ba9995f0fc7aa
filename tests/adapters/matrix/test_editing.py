"""Old lists come off, one pinned message stays current, and play never waits for either."""

from threading import Event

from tests.support.matrix_proxy import HANG, Answer
from tests.support.synapse import PATIENCE

ANYONE_PINS = {"power_level_override": {"events": {"m.room.pinned_events": 0}}}


def begin(room, person):
    for line in ("!new freeform Winter", "!join Ada", "!join Bo", "!initiative Ada, Bo"):
        room.ask(person, line)


def new_pin(room, person, *known):
    (pinned,) = person.until(lambda: set(room.pins(person)) - set(known))
    return person.until(lambda: [m for m in room.messages(person) if m.id == pinned])[0]


def test_one_pin_joins_the_rooms_own_and_is_edited_or_replaced(bot, ada):
    room = bot.room(ada, **ANYONE_PINS)
    rules = ada.say(room.id, "House rules")
    ada.must(ada.client.room_put_state(room.id, "m.room.pinned_events", {"pinned": [rules]}))
    begin(room, ada)
    board = new_pin(room, ada, rules)
    assert room.pins(ada) == [rules, board.id]
    assert board.text.startswith("Winter")

    room.ask(ada, "!next")
    ada.until(lambda: board.shown.endswith("Waiting for Bo."))
    assert all(edit.encrypted and edit.content["m.mentions"] == {} for edit in board.edits)

    latest = room.ask(ada, "!roll d6")
    for gone in (latest, board):
        ada.must(ada.client.room_redact(room.id, gone.id))
    passed = room.ask(ada, "!next")
    room.ask(ada, "!roll d6")
    ada.until(lambda: passed.edits)
    room.ask(ada, "!roll d6")
    second = new_pin(room, ada, rules, board.id)
    assert second.text.endswith("Waiting for Ada.")
    assert room.pins(ada) == [rules, second.id]
    assert not latest.edits


def test_with_no_right_to_pin_there_is_no_message_to_pin(bot, ada):
    room = bot.room(ada)
    begin(room, ada)
    ada.until(lambda: all(m.edits for m in room.messages(ada)[:3]))
    assert not room.pins(ada)
    assert not any("Waiting for" in text for text in room.texts(ada))


def test_a_secret_is_not_repeated_in_an_edit_once_its_room_is_shared(bot, ada, bo):
    room, first = bot.room(ada), bot.room(ada, is_direct=True)
    room.ask(ada, "!secret roll d6 for the first")
    secret = first.hear(ada, "for the first")
    assert secret.steps
    ada.must(ada.client.room_invite(first.id, bo.id))
    room.ask(ada, "!secret roll d6 for the second")
    direct = bot.direct_room(ada)
    second = direct.hear(ada, "for the second")
    room.ask(ada, "!secret roll d6 for the third")
    ada.until(lambda: second.edits)
    third = direct.hear(ada, "for the third")
    room.ask(ada, "!secret roll d6 for the fourth")
    ada.until(lambda: third.edits)
    assert not secret.edits


def test_play_goes_on_while_edits_and_pins_fail_or_hang(world, proxy, ada):
    bot = world.bot(homeserver=proxy.url, pacing=False).start()
    wait = Answer(429, {"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 10})
    faults, hanging = [wait, wait, wait, Answer(403, {"errcode": "M_FORBIDDEN"})], Event()
    proxy.answers["/send/"] = lambda body: (
        faults.pop(0) if faults and b"m.replace" in body else None
    )
    proxy.answers["m.room.pinned_events"] = lambda body: wait if body else None
    room = bot.room(ada, **ANYONE_PINS)
    begin(room, ada)
    ada.until(lambda: not faults and proxy.count("m.room.pinned_events") >= 6)
    del proxy.answers["m.room.pinned_events"]
    room.ask(ada, "!roll d6")
    assert new_pin(room, ada).text.startswith("Winter")

    proxy.answers["/send/"] = lambda body: hanging.set() or HANG if b"m.replace" in body else None
    room.ask(ada, "!roll d6")
    assert hanging.wait(PATIENCE)
    room.ask(ada, "!roll d6")
    bot.stop()
