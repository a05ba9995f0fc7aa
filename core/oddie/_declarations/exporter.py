"""A format that `export` writes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Exporter:
    name: str
