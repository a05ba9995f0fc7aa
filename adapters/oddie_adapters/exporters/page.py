"""The journal as one web page, which runs no script and fetches nothing."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache, partial
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from oddie import (
    Block,
    Die,
    File,
    Journal,
    Map,
    Passage,
    Roll,
    Scene,
    Span,
    counted,
    lines,
    phrases,
    printable,
)
from oddie_adapters.exporters import prose
from oddie_chat.pictures import map_svg

DICE_DRAWN = 60
"""A roll of more dice is written out instead."""

_HERE = Path(__file__).parent
_SCENES_WORTH_LISTING = range(6, 61)
_ROOMS_IN_ONE_DRAWING = 20
_STYLE_ATTRIBUTE = re.compile(r' style="[^"]*"')


@cache
def _template() -> Template:
    """Compiling it takes longer than writing most journals."""
    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("page.html.jinja")


def page(journal: Journal) -> str:
    style = "\n" + (_HERE / "page.css").read_text("utf-8")
    sessions = (
        prose.sessions(journal) if journal.sessions else [prose.Session(0, "", [*journal.scenes])]
    )
    titled = sum(bool(scene.title) for scene in journal.scenes)
    html = _template().render(
        journal=journal,
        prose=prose,
        style=Markup(style),
        style_hash=b64encode(sha256(style.encode()).digest()).decode(),
        cards=prose.cards(journal),
        floors=_floors(journal.chart) if journal.chart else [],
        lists_scenes=titled in _SCENES_WORTH_LISTING,
        tally=_counts(journal),
        kind=_kind,
        drawn=_drawn,
        face=_face,
        data_url=_data_url,
        phrases=phrases,
        links=prose.Links(journal.pages),
        stretches=_stretches,
        sessions=sessions,
    )
    return printable(html)


class _Stretch(Struct):
    """Blocks of one passage that are all the story, or all its margin."""

    passage: Passage
    blocks: list[Block]
    is_marginal: bool


def _stretches(scene: Scene) -> list[_Stretch]:
    return [
        _Stretch(passage, list(blocks), is_marginal)
        for passage in scene.passages
        for is_marginal, blocks in groupby(passage.blocks, partial(_is_marginal, passage))
    ]


def _is_marginal(passage: Passage, block: Block) -> bool:
    """A secret has a box of its own, which holds all of it."""
    return not passage.secret and prose.is_marginal(passage, block)


def _kind(value: Any) -> str:
    return type(value).__name__.lower()


def _data_url(picture: File) -> str:
    kind = picture.name.rpartition(".")[2].replace("jpg", "jpeg")
    return f"data:image/{kind};base64,{b64encode(picture.data).decode()}"


def _floors(chart: Map) -> list[Markup]:
    """A large map is drawn a floor at a time, so that print can turn the page between them."""
    floors = sorted({room.floor for room in chart.rooms}, reverse=True)
    whole = len(chart.rooms) <= _ROOMS_IN_ONE_DRAWING
    parts = [chart] if whole else [replace(chart, floor=floor) for floor in floors]
    # The page's policy allows its one style sheet, and no style attribute.
    return [Markup(_STYLE_ATTRIBUTE.sub("", map_svg(part))) for part in parts]


def _drawn(spans: str | Sequence[Span]) -> Iterable[Span]:
    """The spans without the brackets and commas around dice, which the page draws as shapes."""
    if isinstance(spans, str):
        return [spans]
    if sum(isinstance(span, Die) for span in spans) > DICE_DRAWN:
        return lines(Roll("", spans))[0]
    edged = ["", *spans, ""]
    return [_unbracketed(*edged[index : index + 3]) for index in range(len(spans))]


def _unbracketed(before: Span, span: Span, after: Span) -> Span:
    if not isinstance(span, str):
        return span
    if isinstance(before, Die) and isinstance(after, Die) and span == ", ":
        return " "
    span = span.removeprefix("]") if isinstance(before, Die) else span
    return span.removesuffix("[") if isinstance(after, Die) else span


def _face(die: Die) -> str:
    bare = Roll("", [replace(die, typed=False, dropped=False)])
    return prose.line_text(lines(bare)[0])


def _counts(journal: Journal) -> list[str]:
    rolls = [b for p in prose.passages(journal) for b in p.blocks if isinstance(b, Roll)]
    figures = (
        (sum(bool(scene.title) for scene in journal.scenes), "scene", ""),
        (len(journal.chart.rooms) if journal.chart else 0, "room on the map", "rooms on the map"),
        (sum(isinstance(span, Die) for roll in rolls for span in roll.dice), "die", "dice"),
    )
    return [counted(*figure) for figure in figures if figure[0]]
