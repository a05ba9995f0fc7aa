"""What `peek` lists for a state whose plugin does not say: whatever the table cannot see."""

from collections.abc import Iterator
from typing import Any

from oddie._messages.blocks import Aside
from oddie._parts.hidden import Secret, fields_of, records_in
from oddie._parts.known import Known


def hidden_from_the_table(whole: Any, shown: Any, path: str = "") -> Iterator[Aside]:
    """A line for each thing in `whole`, the referee's copy, that is not in the table's."""
    if whole == shown and not _has_a_secret_field(whole):
        return
    if isinstance(whole, Known) and whole.secret:
        yield from map(Aside, filter(None, [whole.peeked()]))
    elif fields_of(whole.__class__) and type(shown) is type(whole):
        name = getattr(whole, "name", None)
        for field in fields_of(whole.__class__):
            secret = field.marker(Secret)
            label = secret.label if secret and secret.label else field.name.replace("_", " ")
            inner = f"{name if isinstance(name, str) else path} {label}".strip()
            value, seen = getattr(whole, field.name), getattr(shown, field.name)
            # A secret that happens to equal its default is still one that the table does not know.
            unknown = secret and value and value == seen
            yield from hidden_from_the_table(value, None if unknown else seen, inner)
    elif isinstance(whole, dict) and isinstance(shown, dict):
        for key, each in whole.items():
            yield from hidden_from_the_table(each, shown.get(key), f"{path} {key}".strip())
    elif isinstance(whole, list | tuple) and isinstance(shown, list | tuple):
        yield from _missing_items(whole, shown, path)
    elif text := _written(whole):
        yield Aside(f"{path}: {text}")


def _missing_items(whole: Any, shown: Any, path: str) -> Iterator[Aside]:
    paired = len(whole) == len(shown)
    for index, each in enumerate(whole):
        if each in shown:
            yield from hidden_from_the_table(each, each, path)
        else:
            yield from hidden_from_the_table(each, shown[index] if paired else None, path)


def _has_a_secret_field(value: Any) -> bool:
    fields = ((each, field) for each in records_in(value) for field in fields_of(each.__class__))
    return any(field.marker(Secret) and getattr(each, field.name) for each, field in fields)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {text}" for key, each in value.items() if (text := _written(each)))
    if isinstance(value, list | tuple | set | frozenset):
        return "; ".join(filter(None, map(_written, value)))
    fields = fields_of(value.__class__)
    if fields and str(value) == repr(value):
        return _written({field.name: getattr(value, field.name) for field in fields})
    return "" if value is None else str(value)
