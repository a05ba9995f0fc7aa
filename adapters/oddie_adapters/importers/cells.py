"""The text of a cell: its markup taken out, and its dice and links made into references."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from oddie import Refusal, limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

BOUND_NAMES = (
    *(("min", "max"), ("minimum", "maximum"), ("low", "high"), ("lo", "hi"), ("lower", "upper")),
    *(("from", "to"), ("start", "end"), ("floor", "ceiling"), ("von", "bis")),
)
"""What people call a pair of cells that hold the two ends of a range."""

EMPTY_CELLS = ("", "-", "–", "—")

REFERENCE = re.compile(r"\[\[([^\[\]]+)\]\]")
MARKUP = re.compile(r"[*_`\[<&\\~]")
_ALL_BOLD = re.compile(r"\*\*([^*_`\[<&\\~]+)\*\*")
_BREAK = re.compile(r"<(?:br|dt|/p|/li|/div|/tr|/h[1-6])\b[^<>]*>", re.I)
_CELL_END = re.compile(r"</t[dh]>|<dd>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|br|i|u|s|p|em|strong|span|div|ul|ol|li|h[1-6]|hr|img|sup|sub|small|font|code|mark"
    r"|table|thead|tbody|tr|td|th|section|blockquote|center|details|summary|dl|dt|dd)(?:[\s/][^<>]*)?>"
    r"|<!--[^<>]*-->",
    re.I,
)
_INLINE_ROLL = re.compile(r"\[\[/([a-z]++) ?+((?:[^\[\]]|\[[^\[\]]*\])*+)\]\](?:\{([^{}]*)\})?")
_DICE = r"[0-9]{0,3}[dD](?:[1-9][0-9]{0,3}+|%)"
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}"
_BARE_DICE = re.compile(
    rf"(?<![\w/.'’#-]){_DICE}(?!\w*[0-9]|s\b|[a-z]{{3}}|[/-]\w)"
    rf"(?: ?[-+−] ?(?:{_DICE}|[0-9]{{1,4}}+(?![./]?\w))| ?[x×*] ?(?:{_NUMBER})){{0,5}}"
)
# `Sword (d8)` and `roll a d20` speak of a die without asking for it now.
_ONLY_MENTIONED = re.compile(r"(?:\b(?:rolls?|rolling|a|an|the|your|one|to)\s|\()$", re.I)
_TOLD_TO_ROLL = re.compile(r"\broll(?:s|ing)?\s(?:a\s)?$", re.I)
_LOOK_BACK = 12
_MOST_MARKS = 500
"""A cell with more marks is unlikely to be Markdown, and would be slow to parse."""


def check_cells(cells: int) -> None:
    if cells > limits.IMPORT_CELLS:
        raise Refusal(f"It is over the limit of {limits.IMPORT_CELLS:,} cells. Split it up.")


def link(key: str, label: str, *filters: str) -> str:
    """A roll on the table with that key, which reads as `label` if there is no such table."""
    key, label = (re.sub(r"[\[\]|\n]", " ", text).strip() for text in (key, label))
    return f"[[{'|'.join((key, *filters, f'or {label or key}'))}]]"


def from_html(text: str) -> str:
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", _CELL_END.sub(" ", text)))
    return unescape(text) if ";" in text else text


def from_markdown(text: str) -> str:
    if not 0 < len(MARKUP.findall(text)) <= _MOST_MARKS:
        return text
    if bold := _ALL_BOLD.fullmatch(text):
        return bold[1].strip()
    parts = []
    for token in _markdown().parseInline(text)[0].children or ():
        if token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        else:
            parts.append(from_html(token.content) if token.type == "html_inline" else token.content)
    return "".join(parts).strip()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def with_dice(text: str) -> str:
    """Marks `2d6 x 10` and `[[/r 1d10]]` as dice to roll, and leaves other references alone."""
    parts = REFERENCE.split(_INLINE_ROLL.sub(_inline_roll, text))
    parts[::2] = [_BARE_DICE.sub(_bare_dice, part) for part in parts[::2]]
    parts[1::2] = [f"[[{inside}]]" for inside in parts[1::2]]
    return "".join(parts)


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _LOOK_BACK) : found.start()]


def _bare_dice(found: re.Match[str]) -> str:
    if (_TOLD_TO_ROLL if found[0][0].isdigit() else _ONLY_MENTIONED).search(_before(found)):
        return found[0]
    return f"[[{found[0].replace(',', '').replace('×', 'x').replace('−', '-')}]]"


def _inline_roll(found: re.Match[str]) -> str:
    """Foundry's `[[/r 1d6#why]]{label}`, and the `[[/save dex 15]]` of its game systems."""
    kind, written, label = found.groups("")
    if label:
        return label
    inside = re.sub(r"\[[^\[\]]*\]", "", written).partition("#")[0]
    if kind in ("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "pr"):
        dice = inside.strip()
        return f"{dice} ([[{dice}]])" if _TOLD_TO_ROLL.search(_before(found)) else f"[[{dice}]]"
    words = re.sub(r"\b(?:format|average)=\S+|\baverage\b|\b\w+=", "", inside.replace("dc=", "DC "))
    return f"{words.strip()} {kind}" if kind in ("save", "check", "damage") else words.strip()
