"""The odds of Blades and Fate, against a count of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddie_game_files
import oddie_shelf
from oddie.testing import Session


def playing(*lines):
    table = Session(oddie_game_files, oddie_shelf)
    table.play(*lines)
    return table


@pytest.fixture(scope="module")
def blades():
    return playing("new blades", "join Cross prowl=2 skirmish=1 study=1", "track wanted=2 stress=3")


@pytest.fixture(scope="module")
def fate():
    return playing("new fate", "join Zird careful=2", "opponent Thugs skill=1")


def odds(table, line):
    return {k: Fraction(v) for k, v in table.ok(f"odds {line}").data["outcomes"].items()}


def shares(outcomes):
    counts = Counter(outcomes)
    return {name: Fraction(count, counts.total()) for name, count in counts.items()}


def pool(size, names):
    """`names` are those of a critical, and then of a 1 to a 6."""
    if size < 1:
        return shares(names[min(throw)] for throw in product(range(1, 7), repeat=2))
    throws = product(range(1, 7), repeat=size)
    return shares(names[0 if throw.count(6) > 1 else max(throw)] for throw in throws)


def graded(critical, low, middle, six):
    return [critical, low, low, low, middle, middle, six]


ACTION = graded("critical", "failure", "partial", "success")


@pytest.mark.parametrize(
    ("line", "size", "names"),
    [
        ("act sway", 0, ACTION),
        ("act prowl -4", -2, ACTION),
        ("act sway push", 1, ACTION),
        ("act prowl desperate great", 2, ACTION),
        ("act prowl +2 bargain", 5, ACTION),
        ("gather study +1", 2, ACTION),
        ("fortune 3", 3, ACTION),
        ("acquire a boat", 0, ACTION),
        ("prison +1", 1, ACTION),
        ("resist prowess", 2, graded("critical", "3–5 stress", "1–2 stress", "no stress")),
        ("engage +2", 3, graded("critical", "desperate", "risky", "controlled")),
        ("entangle", 2, graded("big trouble", "petty trouble", "real trouble", "big trouble")),
        ("vice", 0, graded("", "relief", "overindulgence", "overindulgence")),
    ],
)
def test_blades_odds_are_those_of_every_throw(blades, line, size, names):
    assert odds(blades, line) == pool(size, names)


def outcome(shifts):
    return (
        "failure" if shifts < 0 else "tie" if shifts == 0 else "success" if shifts < 3 else "style"
    )


@pytest.mark.parametrize(
    ("line", "dice", "lead"),
    [
        ("act careful", 4, 2),
        ("act careful +1 vs great", 4, -1),
        ("advantage careful vs 6 Smoke", 4, -4),
        ("defend careful vs 2", 4, 0),
        ("attack careful", 8, 1),
    ],
)
def test_fate_odds_are_those_of_every_throw(fate, line, dice, lead):
    throws = product((-1, 0, 1), repeat=dice)
    assert odds(fate, line) == shares(outcome(sum(t[:4]) - sum(t[4:]) + lead) for t in throws)
