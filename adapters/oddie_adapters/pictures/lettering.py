"""Measures and fits text. The font comes in a package, since Pillow's own lacks even “é”."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont, features

from oddie._messages.wording import clipped, printable
from oddie_adapters.pictures.shapes import INK, Face, Text

# Pillow can pick lining figures only where it finds the system's FriBiDi library.
FIGURES = ["lnum"] if features.check("raqm") else None

_LONGEST_LABEL = 120
_MEASURED_AT = 100
_CAPITAL_HEIGHT = 0.64
_NO_SUCH_LETTER = "\uffff"


@lru_cache(maxsize=64)
def font(face: Face, size: float) -> ImageFont.FreeTypeFont:
    path = files("fontpkg_alegreya_sans") / "files" / f"AlegreyaSans-{face}.ttf"
    return ImageFont.truetype(str(path), size)


@lru_cache(maxsize=4096)
def in_font(letter: str) -> bool:
    return bytes(font("Medium", 20).getmask(letter)) != _missing_glyph()


@cache
def _missing_glyph() -> bytes:
    return bytes(font("Medium", 20).getmask(_NO_SUCH_LETTER))


def tidy(text: str) -> str:
    """Someone's text on one line, with each accent joined to its letter."""
    return unicodedata.normalize("NFC", printable(clipped(text, _LONGEST_LABEL)))


@lru_cache(maxsize=4096)
def _ems(text: str, face: Face) -> float:
    ours = "".join(filter(in_font, text))
    others = sum(_guessed_ems(letter) for letter in text if not in_font(letter))
    return font(face, _MEASURED_AT).getlength(ours, features=FIGURES) / _MEASURED_AT + others


def _guessed_ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 0.9 if unicodedata.east_asian_width(letter) in "WF" else 0.5


def width_of(text: str, size: float, face: Face = "Medium") -> float:
    return _ems(text, face) * size


def label(
    text: str,
    x: float,
    y: float,
    size: float,
    face: Face = "Medium",
    colour: str = INK,
    *,
    within: float = float("inf"),
    anchor: float = 0.5,
) -> Text:
    """A line centred on `y`, shrunk a little and then cut to fit. `anchor` 0 starts it at `x`."""
    text = tidy(text)
    size = max(size * 0.75, min(size, within / (_ems(text, face) or 1)))
    while len(text) > 1 and width_of(text, size, face) > within + 0.5:
        text = text[:-2].rstrip() + "…"
    width = width_of(text, size, face)
    return Text(x - width * anchor, y + size * _CAPITAL_HEIGHT / 2, width, text, size, face, colour)


def folded(text: str, size: float, within: float) -> list[str]:
    """One line, or two of about the same length if one is too long and has a space to break at."""
    words = tidy(text).split()
    if len(words) < 2 or width_of(" ".join(words), size) <= within:
        return [" ".join(words)]
    folds = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    fitting = within / 0.75
    return min(folds, key=lambda two: (width_of(two[0], size) > fitting, max(map(len, two))))
