"""Readers for lists with numbers or bullets."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from oddie.formats import DraftRow, die_fits, find_dice, find_dice_spans
from oddie_adapters.importers.pages.candidate import Candidate, Context
from oddie_adapters.importers.pages.find.blocks import BULLET, Item, List
from oddie_adapters.importers.pages.names import is_caption
from oddie_adapters.importers.pages.ranges import (
    USUAL_ROW_COUNTS,
    all_ranges,
    fit_some_die,
    is_next,
    numbered,
)

_NUMBER_WITHIN = re.compile(r"(?<=\s)([0-9]{1,4}+(?:[-–][0-9]{1,4}+)?)[.):]?\s++(?=\S)")
_MOST_FOLDS = 10


def lists_under_bullets(block: List, context: Context) -> list[Candidate]:
    """Each bullet is a title, with its entries indented below it."""
    tables = []
    for item in block.items:
        title, *below = item.text.split("\n")
        entries = [_nested_entry(text) for text in below]
        if item.roll or len(entries) < 2 or not all(entries) or not is_caption(title):
            return []
        own = replace(context.for_one_of_several(), title=context.page.clean(title))
        items = [Item(item.line + n, *each) for n, each in enumerate(entries, 1) if each]
        tables.append(_candidate(items, own))
    return tables


def _nested_entry(text: str) -> tuple[str, str] | None:
    bullet = BULLET.fullmatch(text)
    return ("", bullet[1]) if bullet else numbered(text)


def folded(block: List, context: Context) -> list[Candidate]:
    """A table printed in columns, whose lines were copied whole: `1 Ash 4 Elm`."""
    columns = [block.items]
    while len(columns) < _MOST_FOLDS and (cut := _cut_at_next_column(columns[-1])):
        columns[-1:] = cut
    if len(columns) == 1:
        return []
    items = [item for column in columns for item in column]
    ranges, dice = all_ranges(item.roll for item in items), find_dice(context.prose)
    is_whole = any(die_fits(die, ranges) for die in dice) or (
        not dice and ranges[-1][1] in (*USUAL_ROW_COUNTS, 30, 50, 66)
    )
    if len(headers := _headers(context.title)) > 1:
        context = replace(context, title=headers[0])
    return [_candidate(items, context)] if is_whole else []


def side_by_side(block: List, context: Context) -> list[Candidate]:
    """Tables beside each other, whose lines were copied whole: `1 Cap 1 Clog`."""
    headers = _headers(context.title)
    if len(headers) < 2:
        return []
    columns: list[list[Item]] = [[] for _ in headers]
    for item in block.items:
        marks = [mark for mark in _NUMBER_WITHIN.finditer(item.text) if mark[1] == item.roll]
        if len(marks) != len(headers) - 1:
            return []
        starts, ends = [0, *(m.end() for m in marks)], [*(m.start() for m in marks), None]
        for column, start, end in zip(columns, starts, ends, strict=True):
            column.append(replace(item, text=item.text[start:end].strip()))
    pairs = zip(headers, columns, strict=True)
    return [_candidate(items, replace(context, title=header)) for header, items in pairs]


def _headers(title: str) -> list[str]:
    """The parts of `d6 Hat d6 Boot`; none unless it starts with a die."""
    starts = [start for start, _ in find_dice_spans(title)]
    return [title[a:b] for a, b in pairwise([*starts, len(title)])] if starts[:1] == [0] else []


def _cut_at_next_column(items: Sequence[Item]) -> list[list[Item]]:
    """The left column and the rest, if the numbers within the lines go on from the last row's."""
    left, right, last = list(items), list[Item](), items[-1].roll
    for at, item in enumerate(items):
        marks = (mark for mark in _NUMBER_WITHIN.finditer(item.text) if is_next(last, mark[1]))
        if not (mark := next(marks, None)):
            break
        before, after = item.text[: mark.start()].strip(), item.text[mark.end() :]
        if before[:1].isupper() and after[0].islower():  # As in `Gain 4 gold`.
            break
        left[at], last = replace(item, text=before), mark[1]
        right.append(Item(item.line, last, after))
    return [left, right] if len(right) >= max(2, len(items) - 2) else []


def item_for_each_row(block: List, context: Context) -> list[Candidate]:
    is_enough = len(block.items) > 1 or (block.items[0].roll and find_dice(context.title))
    return [_candidate(block.items, context)] if is_enough else []


def _candidate(items: Sequence[Item], context: Context) -> Candidate:
    rows = [
        DraftRow([context.page.clean(text)], roll, item.line)
        for item, (roll, text) in zip(items, _rolls_and_texts(items), strict=True)
    ]
    return Candidate(layout="list", rows=rows, line=items[0].line, context=context)


def _rolls_and_texts(items: Sequence[Item]) -> list[tuple[str, str]]:
    if inner := _numbers_after_the_marks(items):
        return inner
    if _are_dashed(items):
        parts = [(item.roll.partition(" - "), item.text) for item in items]
        return [(number, f"{amount} {text}".strip()) for (number, _, amount), text in parts]
    return [(item.roll, item.text) for item in items]


def _numbers_after_the_marks(items: Sequence[Item]) -> list[tuple[str, str]]:
    """The ranges of `- 1-2: Sun`, if every bullet has one and they count up."""
    pairs = []
    for item in items:
        if item.roll or not (found := numbered(item.text)):
            return []
        pairs.append(found)
    ranges = all_ranges(roll for roll, _ in pairs)
    return pairs if ranges == sorted(set(ranges)) and fit_some_die(ranges) else []


def _are_dashed(items: Sequence[Item]) -> bool:
    """Whether a dash follows each row's number. Between rows 1 and 3, `2 - 5 wolves` is row 2."""
    counts = all(item.roll.partition(" - ")[0] == str(n) for n, item in enumerate(items, 1))
    return counts and any(" - " in item.roll for item in items[:-1])
