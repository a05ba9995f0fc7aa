"""The file formats that `import` reads. Each is loaded only when a file is offered to it."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module

from oddie import Document, Draft, Importer, hookimpl

# From the format that is easiest to be sure of, to the one that any text can be.
_FORMATS = ("foundry", "datasworn", "tracery", "lists", "toml", "markdown", "csv", "text")


def _read(format: str, document: Document) -> Iterable[Draft] | None:
    drafts: Iterable[Draft] | None = import_module(f"{__name__}.{format}").read(document)
    return drafts


@hookimpl
def oddie_importers() -> Iterable[Importer]:
    return [
        Importer(format, partial(_read, format), order=10 * place)
        for place, format in enumerate(_FORMATS, 1)
    ]
