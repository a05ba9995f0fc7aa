"""Text from bytes, however an editor or a spreadsheet saved them."""

import codecs
import re

from oddie._errors import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 20_000
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_FOREIGN_WORD = re.compile(rb"[\x80-\xff]{4}")


def decoded(data: bytes) -> tuple[str, str | None]:
    """The text, with bare newlines, and the name of its encoding if that had to be guessed."""
    guess = None
    try:
        text = data.decode(_unicode_form(data))
    except UnicodeDecodeError:
        guess = _legacy_encoding(data)
        text = data.decode(guess, "replace")
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if data.startswith(b"%PDF") or _is_binary(text[:_SAMPLE]):
        raise Refusal("It is not text. Save it as CSV, Markdown or plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), guess


def _is_binary(sample: str) -> bool:
    """A stray control code or two does not make it so."""
    return len(_BINARY.findall(sample)) > 2 + len(sample) / 100


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if abs(even - odd) > min(len(data), _SAMPLE) / 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _legacy_encoding(data: bytes) -> str:
    if (form := _unicode_form(data)) != "utf-8":
        return form
    sample = data[:_SAMPLE]
    if _FOREIGN_WORD.search(sample):  # On Western text, a detector is wrong more often than not.
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    return "windows-1252"
