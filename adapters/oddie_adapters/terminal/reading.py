"""Reads the lines of a script, however its editor saved it."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path

from oddie import Refusal
from oddie._engine.script import is_blank


def script_lines(path: Path | None) -> Iterator[str]:
    """The commands of a file, or of standard input as they arrive."""
    lines = iter(sys.stdin or ()) if path is None else _text(path).splitlines()
    return (
        line for line in (each.lstrip("\ufeff").strip() for each in lines) if not is_blank(line)
    )


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
