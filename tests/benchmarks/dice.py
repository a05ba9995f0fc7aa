"""Parsing and rolling, against the d20 library, both on Python's own `random.randrange`."""

import random

import d20

from oddie._dice import parser
from oddie._dice.command_dice import CommandDice
from oddie._dice.roller import roll
from tests.benchmarks.figures import Figure, side_by_side

ROLLS = {"1d20+5": "1d20+5", "4d6kh3": "4d6kh3", "8d6": "8d6", "10d10!": "10d10e10"}
"""Our notation, and d20's."""


class SameSource:
    def roll(self, sides):
        return random.randrange(sides) + 1


def figures(folder):
    for ours, theirs in ROLLS.items():
        yield from _compared(ours, theirs)


def _compared(ours, theirs):
    source, roller = SameSource(), d20.Roller()

    def we_roll():
        return roll(ours, CommandDice(source))[0].total

    def they_roll():
        return roller.roll(theirs).total

    def we_parse_too():
        parser.parse.cache_clear()
        return we_roll()

    def they_parse_too():
        roller._parse_cache.clear()
        return they_roll()

    cached = side_by_side(we_roll, they_roll, rounds=40, calls=300)
    yield Figure(f"`{ours}`, cached", "d20", *cached, 1 / 2)
    uncached = side_by_side(we_parse_too, they_parse_too, rounds=40, calls=100)
    yield Figure(f"`{ours}`, uncached", "d20", *uncached, 1 / 3)
