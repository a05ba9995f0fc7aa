"""`lock`, `unlock` and `rename` after a noun, and the step that reveals the referee's prep.

A name may itself start with one of these words, as in `thread Lock the gate`. So each is a verb
only where what follows shows that it is meant as one.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from oddie import REFEREE, Aside, Refusal, Turn, fold, matches, nearest, unquoted, words
from oddie.parts import Access, Known
from oddie_solo.wording import names, new_name

K = TypeVar("K", bound=Known)

LOCKS = ("lock", "unlock")
_ARTICLES = ("the", "a", "an")
_MOST_WORDS = 40


def lock_or_rename(turn: Turn[Any], things: Sequence[K], text: str, word: str) -> K | None:
    """Does so, and gives the thing; or None if the text is only a name. `word` is the command."""
    verb, _, rest = text.strip().partition(" ")
    known = names(Access(turn).reachable(things))
    if verb.lower() not in (*LOCKS, "rename") or matches(text, known, exactly=True):
        return None
    advice = f"To add one whose name starts with “{verb}”, put the name in double quotes."
    if verb.lower() == "rename":
        return _rename(turn, things, verb, rest.strip(), word, advice)
    rest = unquoted(rest)
    resembles = not rest or matches(rest, known) or nearest(fold(rest), map(fold, known))
    if not (matches(rest, known, exactly=True) or (verb.islower() and turn.refereed and resembles)):
        return None
    thing = Access(turn).require(things, rest, word, advice)
    set_lock(turn, thing, verb.lower(), thing.name)
    return thing


def set_lock(turn: Turn[Any], thing: Known, verb: str, title: str) -> None:
    to = Access(turn).lock(thing, verb == "lock")
    if thing.locked:
        turn.tell(
            Aside(f"“{title}” is locked: only the referee can change it.", prompt=True), to=to
        )
    else:
        turn.tell(Aside(f"“{title}” is unlocked.", prompt=True), to=to)
    turn.data["locked"] = thing.locked


def _rename(
    turn: Turn[Any], things: Sequence[K], verb: str, text: str, word: str, advice: str
) -> K | None:
    access = Access(turn)
    known = names(access.reachable(things))
    splits = list(_splits(text))
    meant = [(old, new) for old, new in splits if matches(old, known, exactly=True)]
    if not verb.islower() and not meant:
        return None
    meant += [
        (old, new) for old, new in splits if fold(old) not in _ARTICLES and matches(old, known)
    ]
    if not splits:
        raise Refusal(f"Give the old name and then the new: `{word} rename OLD NEW`. {advice}")
    old, new = meant[0] if meant else (splits[-1][0], "")
    thing = access.require(things, old if meant else f"{old} …", word, advice)
    name = new_name(new, f"{word} rename OLD NEW")
    rivals = (each for each in things if each is not thing and each.known_to == thing.known_to)
    to = access.remove(thing)
    if matches(name, names(rivals), exactly=True):
        raise Refusal(f"There is already a “{name}”. Choose another name.")
    turn.tell(Aside(f"“{thing.name}” is now “{name}”.", prompt=True), to=to)
    access.rename(thing, name)
    return thing


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read `OLD NEW` or `OLD to NEW`, the likeliest first."""
    typed = words(text)
    ends = range(1, 2 if typed and typed[0].quoted else _MOST_WORDS)
    sizes = [size for size in reversed(ends) if size < len(typed)]
    joined = [size for size in sizes if typed[size].typed == "to" and size + 1 < len(typed)]
    for size in joined:
        yield unquoted(text[: typed[size].start]), text[typed[size].end :]
    for size in sizes:
        yield unquoted(text[: typed[size].start]), text[typed[size].start :]


def offer_to_reveal(turn: Turn[Any], thing: Known, line: str) -> None:
    """After making something. If that was prep, the referee is offered the line that reveals it."""
    if turn.behind_screen and thing.secret:
        turn.offer(line, to=REFEREE)
