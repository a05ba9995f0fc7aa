"""What a button says."""

import pytest

import oddie_chat
from oddie import Letter, Message

LONG = "test " + "x" * 40


@pytest.mark.parametrize(
    ("line", "note", "label"),
    [
        ("rest", "2 hours", "rest · 2 hours"),
        (
            "test find the flaw in the paper",
            "24–50% clue",
            "test find the flaw in the paper · 24–50%",
        ),
        ("as Beast attack Prudence edge", "50% to unnerve", "as Beast attack Prudence edge · 50%"),
        (
            "go east",
            "a draught, tools, meets the trail",
            "go east · a draught, tools, meets the t…",
        ),
        (
            "test edge find the flaw in the paper",
            "if it fits",
            "test edge find the flaw in the paper",
        ),
        (LONG, "50%", LONG),
    ],
)
def test_a_note_is_cut_to_fit_a_button_and_keeps_its_odds(line, note, label):
    letter = Letter("1", "chat:group", Message(None, [], [line], notes={line: note}))
    assert oddie_chat.button_label(letter, line) == label
    assert oddie_chat.step_label(letter, line) == f"{line} · {note}"
