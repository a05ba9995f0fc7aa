"""The `[[…]]` in a cell: dice to roll, another table to roll on, or a choice of words."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from oddie._dice.parser import looks_like_dice
from oddie._patterns import lazy_pattern
from oddie._tables.table import Table

REFERENCE = lazy_pattern(r"\[\[([^\[\]]+)\]\]")


def _plural(text: str) -> str:
    if re.search("[^aeiou]y$", text):
        return f"{text[:-1]}ies"
    return text + ("es" if text.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _first_plural(text: str) -> str:
    noun, space, rest = text.partition(" ")
    return f"{_plural(noun)}{space}{rest}"


def _past(text: str) -> str:
    verb, space, rest = text.partition(" ")
    stem = re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e")
    return f"{stem}ed{space}{rest}"


FILTERS: dict[str, Callable[[str], str]] = {
    "capitalize": lambda text: text[:1].upper() + text[1:],
    "title": lambda text: re.sub(r"(?<!\S)\w", lambda letter: letter[0].upper(), text),
    "lower": str.lower,
    "upper": str.upper,
    "a": lambda text: f"{'an' if text[:1].lower() in 'aeiou' else 'a'} {text}",
    "s": _plural,
    "first-s": _first_plural,
    "ed": _past,
    "hide": lambda _: "",
}
_FLAGS = ("named", "new", "then", "maybe", "each", "drop")
_OPTIONS = {
    "or": "label",
    "keep": "keep",
    "recall": "recall",
    "column": "column",
    "if": "condition",
}


class Reference(Struct, frozen=True):
    """`[[2d6]]`, or `[[table]]`, `[[table.column]]`, `[[table|filter|filter]]`, or `[[|a|b]]`."""

    dice: str = ""
    table: str = ""
    column: str | None = None
    filters: tuple[str, ...] = ()
    label: str = ""
    """`|or Label`: what to say if there is no such table."""
    named: bool = False
    """Gives `Label (result)`, for a table that is mentioned in a sentence."""
    new: bool = False
    """Avoids the rows that this result has already had."""
    keep: str = ""
    """`|keep hero` remembers the text, for a later `|recall hero` to give instead of rolling."""
    recall: str = ""
    condition: str = ""
    """`|if hero=Ann` says nothing unless that is the text kept under that name."""
    each: bool = False
    """With `keep`: remembers every row, and each `recall` picks among them."""
    drop: bool = False
    """With `recall`: forgets the last text kept under that name, and says nothing."""
    then: bool = False
    """A further roll, which follows the row's own text and is not printed with it."""
    maybe: bool = False
    """A link that may be to something else. If it names no table, `import` leaves its label."""
    choices: tuple[str, ...] = ()
    """`[[|a|b]]` picks one of these. They keep their spaces, so `[[| ]]` is a space."""


def read_reference(inside: str, is_table: Callable[[str], bool]) -> Reference:
    """Parses the text between `[[` and `]]`. A table's id wins over dice of the same spelling."""
    if inside.startswith("|"):
        return Reference(choices=tuple(inside.split("|")[1:]))
    target, *extras = (part.strip() for part in inside.split("|"))
    table, dot, column = target.partition(".")
    if looks_like_dice(target) and not extras and not is_table(table):
        return Reference(dice=target)
    filters, options = [], {}
    for extra in extras:
        word, _, value = extra.partition(" ")
        if value and word in _OPTIONS:
            options[_OPTIONS[word]] = value
        elif extra not in _FLAGS:
            filters.append(extra)
    return Reference(
        table=table,
        column=options.pop("column", column if dot else None),
        filters=tuple(filters),
        named="named" in extras,
        new="new" in extras,
        each="each" in extras,
        drop="drop" in extras,
        then="then" in extras,
        maybe="maybe" in extras,
        choices=(),
        **options,
    )


def joiner_before(found: re.Match[str]) -> str:
    """What goes between a row's text and a further roll: `Roll twice: this; that`."""
    last = found.string[found.start() - 1 : found.start()]
    if not last.strip():
        return ""
    return "; " if last == "]" else " " if last in ".!?:…" else ": "


def references_in(table: Table) -> Iterator[tuple[int, str]]:
    """The text inside each `[[…]]` of the table, after the index of its row."""
    for index, row in enumerate(table.rows):
        if "[[" in (text := "\n".join(row.cells)):
            yield from ((index, inside) for inside in REFERENCE.findall(text))


def reachable(
    ids: Iterable[str], find: Callable[[str, str | None], Table | None]
) -> dict[str, Table]:
    """These tables and all that they refer to. `find` takes an id, and that which refers to it."""
    waiting: list[tuple[str, str | None]] = [(id, None) for id in ids]
    found: dict[str, Table] = {}
    while waiting:
        id, by = waiting.pop()
        if id and id not in found and (table := find(id, by)):
            found[id] = table
            insides = {inside for _, inside in references_in(table)}
            waiting += [(read_reference(inside, lambda _: True).table, id) for inside in insides]
    return found


def unrolled(cell: str) -> str:
    """A cell as a book would print it, with nothing rolled."""

    def name(found: re.Match[str]) -> str:
        reference = read_reference(found[1], lambda _: False)
        if "hide" in reference.filters or reference.then or reference.drop:
            return ""
        if choices := reference.choices:
            return f"[{'/'.join(choices)}]" if len(choices) > 1 else choices[0]
        label = reference.label
        if reference.dice or (label and not label[0].islower()):
            return reference.dice or label
        # Without brackets, a lower-case name would read as a word of the sentence.
        return f"[{label or reference.table}]"

    return REFERENCE.sub(name, cell)
