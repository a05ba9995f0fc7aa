"""Titles as books print them."""

import re

from oddie._tables.guessing import DIE_IN_TEXT

_DIE = DIE_IN_TEXT.pattern
_TRIMMINGS = re.compile(
    rf"^table\s*(?:[0-9.]+\s*)?[-–—:.]\s*|\s*[(\[](?:roll )?(?:an? )?{_DIE}[)\]]"
    rf"|^(?:roll )?(?:an? )?{_DIE}[\s:.–—-]*"
    rf"|[\s:,–—-]+(?:roll )?(?:an? )?{_DIE}$|\s*\{{[#:][^{{}}]*\}}$",
    re.I,
)
_LONGEST_CAPTION = 80
COLUMN_NAMES = (
    "result",
    "results",
    "name",
    "names",
    "text",
    "entry",
    "item",
    "value",
    "description",
)


def bare_title(text: str) -> str:
    """`Table: 1d20 Omens (d20):` as `Omens`."""
    title = _TRIMMINGS.sub("", " ".join(text.split())[:300].strip(" :")).strip(" :#")
    return title.capitalize() if title.isupper() and len(title) > 3 else title


def is_caption(text: str) -> bool:
    """Whether a line of prose is short and bare enough to be the name of what follows."""
    is_sentence = text.endswith((".", "!", ",", ";")) and not text.endswith("...")
    return len(text) <= _LONGEST_CAPTION and len(text.split()) <= 10 and not is_sentence
