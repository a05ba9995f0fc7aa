"""Writes a sheet as SVG. It has no ids and no style sheet, so any number can share a page."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from oddie import counted
from oddie_chat.pictures._shapes import Box, Face, Point, Polygon, Shape, Strokes, Text
from oddie_chat.pictures._sheets import Sheet

FONTS = "Seravek,Candara,'Gill Sans','Noto Sans',Roboto,'Liberation Sans',sans-serif"

_FACES: dict[Face, str] = {
    "Medium": "",
    "Bold": ' font-weight="bold"',
    "MediumItalic": ' font-style="italic"',
}
_READERS_FONT = 0.87
"""The reader's fonts run larger than the one that we measure; `textLength` makes up the rest."""
_SHOWN_AT = 0.7


def svg(sheet: Sheet) -> str:
    title = escape(f"{sheet.title}: a floor plan of {counted(len(sheet.rooms), 'room')}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{title}"'
        f' viewBox="0 0 {sheet.width} {sheet.height}" width="{sheet.width * _SHOWN_AT:.0f}"'
        f' style="max-width:100%;height:auto" font-family="{FONTS}" text-anchor="middle">'
        f"<title>{title}</title>\n" + "\n".join(map(_element, sheet.shapes)) + "\n</svg>"
    )


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill, outline, weight, radius):
            edge = f' stroke="{outline}" stroke-width="{weight}"' if outline else ""
            corners = f' rx="{radius}"' if radius else ""
            return (
                f'<rect x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
                f' fill="{fill or "none"}"{edge}{corners}/>'
            )
        case Strokes(lines, colour, weight):
            path = "".join(map(_path, lines))
            return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{weight}"/>'
        case Polygon(points, fill):
            corners = " ".join(f"{_n(x)},{_n(y)}" for x, y in points)
            return f'<polygon points="{corners}" fill="{fill}"/>'
        case Text(x, y, width, text, size, face, colour):
            # A sign or a number has room to spare, and would look pinched if it were fitted.
            fitted = ""
            if len(text) > 2:
                fitted = f' textLength="{_n(width)}" lengthAdjust="spacingAndGlyphs"'
            return (
                f'<text x="{_n(x + width / 2)}" y="{_n(y)}" font-size="{_n(size * _READERS_FONT)}"'
                f'{fitted} fill="{colour}"{_FACES[face]}>{escape(text)}</text>'
            )


def _path(points: Sequence[Point]) -> str:
    steps = (f"{_n(to_x - x)} {_n(to_y - y)}" for (x, y), (to_x, to_y) in pairwise(points))
    return f"M{_n(points[0][0])} {_n(points[0][1])}l{' '.join(steps)}"


def _n(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
