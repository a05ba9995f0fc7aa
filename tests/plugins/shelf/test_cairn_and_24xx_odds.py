"""`odds` in Cairn and 24XX, against every throw counted out from the rulebooks."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddie_game_files
import oddie_shelf
from oddie.testing import Session


def counted(sides, read):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    counts = Counter(str(read(*throw)) for throw in throws)
    return {outcome: Fraction(count, len(throws)) for outcome, count in counts.items()}


def odds(table, line):
    return {k: Fraction(v) for k, v in table.ok(f"odds {line}").data["outcomes"].items()}


def playing(*lines):
    table = Session(oddie_game_files, oddie_shelf)
    table.play(*lines)
    return table


@pytest.fixture(scope="module")
def cairn():
    return playing(
        "new cairn",
        "gm: referee",
        "join Ada str=3 dex=20 wil=11 hp=4 armor=1",
        "item twin daggers",
        "item Sleep scroll",
        'gm: foe Wolf hp=2 str=3 wil=0 damage="d10"',
    )


@pytest.fixture(scope="module")
def crew():
    return playing("new 24xx", "join Vex piloting=d8", "bo: join Bo piloting=d10 engines=d12")


def save(score):
    return lambda die: "success" if die == 1 or (die != 20 and die <= score) else "failure"


def blow_at_ada(*dice):
    """She has 1 armor, 4 HP and 3 STR."""
    return ["no harm", *["hit"] * 3, "scar", *["wound"] * 2, *["death"] * 9][max(dice) - 1]


def blow_at_the_wolf(*dice):
    return ["hit", "hit", "wound", "wound", "death", "death"][max(dice) - 1]


def row(*rows):
    return lambda *dice: rows[sum(dice) - len(dice)]


EVENTS = ("encounter", "sign", "environment", "loss", "exhaustion")
REACTIONS = ("hostile", *["wary"] * 3, *["curious"] * 3, *["kind"] * 3, "helpful")
CAIRN = {
    "save str": ([20], save(3)),
    "save dex": ([20], save(20)),
    "engage": ([20], save(20)),
    "flee": ([20], save(20)),
    "panic": ([20], save(11)),
    "cast": ([20], save(11)),
    "damage Ada d8": ([8], blow_at_ada),
    "damage Ada d8+d6": ([8, 6], blow_at_ada),
    "damage Ada 2d4": ([4, 4], lambda *dice: blow_at_ada(sum(dice))),
    "damage Ada d8 impaired": ([4], blow_at_ada),
    "damage Ada d8 enhanced": ([12], blow_at_ada),
    "harm Ada dex d4": ([4], int),
    "forage 3": ([8], int),
    "dungeon": ([6], row(*EVENTS, "quiet")),
    "wilderness": ([6], row(*EVENTS, "discovery")),
    "travel trail": ([6], row(*["lost"] * 2, *["on course"] * 4)),
    "reaction": ([6, 6], row(*REACTIONS)),
    "fate": ([6], row(*["bad luck"] * 3, *["good luck"] * 3)),
}
WITH_A_FOES_NUMBERS = {
    "as Ada odds attack Wolf": ([6, 6], blow_at_the_wolf),
    "odds strike Ada": ([10], blow_at_ada),
    "odds morale Wolf": ([20], save(0)),
}


@pytest.mark.parametrize("line", CAIRN)
def test_the_odds_of_cairn(cairn, line):
    assert odds(cairn, line) == counted(*CAIRN[line])


@pytest.mark.parametrize("line", WITH_A_FOES_NUMBERS)
def test_the_referee_has_the_odds_that_depend_on_a_foe(cairn, line):
    found = cairn.ok(f"gm: {line}").data["outcomes"]
    assert {k: Fraction(v) for k, v in found.items()} == counted(*WITH_A_FOES_NUMBERS[line])


def test_a_player_has_no_odds_that_would_show_a_foes_numbers(cairn):
    cairn.refused("odds attack Wolf", "depend on a secret")


def act(*dice):
    return "disaster" if max(dice) <= 2 else "setback" if max(dice) <= 4 else "success"


CREW = {
    "act juggling": ([6], act),
    "act piloting": ([8], act),
    "act piloting hindered": ([4], act),
    "act piloting helped": ([8, 6], act),
    "act piloting hindered helped ally Bo": ([4, 6, 10], act),
    "act piloting ally Bo using engines": ([8, 12], act),
    "luck": ([6], row(*["trouble"] * 2, *["signs of trouble"] * 2, *["all clear"] * 2)),
    "job again": ([6], row(*["nothing"] * 2, *["a catch"] * 2, *["two offers"] * 2)),
    "advance": ([6], int),
}


@pytest.mark.parametrize("line", CREW)
def test_the_odds_of_24xx(crew, line):
    assert odds(crew, line) == counted(*CREW[line])
