"""A command that its group did not see typed, but could read behind any public answer to it."""

import pytest

from oddie import Player
from tests.support.chats import ADA, BO, GROUP, Chat


def test_an_open_command_is_answered_under_a_byline():
    chat = Chat()
    letter = chat.send(ADA, "roll d6", unseen=True, delivery="x")[GROUP.id]
    assert (letter.answers, letter.pressed) == ("x", "Ada: roll d6")
    assert chat.reply.answered_at == [GROUP.id]


@pytest.mark.parametrize("line", ["whisper Bo The crown is paper", "secret roll d6 for the crown"])
def test_only_its_speakers_letter_answers_a_command_with_secret_words(line):
    chat = Chat()
    letters = chat.send(ADA, line, unseen=True, delivery="x")
    assert [address for address, letter in letters.items() if letter.answers] == [ADA.id]
    assert chat.reply.answered_at == [ADA.id]
    assert "crown" not in (letters[GROUP.id].pressed or "")


def test_the_faces_given_for_a_secret_roll_are_not_shown():
    chat = Chat()
    for line in ("set dice ask", "secret roll d1000"):
        chat.send(ADA, line, unseen=True)
    letter = chat.send(ADA, "rolled 987", unseen=True)[GROUP.id]
    assert (letter.answers, letter.pressed) == (None, None)


def test_nothing_leads_back_to_whoever_paused():
    letter = Chat().send(BO, "pause", unseen=True)[GROUP.id]
    assert (letter.answers, letter.pressed) == (None, None)


def test_a_mention_means_whom_the_network_says_though_another_name_starts_so():
    chat, other = Chat(), Player("chat:other", "B")
    letters = chat.send(ADA, "whisper @B Psst", lookup={"@B": other}.get)
    assert other.id in letters
    assert BO.id not in letters
    chat.send(ADA, "away @A", lookup={"@A": Player("chat:stranger", "A")}.get)
    assert not chat.reply.ok
