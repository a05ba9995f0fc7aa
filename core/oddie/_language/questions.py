"""Tells an open question from one that takes a yes or a no, and what it asks for."""

from collections.abc import Sequence
from itertools import dropwhile

from oddie._language.likelihoods import opens_a_question
from oddie._patterns import lazy_pattern


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_LEAD_INS = _set("and but so then now or also ok okay well hm hmm oh wait just exactly oracle")
_PREPOSITIONS = _set("to for with from by in at on of since until about after before behind under")
_CONDITIONS = _set("if when once as while given inside outside meanwhile") | _PREPOSITIONS
_SUBJECTS = _set("i you he she it we they the my our his her their this that")
_EMPHASIS = _set("exactly else then now next to from on in again precisely")
_ASKS_FOR = {
    **dict.fromkeys(("who", "whom", "whose"), "who"),
    **{word: word for word in ("where", "when", "why", "how", "what", "which")},
}
_AMOUNTS = _set(
    "much many long far big large old deep high often soon bad badly close strong dangerous "
    "likely well hard fast heavy expensive"
)
_MOODS = _set("feel feels feeling react reacts respond responds seem seems mood attitude reaction")
_NAMES = _set("name named called")
_PEOPLE = _set("he she they his her their man woman")
_AIMS = _set("want wants motive goal")
_WORDS_IN_HOW_IS_IT = 3
_NOUNS = {
    "who": _set("person man woman stranger suspect"),
    "where": _set("place room building location"),
    "why": _set("reason"),
    "when": _set("time day hour"),
}
_THINGS = _set("find finds found see carry carrying hold holds holding inside hidden hiding")
_THINGS |= _set("in under behind object item thing clue missing stolen steal left")
_SENTENCE_ENDS = lazy_pattern(r"[.!?？…]\s")
_CLAUSE_ENDS = lazy_pattern(r"[,;:—–()]| - ")
_WORD = lazy_pattern(r"[\w']+")


def asked_for(question: str) -> str | None:
    """None if a yes or a no would do. Otherwise its kind, such as `who`; or empty if it has none.

    Only the last sentence counts. In it, the first clause that asks anything decides, unless a
    later one asks for a yes or a no.
    """
    sentences = _SENTENCE_ENDS.split(question.lower().replace("’", "'").rstrip(".!?？… "))
    clauses = [
        words
        for clause in _CLAUSE_ENDS.split(sentences[-1])
        if (words := list(dropwhile(_LEAD_INS.__contains__, _WORD.findall(clause))))
    ]
    if any(opens_a_question(words[0]) and words[1:3] != ["you", "think"] for words in clauses):
        return None
    for index, words in enumerate(clauses):
        # In “It was Tom, who lied?”, the second clause only describes.
        describes = index and words[0] in ("who", "which") and clauses[0][0] not in _CONDITIONS
        if not describes and (kind := _kind(words)) is not None:
            return kind
    return None


def _kind(words: Sequence[str]) -> str | None:
    first, *rest = words[1:] if words[0] in _PREPOSITIONS and words[1:] else words
    word, shortened, _ = first.partition("'")
    kind, second = _ASKS_FOR.get(word), rest[0] if rest else ""
    if second in ("the", "on") and rest[1:2] in (["hell"], ["devil"], ["heck"], ["earth"]):
        second = "exactly"
    if kind is None or (kind in ("what", "how") and second in ("if", "about")):
        return None
    if not shortened and _only_sets_the_scene(kind, second):
        return None
    if kind in ("what", "which", "how"):
        return _narrowed(kind, rest)
    return kind


def _only_sets_the_scene(kind: str, second: str) -> bool:
    """As in “When I knock…” or “What he said…”."""
    if kind in ("when", "where"):
        return bool(second) and not (opens_a_question(second) or second in _EMPHASIS)
    return kind in ("what", "how", "why") and second in _SUBJECTS


def _narrowed(kind: str, rest: Sequence[str]) -> str:
    second = rest[0] if rest else ""
    if _MOODS.intersection(rest):
        return "mood"
    if second in ("kind", "sort") or (kind == "what" and rest[-1:] == ["like"]):
        return "look"
    return _how(second, rest) if kind == "how" else _what(second, rest)


def _how(second: str, rest: Sequence[str]) -> str:
    if second == "come":
        return "why"
    if second in _AMOUNTS:
        return "how much"
    is_short = second in ("is", "are") and len(rest) <= _WORDS_IN_HOW_IS_IT
    return "look" if is_short or rest[-1:] in (["look"], ["dressed"]) else "how"


def _what(second: str, rest: Sequence[str]) -> str:
    if _NAMES.intersection(rest):
        return "name" if _PEOPLE.intersection(rest) else "title"
    if _AIMS.intersection(rest[-3:]):
        return "aim"
    if list(rest[:2]) in (["of", "them"], ["of", "us"]):
        return "who"
    if kind := next((kind for kind, nouns in _NOUNS.items() if second in nouns), None):
        return kind
    is_an_event = any(word.startswith("happen") or word == "doing" for word in rest)
    return "what" if _THINGS.intersection(rest) and not is_an_event else ""
