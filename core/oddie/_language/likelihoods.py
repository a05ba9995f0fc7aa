"""The ways in which people say how likely something is."""

from oddie._patterns import lazy_pattern

_STRONGLY = ("very", "highly", "extremely", "really", "most", "super", "very very")
_NEARLY = ("almost", "nearly", "near", "virtually", "practically", "all but")
_FULLY = ("very", "absolutely", "totally", "completely", "dead")
_MILDLY = ("fairly", "quite", "pretty", "rather", "somewhat", "slightly")


def _each(adverbs: tuple[str, ...], *words: str) -> list[str]:
    return [f"{adverb} {word}" for adverb in adverbs for word in words]


_PLAINLY = {
    "certain": [
        *_each(_STRONGLY, "likely", "probable"),
        *_each((*_NEARLY, *_FULLY), "certain", "sure"),
    ],
    "likely": [*_each(_MILDLY, "likely", "probable", "certain"), "good chance", "high chance"],
    "even": ["fifty fifty", "even odds", "even chance", "50 50"],
    "unlikely": [*_each(_MILDLY, "unlikely"), "not likely", "not very likely", "low chance"],
    "remote": [
        *_each(_STRONGLY, "unlikely", "improbable"),
        *_each(("small", "slim", "slight", "tiny", "remote", "very small"), "chance"),
    ],
}
_PERHAPS = {
    "certain": ["sure", "sure thing", "has to be", "certainly", "almost certainly", "definitely"],
    "likely": ["probable", "probably"],
    "even": ["maybe", "unsure", "unknown", "possible", "toss up", "evens"],
    "unlikely": ["improbable", "doubtful", "probably not"],
    "remote": ["impossible", "no way", "long shot", *_each(_NEARLY, "impossible")],
}
"""These also start questions, as in “No way out?”."""

_PERCENT = lazy_pattern(
    r"(-?[0-9]{0,9}[.,]?[0-9]{1,9}) ?(?:[%％]|per ?cent)(?: (?:chance|likely))?"
)
_SHARES = lazy_pattern(r"([0-9]{1,3})(?: ?[-–/:] ?|( in |-in-))([0-9]{1,3})(?: chance)?")
_OPENERS = frozenset(
    [
        "is",
        "are",
        "am",
        "was",
        "were",
        "do",
        "does",
        "did",
        "has",
        "have",
        "had",
        "can",
        "could",
        "will",
        "would",
        "shall",
        "should",
        "may",
        "might",
        "must",
        "isn't",
        "aren't",
        "doesn't",
        "don't",
        "didn't",
    ]
)


def likelihood_in(phrase: str, *, is_set_off: bool) -> str | None:
    """One of the oracle's five names or a percentage, for a phrase in lower case that means one.

    A phrase that might only be the start of a question counts if it `is_set_off` from what follows.
    """
    if percent := _PERCENT.fullmatch(phrase):
        return f"{percent[1]}%"
    words = phrase.replace("-", " ")
    for spellings in (_PLAINLY, _PERHAPS) if is_set_off else (_PLAINLY,):
        if name := next((name for name in spellings if words in spellings[name]), None):
            return name
    if shares := _SHARES.fullmatch(phrase):
        first, second = int(shares[1]), int(shares[3])
        if first + second == 100 and not shares[2]:
            return "even" if first == second else f"{first}%"
        if is_set_off and first <= second and second and (shares[2] or "/" in phrase):
            return f"{round(100 * first / second)}%"
    return None


def opens_a_question(word: str) -> bool:
    return word.lower().replace("’", "'").lstrip('"“') in _OPENERS
