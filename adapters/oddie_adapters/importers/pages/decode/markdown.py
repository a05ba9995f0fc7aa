"""Markdown, from one table to a whole rulebook, and the links of Obsidian's Dice Roller."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from oddie.formats import Document, Draft, find_dice, looks_like_dice, slug
from oddie_adapters.importers.cells import MARKUP, from_markdown, link
from oddie_adapters.importers.pages.decode.aligned import record_of, table_at
from oddie_adapters.importers.pages.decode.pastes import may_have_runs, with_runs_split
from oddie_adapters.importers.pages.page import Page, Record, lines_of, text_record
from oddie_adapters.importers.pages.pipeline import tables_on

_HEADER_RULE = re.compile(r"^[ \t>]*+(?=[^\n]*\|)[|: \t]*+-[-|: \t]*+$", re.M)
_MARKDOWN_SIGNS = re.compile(
    r"\A\s*+---\n|^(?:#{1,6} +\S|\^[\w-]+$)|`dice:|\*\*[^*\n]++\*\*|\]\([^()\n]++\)", re.M
)
_LIST_OR_PROSE = re.compile(r"^[ \t]*+(?:[-*+]|[0-9]+[.)]) |\n\n[^\n]", re.M)
_FRONT_MATTER = re.compile(r"\s*+---\n(.*?\n)??---[ \t]*+$", re.DOTALL | re.M)
_TITLE = re.compile(r"""^title:[ \t]*["']?([^\n"]*+)""", re.M)
_STATED_DIE = re.compile(r"""^(?:die|dice|roll|formula):[ \t]*+["']?([^\n"']*+)""", re.M)
_NOT_CONTENT = re.compile(
    r"\s*+(?:```|~~~\w*+$|\{:|\{%|<!--|!\[|</?(?:div|details|br|span|a)\b[^>]*>\s*$"
    r"|\{\{|\}\}|\\(?:page|column)\w*+\s*$|:++\s*$)"  # These are Homebrewery's.
)
_UNSEEN = re.compile(
    r"\s*+(?:(```)`*+ ?(?!md|markdown|te?xt|table|ad-|csv)\w|(<!--|<style\b|<script\b))", re.I
)
_CLOSINGS = {"```": "```", "<!--": "-->", "<style": "</style>", "<script": "</script>"}
_HTML_TABLE = re.compile(r"\s*+<table\b", re.I)
_ITEM = re.compile(r"(?:[0-9]++\.|[-*]) [^ -]")
_CAPTION = re.compile(r"(?:Table)?: ++(\S.*)")
_TRAILING_ID = re.compile(r"[ |]\^([A-Za-z0-9-]++)[ |]*+$")
_QUOTE = re.compile(r"^\s*+(?:>\s?)+(?:\[![\w-]+\][-+]?\s*)?(?![0-9=])")
_CELL = re.compile(r"(?:\\.|`dice:[^`]*+`|\[\[[^\[\]]*+\]\]|[^|])*+")
_DICE_ROLLER = re.compile(r"`dice[+-]?(?:-mod)?: *+([^`]*+)`")
_ROLLED_LINK = re.compile(
    r"([0-9]*+)(?:d[0-9]+)?(?:\[\[|\[[^\[\]]*\]\()([^#^\[\]()]*+)#?\^?([^\[\]()|]*+)(?:\]\]|\))(.*)"
)
_WIKI_LINK = re.compile(r"!?\[\[(?!/)([^\[\]]+)\]\]")
_MOST_ROLLS_IN_A_LINK = 20


def read(document: Document) -> Iterable[Draft] | None:
    text = document.text
    marked = _MARKDOWN_SIGNS.search(text) and _LIST_OR_PROSE.search(text)
    has_html_table = document.name.endswith(".md") and "<table" in text
    if not (marked or _HEADER_RULE.search(text) or has_html_table):
        return None
    front = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    title, die = _TITLE.search(front), _STATED_DIE.search(front)
    records = _records(lines_of(text), front.count("\n") + 1 if front else 0)
    if may_have_runs(text):
        records = with_runs_split(records, needs_die=True)
    name = title[1].strip("' ") if title else ""
    page = _Markdown(document, records, title=name, marked_up=True)
    page.title = f"{name} ({die[1]})" if die and find_dice(die[1]) else name
    return tables_on(page)


def _records(lines: Sequence[str], at: int) -> Iterator[Record]:
    in_table = False
    while at < len(lines):
        line = _QUOTE.sub("", lines[at].replace("\xa0", " "))
        if "|" not in line and not _ITEM.match(line) and (found := _longer_than_a_line(lines, at)):
            yield from found[0]
            at, in_table = found[1], False
            continue
        at += 1
        if id := "^" in line and _TRAILING_ID.search(line):
            line = line[: id.start() + 1]
        ruled = "|" in line and at < len(lines) and _HEADER_RULE.match(lines[at]) is not None
        was_in_table, in_table = in_table, "|" in line and (ruled or in_table)
        if ruled and not was_in_table:
            yield Record(at, _cells(line), "header")
        elif in_table or line.lstrip().startswith("|"):
            if not _HEADER_RULE.match(line):
                yield Record(at, _cells(line))
        elif caption := _CAPTION.fullmatch(line):
            yield Record(at, [caption[1]], "caption")
        elif not _NOT_CONTENT.match(line):
            yield record_of(at, line)
        if id:
            yield text_record(at, f"^{id[1]}")


def _longer_than_a_line(lines: Sequence[str], at: int) -> tuple[list[Record], int] | None:
    """The records of code, a comment, or a table in another syntax; and the line after it."""
    if not lines[at].lstrip().startswith(("<", "`")):
        return _with_caption_first(lines, *table) if (table := table_at(lines, at)) else None
    if _HTML_TABLE.match(lines[at]):
        from oddie_adapters.importers.pages.decode.html_tree import title_and_records

        end = _after(lines, at, "</table>")
        return title_and_records("\n".join(lines[at:end]), at + 1)[1], end
    if opening := _UNSEEN.match(lines[at]):
        closing = _CLOSINGS[opening[1] or opening[2].lower()]
        return [], _after(lines, at + bool(opening[1]), closing)
    return None


def _after(lines: Sequence[str], at: int, closing: str) -> int:
    ends = (n + 1 for n in range(at, len(lines)) if closing in lines[n].lower())
    return next(ends, len(lines))


def _with_caption_first(
    lines: Sequence[str], rows: list[Record], end: int
) -> tuple[list[Record], int]:
    """Pandoc's caption may follow its table."""
    caption = _CAPTION.fullmatch(lines[end + 1]) if end + 1 < len(lines) else None
    above = lines[max(0, rows[0].line - 4) : rows[0].line - 1]
    if not caption or any(map(_CAPTION.fullmatch, above)):
        return rows, end
    return [Record(rows[0].line, [caption[1]], "caption"), *rows], end + 2


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    if "\\" not in line and "`" not in line and "[[" not in line:
        return [cell.strip() for cell in line.removesuffix("|").split("|")]
    cells, at = [], 0
    while at < len(line) and (cell := _CELL.match(line, at)):
        cells.append(cell[0].replace("\\|", "|").strip())
        at = cell.end() + 1
    return cells or [""]


class _Markdown(Page):
    def clean(self, text: str) -> str:
        if not MARKUP.search(text):
            return text
        parts = _DICE_ROLLER.split(text)
        if len(parts) == 1:
            return from_markdown(_WIKI_LINK.sub(_wiki_link, text))
        # Each roll is swapped for a placeholder while the markup around it is read.
        rolls = iter([self._roll(inside) for inside in parts[1::2]])
        text = self.clean("\ufffc".join(parts[::2]))
        return re.sub("\ufffc", lambda _: next(rolls, ""), text)

    def key(self, block_id: str, note: str = "") -> str:
        note = unquote(note).rpartition("/")[2].removesuffix(".md") or self.file.stem
        return f"obsidian:{slug(note)}^{slug(block_id)}"

    def _roll(self, inside: str) -> str:
        found = _ROLLED_LINK.fullmatch(inside.strip())
        if not found:
            dice = inside.partition("|")[0].strip()
            return f"[[{dice}]]" if looks_like_dice(dice) else dice
        times, note, block, column = found.groups()
        column = column.strip("| ").partition("|")[0]
        filters = [f"column {column}"] if column and column != "xy" else []
        roll = link(self.key(block, note), block or note, *filters)
        return ", ".join([roll] * min(int(times[:3] or 1), _MOST_ROLLS_IN_A_LINK))


def _wiki_link(found: re.Match[str]) -> str:
    if looks_like_dice(found[1]):
        return found[0]
    target, _, shown = found[1].partition("|")
    return shown or target.rpartition("/")[2].replace("#", " ").strip()
