"""Fits a file's values to its shape. Whatever does not fit is reported and left out."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct, structs

from oddie import clipped, listed
from oddie_game_files import limits
from oddie_game_files.file.mistakes import Mistakes, guess
from oddie_game_files.file.positions import Path
from oddie_game_files.file.shape import About, GameFile

_UNFIT = object()
_CALLED: dict[object, str] = {
    bool: "true or false",
    int: "a whole number",
    str: 'a text in "quotes"',
    list: "a list in [brackets]",
    dict: "keys of its own, in { braces } or under a [heading]",
}
_OTHER_WORDS = {
    "description": "summary",
    "help": "summary",
    "author": "credit",
    "dice": "roll",
    "results": "outcomes",
    "options": "choose",
    "choices": "choose",
    "choose": "choices",
    "stats": "sheet",
    "character": "sheet",
    "type": "kind",
    "default": "start",
    "minimum": "min",
    "maximum": "max",
    "if": "when",
    "condition": "when",
    "arguments": "args",
    "requires": "needs",
    "cost": "before",
    "name": "title",
    "title": "label",
}
"""What people write, and the key that they may mean."""
_WAYS = {
    "moves": "Give each move a heading of its own, in single brackets: [moves.NAME].",
    "rolls": "Give each roll a heading of its own, in single brackets: [rolls.NAME].",
    "tables": "Give each table a heading of its own, in single brackets: [tables.NAME].",
    "outcomes": 'Give each a line, as in outcomes."7-9" = { name = "close", text = "…" }.',
    "args": 'Give each a line, as in args.manner = ["politely", "boldly"].',
    "needs": 'Give each a line, as in needs."luck > 0" = "You are out of luck."',
    "sheet": "Write [sheet], in single brackets, and under it lines such as grit = 2.",
}
"""How to write what is often written as a list."""


def fitted(values: dict[str, Any], mistakes: Mistakes) -> GameFile:
    return msgspec.convert(_fit(values, GameFile, (), mistakes), GameFile)


@cache
def _keys(section: type[Struct]) -> Mapping[str, Any]:
    return {each.encode_name: each.type for each in structs.fields(section)}


@cache
def _forms(wanted: Any) -> Mapping[object, Any]:
    """Each type that `wanted` allows, under the type of TOML value that it is for."""
    is_union = get_origin(wanted) in (Union, UnionType)
    forms: dict[object, Any] = {}
    for each in get_args(wanted) if is_union else (wanted,):
        origin = get_origin(each) or each
        if origin is Literal:
            forms[str] = each
        elif origin is not NoneType:
            forms[dict if issubclass(origin, Struct) else origin] = each
    return forms


def _fit(value: object, wanted: Any, path: Path, mistakes: Mistakes) -> object:
    if wanted is Any:
        return value
    forms = _forms(wanted)
    form = forms.get(type(value))
    if form is None or (get_origin(form) is Literal and value not in get_args(form)):
        mistakes.add(path, _wrong_type(value, forms, path))
        return _UNFIT
    if isinstance(value, list):
        items = (_fit(e, get_args(form)[0], (*path, i), mistakes) for i, e in enumerate(value))
        return [each for each in items if each is not _UNFIT]
    if isinstance(value, dict):
        pairs = (_fit_key(e, form, (*path, key), mistakes) for key, e in value.items())
        return {key: each for key, each in pairs if each is not _UNFIT}
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        mistakes.add(path, f"that number is too large. The most is {limits.NUMBER:,}.")
        return _UNFIT
    if isinstance(value, str) and len(value) > limits.TEXT_CHARACTERS:
        mistakes.add(path, f"that text is over {limits.TEXT_CHARACTERS:,} characters. Shorten it.")
        return _UNFIT
    return value


def _fit_key(value: object, form: Any, path: Path, mistakes: Mistakes) -> tuple[str, object]:
    key = str(path[-1])
    if get_origin(form) is dict:
        return key, _fit(value, get_args(form)[1], path, mistakes)
    keys = _keys(form)
    if key.lower() in keys:  # It is read all the same, so that no other line gets the blame.
        if key not in keys:
            mistakes.add(path, f"“{key}” has a capital letter. Write {key.lower()}.")
        return key.lower(), _fit(value, keys[key.lower()], path, mistakes)
    meant = _OTHER_WORDS.get(key.lower(), "")
    fix = guess(meant if meant in keys else key, keys) or f"Use {listed(keys, 'or')}."
    if len(path) == 1 and key in _keys(About):
        mistakes.add(path, f"“{key}” is under no heading. Put the line [game] above it.")
    elif len(path) == 1:
        mistakes.add(path, f"a game file has no heading [{clipped(key)}]. {fix}")
    else:
        mistakes.add(path, f"{_dotted(path[:-1])} takes no key “{clipped(key)}”. {fix}")
    return key, _UNFIT


def _wrong_type(value: object, forms: Mapping[object, Any], path: Path) -> str:
    if get_origin(forms.get(str)) is Literal:
        wanted = listed((f'"{each}"' for each in get_args(forms[str])), "or")
    elif value is False and len(path) == 2 and dict in forms:
        return f"there is no {_dotted(path)} to remove. Check its name, or delete this line."
    elif isinstance(value, list) and (way := _way_to_write(path)):
        return f"{_dotted(path)} cannot be a list. {way}"
    else:
        wanted = ", or ".join(_CALLED[each] for each in forms)
    what = f"each entry of {_dotted(path)}" if isinstance(path[-1], int) else _dotted(path)
    return f"{what} must be {wanted}."


def _way_to_write(path: Path) -> str | None:
    return _WAYS.get(str(path[-1])) or (
        _WAYS.get(str(path[0])) if len(path) == 2 and path[0] != "sheet" else None
    )


def _dotted(path: Path) -> str:
    return ".".join(clipped(each, 30) for each in path if isinstance(each, str))
