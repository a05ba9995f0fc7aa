"""Readers for entries that have neither numbers nor bullets."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from oddie.formats import DraftRow, die_totals, find_dice, slug
from oddie_adapters.importers.pages.candidate import Candidate, Context
from oddie_adapters.importers.pages.find.blocks import Line, Lines
from oddie_adapters.importers.pages.names import COLUMN_NAMES, is_caption
from oddie_adapters.importers.pages.ranges import USUAL_ROW_COUNTS, all_ranges, has_spans, numbered
from oddie_adapters.importers.weights import running_totals

_TITLE_AND_ENTRIES = re.compile(r"(?![0-9]++:)([^:]++): (.++)")
_WORDED_AS_A_TITLE = re.compile(
    r"[#*\s]*+(?:1?[dD][0-9]++:? [-–—*\s]*+[A-Z.…]|[Rr]oll\b"
    r"|.*(?:\(\w*[dD][0-9]+\)|:|\.\.\.|…)\**$)"
)
_MAY_NAME_A_DIE = re.compile(r"[^\W\d][\d%]|dF")
_WEIGHTED = re.compile(r"(.*[^\d\s]),([1-9][0-9]{0,2})")
_COMMENT = ("# ", "### ", "// ", "; ")
_ONE_TABLE = "each line was read as a row of one table"
_HEADER = "this line was read as the title, and not as a row"


def on_one_line(block: Lines, context: Context) -> list[Candidate]:
    """`Omens: a crow, a bell`, or `Luck: 1-3 Bad, 4-6 Good`."""
    if not (context.is_whole_page and len(block.lines) == 1):
        return []
    found = _TITLE_AND_ENTRIES.fullmatch(text := block.lines[0].text)
    title, body = found.groups() if found else ("", text)
    entries = [each.strip() for each in body.split("," if "," in body else ";") if each.strip()]
    rows = _ranged_entries(entries, bool(find_dice(title)))
    if not (rows or (title and (len(entries) > 1 or context.page.pasted))):
        return []
    rows = rows or [DraftRow([entry], "", block.line) for entry in entries]
    context = replace(context, title=title)
    return [Candidate(layout="typed", rows=rows, line=block.line, context=context)]


def _ranged_entries(entries: Sequence[str], has_die: bool) -> list[DraftRow]:
    """Empty unless the numbers are ranges, unlike those of `1-4 rats, 2-8 bats`."""
    pairs: list[tuple[str, str]] = []
    for entry in entries:
        if found := numbered(entry):
            pairs.append(found)
        elif pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]}, {entry}"
        else:
            return []
    ranges = all_ranges(roll for roll, _ in pairs)
    if not ranges or any(before[1] >= after[0] for before, after in pairwise(ranges)):
        return []
    is_dotted = not entries[0].startswith(f"{pairs[0][0]} ")
    is_ranged = has_die or is_dotted or (has_spans(ranges) and ranges[0][0] <= 3 and len(pairs) > 1)
    is_ranged |= len(entries) == 1 and has_spans(ranges) and ranges[0][0] == 1
    return [DraftRow([text], roll, 1) for roll, text in pairs] if is_ranged else []


def under_dice(block: Lines, context: Context) -> list[Candidate]:
    """`d4 The miller is…` over four lines, as Reddit has it, perhaps with prose between tables."""
    lines, tables, at = block.lines, list[tuple[int, int]](), 0
    while at < len(lines):
        follows_a_table = tables[-1][1] == at if tables else at == 0 and context.is_whole_page
        if end := _end_of_rows(lines, at, follows_a_table):
            tables.append((at, end))
        at = end or at + 1
    if not tables:
        return []
    top, used = lines[: tables[0][0]], sum(end - start for start, end in tables)
    if block.is_list and used < len(lines) / 2:
        return []
    within = context.headings(*(line.text for line in top[:1] if is_caption(line.text)))
    context = replace(context, within=within, is_whole_page=used == len(lines))
    return [_titled(lines[start], lines[start + 1 : end], context) for start, end in tables]


def _end_of_rows(lines: Sequence[Line], at: int, is_expected: bool) -> int:
    """Where the rows end, if this line is a title with a die; else 0."""
    title = lines[at]
    if not ((is_expected or title.set_off) and _MAY_NAME_A_DIE.search(title.text)):
        return 0
    if not (dice := find_dice(title.text[:200])):
        return 0
    is_worded = _is_die_title(title)
    end = at + 1 + len(die_totals(dice[0]))
    ends_there = end == len(lines) or (
        end < len(lines)
        and (_is_die_title(lines[end]) or lines[end].set_off > lines[end - 1].set_off)
    )
    limit = min(len(lines), 2 * end - at, at + 2 * max(USUAL_ROW_COUNTS))
    stop = next((n for n in range(at + 1, limit) if _is_die_title(lines[n])), len(lines))
    if ends_there and (is_worded or is_expected) and (stop >= end or is_expected):
        rows = lines[at + 1 : min(end, limit)]
        return end if is_worded or not all(find_dice(row.text) for row in rows) else 0
    # The count is wrong, but the next title or the indent shows where the rows end.
    if is_worded and at + 2 < len(lines) and lines[at + 1].indent > title.indent:
        stop = next((n for n in range(at + 1, limit) if lines[n].indent <= title.indent), stop)
    return stop if is_worded and 0.7 * (end - at) <= stop - at <= 1.3 * (end - at) else 0


def _is_die_title(line: Line) -> bool:
    text = line.text
    return len(text) < 200 and bool(_WORDED_AS_A_TITLE.match(text) and find_dice(text))


def under_titles(block: Lines, context: Context) -> list[Candidate]:
    """Several lists, whose titles are marked in some one way."""
    lines = block.lines
    if len(lines) < 6:
        return []
    is_plain = context.is_whole_page
    marks: list[Callable[[int], bool]] = [
        lambda at: lines[at].text.endswith((":", ":**")) and is_caption(lines[at].text),
        lambda at: lines[at].text.startswith("**") and lines[at].text.endswith("**"),
        lambda at: is_plain and lines[at].text.startswith("#"),
        lambda at: is_plain and lines[at].indent < lines[-1].indent,
        lambda at: is_plain and lines[at].text.isupper() and is_caption(lines[at].text),
        lambda at: is_plain and _stands_alone(lines, at) and is_caption(lines[at].text),
        lambda at: is_plain and lines[at].set_off and _heads_its_paragraph(lines, at, context),
    ]
    for is_title in marks:
        if not (is_title(0) or is_title(1)):
            continue
        starts = list(filter(is_title, range(len(lines))))
        starts = starts[1:] if starts[:2] == [0, 1] else starts
        spans = list(pairwise([*starts, len(lines)]))
        if len(spans) > 1 and all(end - start > 2 for start, end in spans):
            own = context.for_one_of_several(*(line.text for line in lines[: starts[0]]))
            return [_titled(lines[start], lines[start + 1 : end], own) for start, end in spans]
    return []


def _stands_alone(lines: Sequence[Line], at: int) -> bool:
    return lines[at].set_off and at + 1 < len(lines) and lines[at + 1].set_off


def _heads_its_paragraph(lines: Sequence[Line], at: int, context: Context) -> bool:
    """Whether a line is unlike the next two, as `Hats` is unlike `cowl` and `a tall felt hat`."""
    text, below = lines[at].text, [line.text for line in lines[at + 1 : at + 3]]
    if not (below and is_caption(text)):
        return False
    is_capital = text[0].isupper() and not any(each[0].isupper() for each in below)
    is_small = text.islower() and below[0][0].isupper() and not below[-1][0].islower()
    is_shorter = all(len(each.split()) > 2 * len(text.split()) for each in below)
    is_plural = text.endswith("s") and not any(each.endswith("s") for each in below)
    return (
        is_capital or is_small or is_shorter or is_plural or _is_title(lines[at : at + 3], context)
    )


def line_for_each_row(block: Lines, context: Context) -> list[Candidate]:
    """One list, perhaps under a title."""
    lines = block.lines
    if not (block.is_list or find_dice(context.title)):
        return []
    paragraphs = sum(a.set_off and not b.set_off for a, b in pairwise(lines))
    set_off = len(lines) > 2 and _stands_alone(lines, 0) and paragraphs == 1
    set_off = set_off and not any(line.set_off for line in lines[2:])
    has_own_title = _is_title(lines, context) or (set_off and is_caption(lines[0].text))
    one_over = context.page.is_sheet and len(lines) - 1 in USUAL_ROW_COUNTS[1:]
    if (has_own_title or one_over) and not (context.page.marked_up and context.title):
        candidate = _titled(lines[0], lines[1:], context)
        if not has_own_title:
            candidate.warnings.append((block.line, _HEADER))
    else:
        candidate = _candidate(lines, block.line, context)
    if paragraphs > 1 and not find_dice(candidate.context.title):
        candidate.warnings.append((block.line, _ONE_TABLE))
    return [candidate]


def _is_title(lines: Sequence[Line], context: Context) -> bool:
    text = lines[0].text
    if text.startswith("#") or text.endswith((":", "...", "…")):
        return True
    names = (slug(context.page.file.stem), slug(context.page.title))
    if slug(text) and {slug(text), f"{slug(text)}s"} & {*names, *COLUMN_NAMES}:
        return True
    # `d6 Omens` is a title, but `2d6 wolves` is a row, unless that many rows follow.
    dice = find_dice(text)
    if not dice or not (rows := sum(not line.text.startswith("#") for line in lines[1:])):
        return False
    die = re.escape(dice[0])
    worded_as_one = re.fullmatch(rf"{die}(?: [A-Z].*)?|.*\(1?{die}\)", text)
    return len(die_totals(dice[0])) == rows or bool(worded_as_one and not find_dice(lines[1].text))


def _titled(title: Line, body: Sequence[Line], context: Context) -> Candidate:
    text = context.page.clean(title.text).partition("\\n")[0].lstrip("# ")
    if slug(text) not in COLUMN_NAMES:
        context = replace(context, title=text, prose="")
    return _candidate(body, title.line, context)


def _candidate(body: Sequence[Line], line: int, context: Context) -> Candidate:
    clean = context.page.clean
    rows = [DraftRow([clean(x.text)], "", x.line) for x in body if not x.text.startswith(_COMMENT)]
    if len(rows) == 1 and (only := numbered(rows[0].cells[0])) and context.title:
        rows = [DraftRow([only[1]], only[0], rows[0].line)]
    return Candidate(layout="lines", rows=_weighted(rows) or rows, line=line, context=context)


def _weighted(rows: Sequence[DraftRow]) -> list[DraftRow]:
    """The rows with ranges, if each ends in a weight: `heron,3`."""
    found = [each for row in rows if (each := _WEIGHTED.fullmatch(row.cells[0]))]
    if len(found) < len(rows):
        return []
    rolls = running_totals([int(each[2]) for each in found])
    return [
        DraftRow([each[1]], roll, row.line)
        for each, roll, row in zip(found, rolls, rows, strict=True)
    ]
