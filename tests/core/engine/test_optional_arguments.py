"""An optional argument can be left out wherever it stands, and a mistake is not read as that."""

import pytest

import oddie
from oddie import arg
from oddie.testing import Session
from tests.support.toy import plugin

STANCE = arg.Choice("stance", ["bold", "brisk", "wary"], optional=True)
WEAPON = arg.Choice("weapon", ["axe", "bow"], optional=True)
STANCES = arg.Choice("stance", ["bold", "wary"], optional=True, many=True)
TIMES = arg.Number("times", high=5, optional=True)


def table_with(*args):
    @oddie.command("Strike.", *args)
    def strike(turn, **values):
        turn.data["values"] = list(values.values())

    return Session(plugin(commands=[strike]))


@pytest.mark.parametrize(
    ("args", "line", "values"),
    [
        ((STANCE, TIMES), "3", [None, 3]),
        ((STANCE, TIMES), "wa 3", ["wary", 3]),
        ((STANCE, WEAPON), "axe", [None, "axe"]),
        ((STANCE, WEAPON, TIMES), "2", [None, None, 2]),
        ((STANCE, arg.Number("times", default=1)), "4", [None, 4]),
        ((STANCE, arg.Name("target", optional=True)), "Grendel", [None, "Grendel"]),
        ((TIMES, WEAPON), "bow", [None, "bow"]),
        ((STANCES, TIMES), "bold wary 2", [["bold", "wary"], 2]),
        ((STANCES, TIMES), "2", [[], 2]),
    ],
)
def test_it_is_skipped(args, line, values):
    table_with(*args).ok(f"strike {line}", values=values)


@pytest.mark.parametrize(
    ("args", "line", "reason"),
    [
        ((STANCE, TIMES), "timid", "There is no stance “timid” here. Choose bold, brisk or wary."),
        ((STANCE, TIMES), "9", "from 1 to 5"),
        ((STANCE, WEAPON), "b", "could be bold or brisk"),
        ((TIMES, arg.Name("target", optional=True)), "9", "from 1 to 5"),
        ((STANCES, TIMES), "bold timid", "There is no stance “timid”"),
    ],
)
def test_a_mistake_is_refused_for_the_argument_that_was_meant(args, line, reason):
    table_with(*args).refused(f"strike {line}", reason)
