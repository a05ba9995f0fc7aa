"""The one name resolver: finds what a person meant, whatever its case, accents or hyphens."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from oddie._errors import Refusal
from oddie._messages.wording import clipped, listed, normalized
from oddie._patterns import lazy_pattern

_ACCENTS = lazy_pattern("[\u0300-\u036f]")
_NAMES_LISTED = 12
_LONGEST_REMEMBERED = 200
"""Or the cache could fill the memory with whole command lines."""


class AmbiguousName(Refusal):
    """What was typed matches several names."""


def fold(name: str) -> str:
    """A name without its case, accents or hyphens. Two that fold alike are the same name."""
    return _remembered(name) if len(name) <= _LONGEST_REMEMBERED else _folded(name)


def fold_all(names: Iterable[str]) -> list[str]:
    """Folds more names than the cache could hold."""
    return [_folded(name) for name in names]


def _folded(name: str) -> str:
    bare = name.casefold()
    if not bare.isascii():
        bare = _ACCENTS.sub("", normalized("NFKD", bare))
        bare = bare.replace("’", "'").replace("‘", "'")
    return " ".join(bare.replace("-", " ").replace("_", " ").split())


_remembered = lru_cache(maxsize=4096)(_folded)


def matches(typed: str, names: Iterable[str], *, exactly: bool = False) -> list[str]:
    """The name equal to `typed`; else those that it begins; else those with a word that it begins.

    With `exactly`, only the first of these.
    """
    return matches_folded(typed, {name: fold(name) for name in names}, exactly=exactly)


def matches_folded(typed: str, folded: Mapping[str, str], *, exactly: bool = False) -> list[str]:
    """As `matches`, given each name with its folded form."""
    wanted = fold(typed)
    folded = {name: form for name, form in folded.items() if wanted in form}
    same = [name for name, form in folded.items() if form == wanted]
    if same or exactly or not wanted:
        return [typed] if typed in same else same[:1]
    return [name for name, form in folded.items() if form.startswith(wanted)] or [
        name for name, form in folded.items() if f" {wanted}" in form
    ]


def resolve(typed: str, names: Iterable[str], noun: str) -> str:
    """The one name that `typed` matches. Refuses if there are several or none, with the choices."""
    choices = list(names)
    if found := single(typed, matches(typed, choices)):
        return found
    raise unknown_name(typed, choices, noun)


def single(typed: str, found: Sequence[str]) -> str | None:
    """The only name that was found, if any. Refuses if there are several."""
    if len(found) > 1:
        raise AmbiguousName(f"“{clipped(typed)}” could be {some_of(found)}. Type more of it.")
    return found[0] if found else None


def unknown_name(typed: str, names: Sequence[str], noun: str, advice: str = "") -> Refusal:
    cause = f"There is no {noun} “{clipped(typed)}” here." if typed else f"Say which {noun}."
    choices = f"Choose {some_of(names)}." if names else ""
    fix = f"{choices} {advice}".strip() or "There is none to choose from yet."
    return Refusal(f"{cause} {fix}")


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """Names for which `typed` may be a typing mistake."""
    from difflib import get_close_matches

    known = list(names)
    begun = [name for name in known if name.startswith(typed)] if len(typed) > 1 else []
    return list(dict.fromkeys(get_close_matches(typed[:40], known, cutoff=0.7) + begun))[:3]


def some_of(names: Iterable[str], joiner: str = "or") -> str:
    """`a, b or c`, cut short if there are many."""
    every = list(names)
    if len(every) <= _NAMES_LISTED:
        return listed(every, joiner)
    return f"{', '.join(every[:_NAMES_LISTED])} {joiner} {len(every) - _NAMES_LISTED:,} more"
