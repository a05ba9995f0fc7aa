"""The ways in which home-made JSON and YAML hold the rows of one table.

Each shape is a function that gives `Found`, or None if the value has another shape.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from oddie.formats import format_range, read_ranges
from oddie_adapters.importers.structured import keys
from oddie_adapters.importers.structured.found import Found, unfolded
from oddie_adapters.importers.structured.keys import word
from oddie_adapters.importers.structured.tree import Node
from oddie_adapters.importers.weights import read_weight, whole_weights

_NUMBERED = re.compile(r"([0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?)[.:)]? ++(.+)", re.DOTALL)
_LETTER = re.compile(r"[^\W\d]|[^\x00-\x7f]")
_TAKEN_AS_WEIGHTS = "took its numbers for weights: 3 is three times as likely as 1"
_DIE_TOPS = (6, 8, 10, 12, 20, 100, 1000)


def rows_in(value: Any) -> Found | None:
    if isinstance(value, Node):
        return _under_ranges(value) or _with_numbers_beside(value) or _named_records(value)
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(each, list) and each for each in value):
        return unfolded(_tuples(value))
    if all(isinstance(each, Node) for each in value):
        return _single_pairs(value) or _entries_with_notes(value) or unfolded(_records(value))
    return _entries_with_notes(value) or _texts(value)


def has_words(value: Any) -> bool:
    if isinstance(value, str):
        return _LETTER.search(value) is not None
    inner = value.values() if isinstance(value, Node) else value if isinstance(value, list) else ()
    return any(map(has_words, inner))


def has_spans(rolls: Sequence[str]) -> bool:
    return any(low < high for roll in rolls for low, high in read_ranges(roll) or ())


def _under_ranges(node: Node) -> Found | None:
    """`{"1-3": "Mud", "4": "An eel"}`."""
    rolls = [key for key in node if word(key) not in keys.ABOUT_A_TABLE]
    if not _are_rolls(rolls) or not has_words([node[key] for key in rolls]):
        return None
    return _ranged([node[key] for key in rolls], rolls, node.line)


def _with_numbers_beside(node: Node) -> Found | None:
    """`{"Mud": "1-3"}`, `{"Mud": [1, 3]}`, and the weights of `{"Mud": 3}`."""
    names = [key for key in node if word(key) not in keys.ABOUT_A_TABLE]
    if len(names) < 2 or not all(map(has_words, names)):
        return None
    rolls = [_roll(node[name]) for name in names]
    if _are_rolls(rolls) and _are_ranges(rolls):
        return Found(names, rolls)
    weights = [read_weight(node[name]) for name in names]
    if None in weights or sum(word(name) in keys.MEASURES for name in names) > len(names) / 4:
        return None
    return _taken_as_weighted(names, weights, node.line)


def _taken_as_weighted(values: Sequence[Any], weights: list[Fraction | None], line: int) -> Found:
    whole = whole_weights([weight or 0 for weight in weights])
    return Found(values, weights=whole, warnings=[(line, _TAKEN_AS_WEIGHTS)], is_sure=False)


def _named_records(node: Node) -> Found | None:
    """`{"Mud": {"weight": 3}, "An eel": {"weight": 1}}`."""
    if len(node) < 2 or not all(isinstance(each, Node) for each in node.values()):
        return None
    records = []
    for name, record in node.items():
        has_text = any(word(key) in keys.NAMES + keys.RESULTS for key in record)
        records.append(record if has_text else Node({"name": name, **record}, record.line))
    found = _records(records)
    return found if found and found.is_sure else None


def _single_pairs(nodes: list[Node]) -> Found | None:
    """YAML's `- 1-3: Mud` and `- Mud: 3`."""
    merged = Node({key: value for node in nodes for key, value in node.items()}, nodes[0].line)
    if len(nodes) < 2 or len(merged) != len(nodes) or any(len(node) != 1 for node in nodes):
        return None
    return _under_ranges(merged) or _with_numbers_beside(merged)


def _entries_with_notes(values: list[Any]) -> Found | None:
    """YAML's `- An eel: It bites`. Longer lists under such names are tables themselves."""
    pairs = [each for each in values if isinstance(each, Node) and len(each) == 1]
    names = {name for pair in pairs for name in pair}
    are_fields = any(name.islower() and " " not in name for name in names)
    if are_fields or len(names) < max(4, 0.6 * len(values)):
        return None
    rows = []
    for each in values:
        name, note = next(iter(each.items())) if each and isinstance(each, Node) else (each, None)
        notes = note if isinstance(note, list) else [note or ""]
        if len(notes) > 2 or not all(isinstance(cell, str) for cell in (name, *notes)):
            return None
        rows.append([name, *notes])
    return Found(rows, is_sure=False)


def _texts(values: list[Any]) -> Found | None:
    """`["Mud", "An eel"]`, or `["1-3 Mud", "4 An eel"]`. A few entries may be more than text."""
    texts = [each for each in values if isinstance(each, str)]
    nodes = [each if isinstance(each, Node) else Node({"text": each}) for each in values]
    if len(texts) < len(values) and (weighted := _weighted_records(nodes, share=0)):
        return weighted
    if len(texts) < len(values) / 2:
        return None
    numbered = [found for text in texts if (found := _NUMBERED.fullmatch(text))]
    rolls = [found[1] for found in numbered]
    if len(numbered) == len(values) and _are_rolls(rolls) and _is_unbroken(rolls):
        return Found([found[2] for found in numbered], rolls)
    return Found([[each] for each in values], is_sure=False)


def _tuples(rows: list[list[Any]]) -> Found | None:
    """`[1, 3, "Mud"]`, `["1-3", "Mud"]`, `["Mud", 3]`, `[3, "Mud"]`, or cells alone."""
    if not has_words(rows) or min(map(len, rows)) < 2:
        return None
    bounds = [_roll(row[:2]) for row in rows]
    if min(map(len, rows)) > 2 and _are_rolls(bounds):
        return Found([row[2:] for row in rows], bounds)
    for at, rest in ((0, slice(1, None)), (-1, slice(-1))):
        cells, rolls = [row[rest] for row in rows], [_roll(row[at]) for row in rows]
        if _are_rolls(rolls) and (_are_ranges(rolls) or (at == 0 and _rises(rolls))):
            return _ranged(cells, rolls, 0)
        weights = [read_weight(row[at]) for row in rows]
        if None not in weights and all(len(row) == 2 for row in rows):
            return _taken_as_weighted(cells, weights, 0)
    is_a_grid = len({*map(len, rows)}) == 1 and all(isinstance(row[0], str) for row in rows)
    return Found(rows, is_sure=False) if is_a_grid else None


def _records(records: list[Node]) -> Found | None:
    """Mappings with a range, a weight, or only a text."""
    inside = [word(k) for k, v in records[0].items() if isinstance(v, Node | list) and v]
    if any(name in keys.COLLECTIONS and name not in keys.ROLLS for name in inside):
        return _ranged_records(records)  # Each is a table, unless it is a row with one inside.
    if found := _ranged_records(records) or _weighted_records(records, share=0.5):
        return found
    if any(word(key) in keys.OF_A_FILE for key in records[0]):
        return None
    is_text = keys.RESULTS + keys.NAMES + keys.DETAILS
    if all(any(word(key) in is_text for key in record) for record in records):
        return Found(records, is_sure=False)
    # In another language, the name is whatever comes first and tells them apart.
    first = next(iter(records[0]), "")
    names = {record.text(first) for record in records if has_words(record.text(first))}
    is_flat = all(isinstance(value, str) for value in [*records[0].values()][:2])
    if is_flat and len(names) >= max(3, 0.9 * len(records)) and word(first) not in keys.NOT_SHOWN:
        return Found([[record.get(first)] for record in records], is_sure=False)
    return None


def _ranged_records(records: list[Node]) -> Found | None:
    fields = {word(key): key for record in records for key in record}
    for low, high in keys.BOUNDS:
        if low in fields and high in fields:
            used = [fields[low], fields[high]]
            rolls = [_roll([record.get(key) for key in used]) for record in records]
            if _are_rolls(rolls, least=1):
                return Found(records, rolls, used=used)
    for name, key in list(fields.items())[: keys.MOST_FIELDS]:
        rolls = [_roll(record.get(key)) for record in records]
        is_for_rolls = name in keys.ROLLS or keys.is_die(name)
        if (
            name not in keys.NOT_ROLLS
            and _are_rolls(rolls)
            and (is_for_rolls or _are_ranges(rolls))
        ):
            found = _ranged(records, rolls, records[0].line)
            found.used, found.die = [key], name if keys.is_die(name) else ""
            return found
    return None


def _weighted_records(records: list[Node], share: float) -> Found | None:
    fields = {word(key): key for record in records for key in record}
    name = next((name for name in keys.WEIGHTS if name in fields), None)
    if not name or (name == "weight" and fields.keys() & keys.OF_EQUIPMENT):
        return None
    written = [record.get(fields[name]) for record in records]
    weights = [read_weight(each) for each in written]
    if sum(weight is not None for weight in weights) <= share * (len(records) - 1):
        return None
    rolls = [*map(_roll, written)]
    if name != "weight" and len(rolls) > 1 and _rises(rolls) and rolls[-1] == "100":
        return Found(records, _from_upper_ends(rolls), used=[fields[name]])
    whole = whole_weights([1 if weight is None else weight for weight in weights])
    warnings = [
        (record.line, f"a row has no number for its {name}, so it counts as 1")
        for record, weight in zip(records, weights, strict=True)
        if weight is None and share
    ]
    return Found(records, weights=whole, used=[fields[name]], warnings=warnings[:1])


def _ranged(values: Sequence[Any], rolls: Sequence[str], line: int) -> Found:
    """Numbers that leap to the top of a die, such as 20, 65 and 100, each end a range."""
    if _rises(rolls) and int(rolls[-1]) in _DIE_TOPS and len(rolls) <= int(rolls[-1]) / 2:
        doubt = (line, "took each row's number for the end of its range")
        return Found(values, _from_upper_ends(rolls), warnings=[doubt])
    return Found(values, rolls)


def _from_upper_ends(rolls: Sequence[str]) -> list[str]:
    ends = [0, *map(int, rolls)]
    return [format_range(min(last + 1, end), end) for last, end in pairwise(ends)]


def _roll(value: Any) -> str:
    """A range as text, from `"1-3"`, `[1, 3]`, `[1, 2, 3]` or `{"min": 1, "max": 3}`."""
    if isinstance(value, Node):
        fields = {word(key): inner for key, inner in value.items()}
        ends = ([fields[low], fields.get(high)] for low, high in keys.BOUNDS if low in fields)
        value = next(ends, None)
    if isinstance(value, list) and all(isinstance(each, str | None) for each in value):
        return (" to " if len(value) == 2 else ",").join(filter(None, value))
    return value if isinstance(value, str) else ""


def _are_rolls(rolls: Sequence[str], least: int = 2) -> bool:
    """Nearly all are ranges, that start where a die might and seldom overlap."""
    read = [ranges for roll in rolls if (ranges := read_ranges(roll))]
    if len(read) < max(least, 0.65 * len(rolls)):
        return False
    ranges = sorted(each for ranges in read for each in ranges)
    overlaps = sum(after[0] <= before[1] for before, after in pairwise(ranges))
    starts_low = ranges[0][0] <= 11 or ranges[0][0] == 111 or ranges[-1][1] == 100
    may_have_one = len(ranges) > 2 or ranges[0][0] != ranges[-1][0]
    return starts_low and overlaps <= max(int(may_have_one), len(ranges) / 4)


def _are_ranges(rolls: Sequence[str]) -> bool:
    """Whether some row takes several totals, and the rows follow on as a table's do."""
    return has_spans(rolls) and _is_unbroken(rolls)


def _is_unbroken(rolls: Sequence[str]) -> bool:
    ranges = sorted(each for roll in rolls for each in read_ranges(roll) or ())
    breaks = sum(after[0] != before[1] + 1 for before, after in pairwise(ranges))
    return breaks <= len(ranges) / 5


def _rises(rolls: Sequence[str]) -> bool:
    are_numbers = all(roll.isdecimal() and len(roll) < 8 for roll in rolls)
    return are_numbers and all(int(a) < int(b) for a, b in pairwise(rolls))
