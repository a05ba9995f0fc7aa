"""Deliveries, letters and pings."""

from itertools import count
from types import SimpleNamespace

import pytest

import oddie
from oddie import Message, Place, Request
from oddie.hosting import Catalogue
from oddie.ports import Put, SeededDice
from oddie.testing import MemoryStore
from tests.support.chats import ADA, BO, CY, GROUP, Chat
from tests.support.toy import toy


@pytest.fixture
def chat():
    return Chat()


def test_a_delivery_acts_and_is_answered_once(chat):
    assert chat.send(ADA, "bump", delivery="x")[GROUP.id].answers == "x"
    assert chat.send(ADA, "bump", delivery="x") == {}
    assert chat.reply.repeated
    chat.send(ADA, "bump")
    assert chat.reply.data == {"count": 2}


def test_a_request_with_no_delivery_posts_nothing_to_its_own_network(chat):
    assert chat.send(ADA, "bump", delivery=None) == {}


def test_a_refused_button_posts_nothing_and_one_that_works_says_who_pressed(chat):
    moment = chat.reply.moment
    assert chat.send(ADA, "bump refuse", offered=moment, delivery="x") == {}
    assert chat.send(ADA, "bump", offered=moment, delivery="x")[GROUP.id].pressed == "Ada: bump"


def test_a_press_that_resumes_a_secret_roll_does_not_quote_it(chat):
    chat.send(ADA, "set dice ask")
    chat.send(ADA, "secret roll d20 to palm the key")
    assert chat.send(ADA, "rolled", offered=chat.reply.moment)[GROUP.id].pressed == "Ada: rolled"


def test_a_line_from_a_private_chat_never_reaches_the_group(chat):
    private = Place(BO.id, private=True)
    chat.send(BO, "switch Toy", private)
    letter = chat.send(BO, "bump", private, offered=chat.reply.moment)[GROUP.id]
    assert (letter.pressed, letter.answers) == (None, None)


def test_only_a_secret_that_was_asked_for_may_be_spoken_of(chat):
    assert chat.send(ADA, "referee")[ADA.id].known_at == GROUP.id
    assert chat.send(CY, "mutter")[BO.id].known_at is None
    letters = chat.send(CY, "secret mutter")
    assert [letters[each.id].known_at for each in (ADA, BO, CY)] == [GROUP.id, None, GROUP.id]


def test_a_player_who_asked_is_pinged_once_as_their_turn_comes(chat):
    chat.send(BO, "ping on")
    lines = ["bump", "note Still Bo's turn", "status", "bump", "bump"]
    pings = [list(chat.send(ADA, line)[GROUP.id].pings) for line in lines]
    assert pings == [[BO], [], [], [], [BO]]


def test_nobody_else_is_pinged(chat):
    assert not chat.send(ADA, "bump")[GROUP.id].pings
    chat.send(ADA, "ping on")
    assert not chat.send(ADA, "bump")[GROUP.id].pings
    chat.send(BO, "ping on")
    chat.send(BO, "ping off")
    assert not chat.send(ADA, "bump")[GROUP.id].pings


def test_a_system_that_cannot_say_whose_move_it_is_loses_only_the_ping():
    chat = Chat(waiting=lambda view: 1 / 0)
    chat.send(BO, "ping on")
    assert "Now 1" in oddie.plain(chat.send(ADA, "bump")[GROUP.id].message.blocks)


def test_a_damaged_letter_does_not_block_those_behind_it(chat):
    chat.store.commit([Put(f"outbox/{GROUP.id}", "0", b"{")])
    chat.outbox.post(GROUP.id, Message(None, [oddie.Aside("Next")]), 5.0, None, None)
    (letter,) = chat.outbox.letters(GROUP.id, limit=1)
    assert oddie.plain(letter.message.blocks) == "Next"


@pytest.mark.parametrize("step", [0, -100])
def test_letters_keep_their_order_when_the_clock_stands_still_or_steps_back(step):
    times = count(1_800_000_000, step)
    clock = SimpleNamespace(now=lambda: next(times))
    engine = Catalogue([("toy", toy())]).engine(MemoryStore(), SeededDice(1), clock)
    outbox, expected = engine.outbox("chat"), []
    engine.handle(Request(ADA, GROUP, "new toy"))
    for number in range(1, 11):
        engine.handle(Request(ADA, GROUP, "bump", delivery=str(number)))
        outbox.post(GROUP.id, Message(None, [oddie.Aside("Between.")]), clock.now(), None, None)
        expected += [f"Now {number}.", "Between."]
    assert [oddie.plain(each.message.blocks) for each in outbox.letters(GROUP.id)] == expected
