"""The JSON Schema of a game file, made from its shape."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from msgspec import json

from oddie_game_files.file import shape

_REMOVED = {"const": False, "description": "Removes this from the game that is extended."}


def schema() -> dict[str, Any]:
    made = json.schema(shape.GameFile)
    notes = _descriptions()
    for name, definition in made["$defs"].items():
        classes = [each.__name__ for each in getattr(shape, name).__mro__]
        fields = getattr(shape, name)
        keys = zip(fields.__struct_fields__, fields.__struct_encode_fields__, strict=True)
        for attribute, key in keys:
            written = definition["properties"][key]
            written.pop("default", None)
            written["description"] = next(
                notes[each, attribute] for each in classes if (each, attribute) in notes
            )
    _allow_removal(made["$defs"])
    top = made["$defs"].pop("GameFile") | {"required": ["game"]}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **top, "$defs": made["$defs"]}


def _allow_removal(part: object) -> None:
    if isinstance(part, dict):
        for each in part.values():
            _allow_removal(each)
        if isinstance(entry := part.get("additionalProperties"), dict):
            part["additionalProperties"] = {"anyOf": [entry, _REMOVED]}
    elif isinstance(part, list):
        for each in part:
            _allow_removal(each)


def _descriptions() -> dict[tuple[str, str], str]:
    """The docstring under each field, by its class and name. Python keeps none of those."""
    found = {}
    for each in ast.parse(inspect.getsource(shape)).body:
        for field, below in pairwise(each.body) if isinstance(each, ast.ClassDef) else ():
            match each, field, below:
                case (
                    ast.ClassDef(owner),
                    ast.AnnAssign(ast.Name(name)),
                    ast.Expr(ast.Constant(str(text))),
                ):
                    found[owner, name] = text
    return found
