"""The signs on a plan, each drawn round a point. The legend draws them with the same code."""

from collections.abc import Callable
from math import cos, pi, sin

from oddie_chat.pictures._event_signs import EVENT_SIGNS
from oddie_chat.pictures._shapes import (
    BEYOND,
    BLUE,
    FLOOR,
    FOOTSTEPS,
    GREEN,
    HATCHING,
    INK,
    RED,
    SOFT_INK,
    TRAIL,
    VIOLET,
    Box,
    Point,
    Polygon,
    Shape,
    Strokes,
    disc,
)
from oddie_chat.pictures._text import label, width_of

_LEAF = 18


def party(x: float, y: float) -> list[Shape]:
    """A figure on a counter."""
    side = [(3, -4), (11, -1), (10, 2.5), (4, 1.5), (8, 11), (3, 11), (0, 6)]
    body = [*side, *((-dx, dy) for dx, dy in reversed(side))]
    return [
        disc(x, y, 17, RED),
        Box(x - 4.5, y - 13, 9, 9, FLOOR, radius=4.5),
        Polygon([(x + dx, y + dy) for dx, dy in body], FLOOR),
    ]


def door(x: float, y: float, *, upright: bool = False) -> list[Shape]:
    """Double doors standing open in a gap, as an architect draws them."""

    def at(along: float, out: float) -> Point:
        return (x + out, y + along) if upright else (x + along, y + out)

    turns = [step * pi / 10 for step in range(6)]
    swings = [[at(side * _LEAF * (1 - cos(t)), _LEAF * sin(t)) for t in turns] for side in (-1, 1)]
    leaves = [[at(side * _LEAF, -4), at(side * _LEAF, _LEAF)] for side in (-1, 1)]
    return [Strokes(swings, HATCHING, 1.5), Strokes(leaves, INK, 3)]


def doorway(x: float, y: float, thickness: float, *, upright: bool) -> list[Shape]:
    """The gap in a wall of this thickness."""
    width, height = (thickness + 2, 2 * _LEAF) if upright else (2 * _LEAF, thickness + 2)
    return [Box(x - width / 2, y - height / 2, width, height, FLOOR)]


def unexplored(x: float, y: float) -> list[Shape]:
    return _badge("?", x, y, FLOOR, GREEN, radius=14)


def secret(x: float, y: float, beyond: str = "") -> list[Shape]:
    return _badge(f"S {beyond}".strip(), x, y, VIOLET, FLOOR, radius=3)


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


def arrow(x: float, y: float, dx: int, dy: int) -> list[Shape]:
    corners = [(9, 0), (-7, 8), (-3, 0), (-7, -8)]
    return [
        Polygon([(x + on * dx - by * dy, y + on * dy + by * dx) for on, by in corners], FOOTSTEPS)
    ]


def start(x: float, y: float) -> list[Shape]:
    """A pennant."""
    return [
        disc(x - 6, y + 11, 4, INK),
        Polygon([(x - 6, y - 14), (x + 14, y - 7), (x - 6, y)], FOOTSTEPS),
        Strokes([((x - 6, y - 14), (x - 6, y + 11))], INK, 2.5),
    ]


def jump(x: float, y: float) -> list[Shape]:
    """A spiral."""
    turns = [step * pi / 7 for step in range(32)]
    coil = [(x + (1 + 0.8 * t) * cos(t), y + (1 + 0.8 * t) * sin(t)) for t in turns]
    return [disc(x, y, 14, TRAIL), Strokes([coil], FOOTSTEPS, 2.4)]


def _trail(x: float, y: float) -> list[Shape]:
    dots = [disc(x + dx, y, 2.4, FOOTSTEPS) for dx in (-13, -4)]
    return [Box(x - 20, y - 8, 40, 16, TRAIL, radius=8), *dots, *arrow(x + 9, y, 1, 0)]


LEGEND: dict[str, Callable[[float, float], list[Shape]]] = {
    "the party": party,
    "door": lambda x, y: door(x, y - 7),
    "unexplored": unexplored,
    "secret": secret,
    "far doors, paired by letter": far,
    "door to that room": onward,
    "stair up": lambda x, y: stair(x, y, up=True),
    "stair down": lambda x, y: stair(x, y, up=False),
    "route": _trail,
    "start of the route": start,
    "jump in the route": jump,
    "beyond the outer walls": lambda x, y: [Box(x - 14, y - 12, 28, 24, BEYOND, INK, 3)],
    **EVENT_SIGNS,
}
