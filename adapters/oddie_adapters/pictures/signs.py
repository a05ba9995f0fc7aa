"""The signs on a plan, each drawn round a point. The legend draws them with the same code."""

from collections.abc import Callable

from oddie_adapters.pictures.lettering import label, width_of
from oddie_adapters.pictures.shapes import (
    BLUE,
    FLOOR,
    GREEN,
    INK,
    RED,
    SOFT_INK,
    VIOLET,
    Box,
    Polygon,
    Shape,
    Strokes,
)


def party(x: float, y: float) -> list[Shape]:
    """A pawn."""
    return [
        Box(x - 16, y - 16, 32, 32, RED, radius=16),
        Box(x - 5, y - 11, 10, 10, FLOOR, radius=5),
        Polygon([(x - 3, y - 3), (x + 3, y - 3), (x + 8, y + 10), (x - 8, y + 10)], FLOOR),
    ]


def door(x: float, y: float, *, upright: bool = False) -> list[Shape]:
    width, height = (14, 36) if upright else (36, 14)
    return [Box(x - width / 2, y - height / 2, width, height, FLOOR, INK, 2.5)]


def unexplored(x: float, y: float) -> list[Shape]:
    return _badge("?", x, y, FLOOR, GREEN, radius=14)


def secret(x: float, y: float) -> list[Shape]:
    return _badge("S", x, y, VIOLET, FLOOR, radius=3)


def far(x: float, y: float, letter: str = "A") -> list[Shape]:
    return _badge(letter, x, y, BLUE, FLOOR, radius=14)


def onward(x: float, y: float, number: str = "7") -> list[Shape]:
    return _badge(number, x, y, FLOOR, SOFT_INK, radius=3)


def _badge(text: str, x: float, y: float, fill: str, ink: str, radius: float) -> list[Shape]:
    width = max(28, width_of(text, 22, "Bold") + 10)
    outline = ink if fill == FLOOR else FLOOR
    return [
        Box(x - width / 2, y - 14, width, 28, fill, outline, 2.5, radius),
        label(text, x, y, 22, "Bold", ink),
    ]


def stair(x: float, y: float, *, up: bool, colour: str = INK) -> list[Shape]:
    """Treads that narrow the way that the stair leads."""
    tip = -1 if up else 1
    treads = [(12, -9), (9, -3), (6, 3), (2.5, 9)]
    lines = [((x - half, y + tip * at), (x + half, y + tip * at)) for half, at in treads]
    return [Strokes(lines, colour, 4)]


LEGEND: dict[str, Callable[[float, float], list[Shape]]] = {
    "the party": party,
    "door": door,
    "unexplored": unexplored,
    "secret": secret,
    "far doors, paired by letter": far,
    "door to that room": onward,
    "stair up": lambda x, y: stair(x, y, up=True),
    "stair down": lambda x, y: stair(x, y, up=False),
}
