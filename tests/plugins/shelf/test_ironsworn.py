"""Ironsworn's action roll, on all 600 throws, against a calculation that shares nothing with it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddie_shelf
from tests.support.game_files import playing
from tools import campaign

THROWS = list(product(range(1, 7), range(1, 11), range(1, 11)))
OUTCOMES = ("miss", "weak hit", "strong hit")
WITS = 2


def seated(game):
    """Without its standing steps, which are most of a command's work."""
    files = {each.stem: each.read_text("utf-8") for each in oddie_shelf.oddie_game_files()}
    text = f'[game]\nname = "bare"\nextends = "{game}"\nreplaces = ["steps"]\n[steps]'
    return playing(text, f"join Kira edge=3 heart=2 iron=1 shadow=1 wits={WITS}", **files)


def score_of(die, adds, momentum):
    return min(10, WITS + adds + (0 if momentum + die == 0 else die))


def beaten(score, *challenge):
    return sum(score > each for each in challenge)


def test_every_throw_with_negative_momentum():
    """An action with no effects leaves momentum as it is. Adds of 3 reach past the cap of 10."""
    table = seated("ironsworn")
    table.ok("track momentum=-4")
    for die, one, two in THROWS:
        score = score_of(die, 3, -4)
        outcome = OUTCOMES[beaten(score, one, two)]
        line = f"action wits +3 rolled {die} {one} {two}"
        answer = table.ok(line, outcome=outcome, score=score, match=one == two)
        assert ("cancels the action die" in answer.text) == (die == 4)
        assert "burn" not in answer.next


def test_every_throw_with_momentum_to_burn():
    table = seated("starforged")
    table.ok("track momentum=6")
    for die, one, two in THROWS:
        hits, burned = beaten(score_of(die, 0, 6), one, two), beaten(6, one, two)
        answer = table.ok(f"action wits rolled {die} {one} {two}", outcome=OUTCOMES[hits])
        assert ("burn" in answer.next) == (burned > hits)
        if burned > hits:
            table.ok("burn", outcome=OUTCOMES[burned], score=6)
            assert "2/10 → 6/10" in table.ok("track momentum=6").text


@pytest.mark.parametrize(
    ("game", "adds", "momentum"),
    [("ironsworn", 0, 2), ("starforged", 3, -4), ("ironsworn", -1, -1), ("starforged", 9, -6)],
)
def test_odds_agree_with_the_enumeration(game, adds, momentum):
    table = seated(game)
    table.ok(f"track momentum={momentum}")
    counts = Counter(beaten(score_of(die, adds, momentum), *rest) for die, *rest in THROWS)
    odds = table.ok(f"odds move face danger wits {adds:+}").data["outcomes"]
    assert {name: Fraction(each) for name, each in odds.items()} == {
        OUTCOMES[hits]: Fraction(count, len(THROWS)) for hits, count in counts.items()
    }


@pytest.mark.parametrize(
    ("rank", "ticks"),
    [("troublesome", 12), ("dangerous", 8), ("formidable", 4), ("extreme", 2), ("epic", 1)],
)
def test_a_progress_roll_scores_full_boxes_and_ignores_momentum(rank, ticks):
    table = seated("ironsworn")
    table.play("track momentum=10", f"progress {rank} The road")
    table.ok("mark road 3", ticks=3 * ticks)
    boxes = 3 * ticks // 4
    counts = Counter(beaten(boxes, *pair) for pair in product(range(1, 11), repeat=2))
    odds = table.ok("odds move reach your destination road").data["outcomes"]
    assert {name: Fraction(each) for name, each in odds.items()} == {
        OUTCOMES[hits]: Fraction(count, 100) for hits, count in counts.items()
    }
    assert "burn" not in table.ok("move end the fight road rolled 9 9", score=boxes).next


@pytest.mark.parametrize(("game", "count"), [("ironsworn", 35), ("starforged", 56)])
def test_the_book_s_moves_are_all_there(game, count):
    table = seated(game)
    every, ours = (table.ok(line).data["moves"] for line in ("moves", "moves shortcuts"))
    assert len(every) - len(ours) == count


def test_the_example_journal_is_what_its_commands_give():
    made = {campaign.FOLDER / file.name: file.data for file in campaign.files(campaign.play())}
    assert made == {path: path.read_bytes() for path in campaign.FOLDER.iterdir()}, (
        "Run make showcase."
    )
