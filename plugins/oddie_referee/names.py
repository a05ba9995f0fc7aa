"""Foes' numbered names, and lists of names such as `Ada, Goblin, Bo`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from oddie import Refusal, fold, matches, resolve, unquoted, words

_NUMBERED = r"(?<= )[1-9][0-9]{0,8}\Z"
_MOST_WORDS = 8


def kind_of(name: str) -> str:
    """`Goblin`, of `Goblin 2`."""
    number = re.search(_NUMBERED, name)
    return name[: number.start()].rstrip() if number else name


def numbered(name: str, how_many: int, taken: Iterable[str]) -> list[str]:
    """Names for new foes. They go on from the highest number of their kind that is taken."""
    names, kind = list(taken), kind_of(name)
    kin = [each for each in names if fold(kind_of(each)) == fold(kind)]
    is_free = not matches(name, names, exactly=True)
    if how_many == 1 and is_free and (name != kind or not kin):
        return [name]
    highest = max((int(each[len(kind_of(each)) :] or 1) for each in kin), default=0)
    kind = kind_of(kin[0]) if kin else kind
    return [f"{kind} {number}" for number in islice(count(highest + 1), how_many)]


def named(text: str, names: Sequence[str], noun: str) -> list[str]:
    """Those whom a list means, in its order. A kind, such as `Goblin`, means all of that kind."""
    found = [name for piece in text.split(",") for name in _in_piece(piece, names, noun)]
    if not found:
        resolve("", names, noun)
        raise Refusal(f"Say which {noun}.")
    return list(dict.fromkeys(found))


def _in_piece(piece: str, names: Sequence[str], noun: str) -> Iterator[str]:
    typed = [unquoted(word.typed) for word in words(piece)]
    while typed:
        for size in range(min(len(typed), _MOST_WORDS), 0, -1):
            if found := _meant(" ".join(typed[:size]), names):
                break
        else:
            found, size = [resolve(" ".join(typed), names, noun)], len(typed)
        yield from found
        del typed[:size]


def _meant(typed: str, names: Sequence[str]) -> list[str]:
    if exact := matches(typed, names, exactly=True):
        return exact
    found = [] if typed.isdecimal() else matches(typed, names)
    if not found and typed.lower().endswith("s"):
        found = [each for each in names if fold(kind_of(each)) == fold(typed[:-1])]
    return found if len({fold(kind_of(each)) for each in found}) == 1 else []
