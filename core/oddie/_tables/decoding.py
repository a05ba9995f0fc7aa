"""Text from bytes, however an editor or a spreadsheet saved them."""

import codecs
import re

from oddie._errors import Refusal
from oddie._patterns import lazy_pattern

# UTF-32's little-endian byte order mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_SIZE = 20_000
_CONTROL_CODE = lazy_pattern("[\x00-\x06\x0e-\x19]")
_NON_LATIN_WORD = lazy_pattern(rb"[\x80-\xff]{4}")
_DECLARED = lazy_pattern(
    rb"""<(?:meta|\?xml)\s[^<>]{0,200}?(?:charset|encoding)=["']?([\w-]++)""", re.I
)
_PDF = "It is a PDF, which is not text. Copy the table out of it, and paste that."
_NOT_TEXT = "It is not text. Save it as Markdown, plain text, CSV, HTML, xlsx or ods."


class NotText(Refusal):
    """The bytes are not text in any encoding."""


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text with its lines ending in line feeds, and its encoding if that was a guess."""
    if data.startswith((b"%PDF", b"PK\x03\x04")):
        raise NotText(_PDF if data.startswith(b"%PDF") else _NOT_TEXT)
    guess = None
    try:
        text = data.decode(_utf_encoding(data))
    except UnicodeDecodeError:
        if not (text := _as_declared(data)):
            guess = _legacy_encoding(data)
            text = data.decode(guess, "replace")
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if _is_binary(text[:_SAMPLE_SIZE]):
        raise NotText(_NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n"), guess


def _as_declared(data: bytes) -> str:
    """A web page in the encoding that it names; empty if it names none that fits."""
    if not (declared := _DECLARED.search(data, 0, _SAMPLE_SIZE)):
        return ""
    from charset_normalizer.utils import iana_name

    try:
        encoding = iana_name(declared[1].decode())
        # Browsers read Latin-1 as Windows-1252, and pages rely on that.
        encoding = "cp1252" if encoding in ("latin_1", "ascii") else encoding
        return "" if encoding.startswith("utf") else data.decode(encoding)
    except (LookupError, ValueError):
        return ""


def _is_binary(sample: str) -> bool:
    """Whether it has more control codes than a text file might have by accident."""
    return len(_CONTROL_CODE.findall(sample)) > 2 + len(sample) / 100


def _utf_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark has a zero in every other byte of Latin text.
    even, odd = data[0:_SAMPLE_SIZE:2].count(0), data[1:_SAMPLE_SIZE:2].count(0)
    if abs(even - odd) > min(len(data), _SAMPLE_SIZE) / 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    if (form := _utf_encoding(data)) != "utf-8":
        return form
    sample = data[:_SAMPLE_SIZE]
    # The detector is usually wrong about Western text, so it is asked only about other scripts.
    if _NON_LATIN_WORD.search(sample):
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    return "windows-1252"
