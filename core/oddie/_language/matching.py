"""Finds what a person meant by a name, whatever its case, accents or hyphens."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from oddie._messages.wording import listed

_SEPARATORS = re.compile(r"[-_\s]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_NAMES_LISTED = 12


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, accents or hyphens. Two that fold alike are the same name."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return _SEPARATORS.sub(" ", bare.replace("’", "'").replace("‘", "'")).strip()


def matches(typed: str, names: Iterable[str], *, exactly: bool = False) -> list[str]:
    """The name equal to `typed`, or those that it begins, or those with a word that it begins."""
    wanted = fold(typed)
    folded = {name: fold(name) for name in names}
    same = [name for name, form in folded.items() if form == wanted]
    if same or exactly or not wanted:
        return [typed] if typed in same else same[:1]
    return [name for name, form in folded.items() if form.startswith(wanted)] or [
        name for name, form in folded.items() if f" {wanted}" in form
    ]


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """Names that `typed` may be a slip for."""
    from difflib import get_close_matches

    known = list(names)
    begun = [name for name in known if name.startswith(typed)] if len(typed) > 1 else []
    return list(dict.fromkeys(get_close_matches(typed[:40], known, cutoff=0.7) + begun))[:3]


def some_of(names: Iterable[str]) -> str:
    """`a, b or c`, cut short if there are many."""
    every = list(names)
    if len(every) <= _NAMES_LISTED:
        return listed(every, "or")
    return f"{', '.join(every[:_NAMES_LISTED])} or {len(every) - _NAMES_LISTED:,} more"
