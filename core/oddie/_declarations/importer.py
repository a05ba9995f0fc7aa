"""A file format that `import` reads."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Importer:
    name: str
