"""The file formats that `import` reads. Each is loaded only when a file is offered to it."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from oddie import Document, Draft, Importer, hookimpl

# Tried in this order: the easiest to recognise comes first, and `text` accepts anything.
_FORMATS = ("foundry", "datasworn", "tracery", "lists", "toml", "markdown", "csv", "text")

ODDIE_BUILT_IN = True


def _read(format: str, document: Document) -> Iterable[Draft] | None:
    drafts: Iterable[Draft] | None = import_module(f"{__name__}.{format}").read(document)
    return drafts


@hookimpl
def oddie_importers() -> Iterable[Importer]:
    return [
        Importer(format, partial(_read, format), order=10 * number)
        for number, format in enumerate(_FORMATS, 1)
    ]
