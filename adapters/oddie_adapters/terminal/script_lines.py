"""Reads the lines of a script, however its editor saved it."""

import sys
from collections.abc import Iterator
from pathlib import Path

from oddie.formats import decode_text
from oddie_adapters.terminal.files import cannot_read


def script_lines(path: Path | None) -> Iterator[str]:
    """The commands of a file, or of standard input as they arrive."""
    lines = iter(sys.stdin or ()) if path is None else _text(path).splitlines()
    return (
        line
        for line in (each.lstrip("\ufeff").strip() for each in lines)
        if line and not line.startswith("#")
    )


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise cannot_read(str(path), error) from None
    return decode_text(data)
