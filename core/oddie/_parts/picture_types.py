"""Tells a picture's type from its first bytes. Nothing is decoded."""

import re

from oddie._patterns import lazy_pattern

_SIGNATURES = {
    "png": lazy_pattern(rb"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR.{17}", re.DOTALL),
    "jpg": lazy_pattern(rb"\xff\xd8\xff[\xc0-\xfe].{16}", re.DOTALL),
    "webp": lazy_pattern(rb"RIFF.{4}WEBPVP8[ LX].{9}", re.DOTALL),
    "gif": lazy_pattern(rb"GIF8[79]a.{20}", re.DOTALL),
}


def picture_suffix(data: bytes) -> str | None:
    return next((suffix for suffix, start in _SIGNATURES.items() if start.match(data)), None)
