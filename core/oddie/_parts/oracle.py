"""The yes/no oracle's d100, for any command that asks how likely something is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oddie._declarations.arguments import Choice, Options
from oddie._declarations.view import View
from oddie._errors import Refusal
from oddie._language.matching import matches, nearest, some_of
from oddie._language.words import Word, whole_number
from oddie._messages.wording import clipped
from oddie._tables import oracle

_LONGEST_IN_WORDS = 8
_SHORTEST_TYPO = 5
_DASHES = ("-", "–", "—", ":", ",")
_PUNCTUATION = ",:;.)]，："


def _thresholds(view: View[Any]) -> dict[str, int]:
    rows = view.table(oracle.LIKELIHOODS.id).rows
    numbers = {row.cells[0]: whole_number(row.cells[-1].rstrip("% ")) for row in rows}
    return {name: n for name, n in numbers.items() if n is not None and 0 <= n <= 100}


def _likelihoods(view: View[Any]) -> dict[str, str]:
    return {name: f"yes {top} times in 100" for name, top in _thresholds(view).items()}


@dataclass(eq=False, repr=False)
class Likelihood(Choice):
    """An argument: `likely`, `remote` and so on, or the words that have replaced them.

    It also reads `very likely`, `50/50` and `85%`. Its value is one of the game's names where one
    fits, and otherwise a percentage; `yes_up_to` takes either.
    """

    name: str = "likelihood"
    """The handler's keyword argument."""
    options: Options = _likelihoods
    """The game's likelihoods."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        if self.options is _likelihoods and (found := leading_likelihood(words, view)):
            return found
        return super().read(words, view, exactly)


def leading_likelihood(words: Sequence[Word], view: View[Any]) -> tuple[str, int] | None:
    """The likelihood that some words start with, and how many of them it takes."""
    from oddie._language.likelihoods import likelihood_in, opens_a_question

    names = _thresholds(view)
    for size in range(min(len(words), _LONGEST_IN_WORDS), 0, -1):
        typed = " ".join(word.typed for word in words[:size])
        phrase, after = typed.lstrip("([").rstrip(_PUNCTUATION + " "), words[size : size + 1]
        following = after[0].typed if after else ""
        if typed.startswith(("(", "[")) and not typed.rstrip(",:").endswith((")", "]")):
            continue
        taken = size + (following in _DASHES)
        if own := matches(phrase, names, exactly=True):
            return own[0], taken
        is_set_off = phrase != typed or taken > size or not after or opens_a_question(following)
        name = likelihood_in(phrase.lower(), is_set_off=is_set_off)
        if name and not (phrase.endswith("%") and following == "of"):  # "50% of them asleep?"
            is_known = name in names or name not in oracle.THRESHOLDS
            return (name if is_known else f"{oracle.THRESHOLDS[name]}%"), taken
    return (words[0].typed, 1) if _is_a_mistyped_likelihood(words, names) else None


def _is_a_mistyped_likelihood(words: Sequence[Word], names: dict[str, int]) -> bool:
    """As in `unlikly Is it dark?`, `85 Is it dark?` or `likely,is it?`. `yes_up_to` refuses it."""
    from oddie._language.likelihoods import opens_a_question

    first = words[0].typed.lower()
    start, comma, _ = first.replace(":", ",").partition(",")
    if comma and (start in names or start.endswith("%")):
        return True
    if len(words) < 2 or not (opens_a_question(words[1].typed) and words[1].typed[0].isupper()):
        return False
    return first.isdecimal() or (len(first) >= _SHORTEST_TYPO and bool(nearest(first, names)))


def yes_up_to(view: View[Any], likelihood: str | None, otherwise: int = oracle.EVEN) -> int:
    """The highest face of a d100 that means yes, at a likelihood or with none."""
    if not likelihood:
        return otherwise
    names = _thresholds(view)
    if likelihood in names:
        return names[likelihood]
    percent = whole_number(likelihood[:-1]) if likelihood.endswith("%") else None
    if percent is None or not 0 <= percent <= 100:
        raise Refusal(
            f"“{clipped(likelihood)}” is no likelihood. Give a whole percentage from 0% to 100%, "
            f"or one of these, and then a space: {some_of(names)}."
        )
    return percent


def oracle_answer(face: int, threshold: int) -> str:
    """What a d100 means: `yes, and`, `yes`, `yes, but`, `no, but`, `no` or `no, and`."""
    return oracle.ANSWERS[oracle.answer(face, threshold)]
