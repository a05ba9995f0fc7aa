"""The kinds of argument. Each knows how to read itself, complete itself and show its usage.

Their dataclasses generate only `__init__`, since each further method adds to every start-up.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from oddie import limits
from oddie._errors import Refusal
from oddie._language.matching import matches, some_of
from oddie._language.words import Word
from oddie._messages.wording import clipped

if TYPE_CHECKING:
    from oddie._engine.view import View

Options = Iterable[str] | Callable[["View[Any]"], Iterable[str]]
"""Names, or a function of the view that gives them. A mapping adds a summary to each."""

_LONGEST_NAME_IN_WORDS = 8
_LITTLE_WORDS = ("the", "to", "at")
"""Passed over before a name, as in `attack the guards`."""
_WHOLE_NUMBER = re.compile(r"[-+−]?[0-9]{1,12}")


@dataclass(eq=False, repr=False)
class Argument:
    """The handler receives the value as a keyword argument of this name."""

    name: str
    _: KW_ONLY
    optional: bool = False
    default: Any = None
    option: bool = False
    """Written `name=value`, anywhere in the line. Always optional."""

    floats: ClassVar[bool] = False
    """Whether it may stand between any two other arguments."""

    @property
    def required(self) -> bool:
        return not (self.optional or self.option or self.floats or self.default is not None)

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        """The value, and how many words it took. `wary`: they may belong to a later argument."""
        raise NotImplementedError

    def suggestions(self, view: "View[Any]") -> Mapping[str, str]:
        return {}

    def usage(self) -> str:
        return f"{self.name}=…" if self.option else self.name.upper()


def _summarised(options: Options, view: "View[Any]") -> Mapping[str, str]:
    found = options(view) if callable(options) else options
    return found if isinstance(found, Mapping) else dict.fromkeys(found, "")


@dataclass(eq=False, repr=False)
class Name(Argument):
    """One word or quoted phrase of the speaker's choosing."""

    suggest: Options = ()

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        text = " ".join(words[0].whole.split())
        if not 1 <= len(text) <= limits.NAME_CHARACTERS:
            raise Refusal(f"Give a {self.name} of 1 to {limits.NAME_CHARACTERS} characters.")
        return text, 1

    def suggestions(self, view: "View[Any]") -> Mapping[str, str]:
        return _summarised(self.suggest, view)


@dataclass(eq=False, repr=False)
class Text(Argument):
    """The rest of the line."""

    suggest: Options = ()
    _: KW_ONLY
    verbatim: bool = False
    """For a command that rolls nothing: a closing `rolled 6` is part of the text."""
    longest: int = limits.TEXT_CHARACTERS

    def checked(self, text: str) -> str:
        if len(text) > self.longest:
            raise Refusal(
                f"The {self.name} can be {self.longest:,} characters at most. Shorten it."
            )
        return text

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        return self.checked(words[0].text), 1

    def suggestions(self, view: "View[Any]") -> Mapping[str, str]:
        return _summarised(self.suggest, view)


@dataclass(eq=False, repr=False, kw_only=True)
class Line(Text):
    """Another whole command, which this one will run."""

    verbatim: bool = True
    longest: int = limits.LINE_CHARACTERS


@dataclass(eq=False, repr=False)
class Number(Argument):
    """A whole number from `low` to `high`."""

    low: int = 1
    high: int = 1_000_000

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        number = whole_number(words[0].whole)
        if number is None or not self.low <= number <= self.high:
            raise Refusal(
                f"For the {self.name}, give a whole number from {self.low:,} to {self.high:,}, "
                f"not “{clipped(words[0].whole)}”."
            )
        return number, 1


def whole_number(text: str) -> int | None:
    return int(text.replace("−", "-")) if _WHOLE_NUMBER.fullmatch(text) else None


@dataclass(eq=False, repr=False)
class Choice(Argument):
    """One of some names, matched by unique prefix. With `many`, a list of them."""

    options: Options = ()
    _: KW_ONLY
    many: bool = False

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        names = self.suggestions(view)
        found: list[str] = []
        for exactly in (True,) * (not words[0].quoted) if wary else (True, False):
            for size in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1):
                typed = " ".join(word.whole for word in words[:size])
                found = matches(typed.rstrip(",") or typed, names, exactly=exactly)
                if len(found) == 1:
                    return found[0], size
        if len(words) > 1 and words[0].typed.lower() in _LITTLE_WORDS and not wary:
            value, size = self.read(words[1:], view, wary)
            return value, size + 1
        if found:
            raise Refusal(
                f"“{clipped(words[0].whole)}” could be {some_of(found)}. Type more of it."
            )
        choices = f"Choose {some_of(names)}." if names else "There is none to choose from yet."
        raise Refusal(f"There is no {self.name} “{clipped(words[0].whole)}” here. {choices}")

    def suggestions(self, view: "View[Any]") -> Mapping[str, str]:
        return _summarised(self.options, view)

    def usage(self) -> str:
        return super().usage() + "…" * self.many


def _cast(view: "View[Any]") -> Iterable[str]:
    return view.cast


@dataclass(eq=False, repr=False)
class Character(Choice):
    """A character of this game, by name."""

    name: str = "character"
    options: Options = _cast


@dataclass(eq=False, repr=False, kw_only=True)
class Flag(Argument):
    """True if its name stands in the line as a bare word."""

    default: Any = False
    floats: ClassVar[bool] = True

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        return (True, 1) if words[0].typed.lower() == self.name else (False, 0)

    def suggestions(self, view: "View[Any]") -> Mapping[str, str]:
        return {self.name: ""}

    def usage(self) -> str:
        return self.name


@dataclass(eq=False, repr=False, kw_only=True)
class Bonus(Argument):
    """`+2` or `-1`, at most `high` either way; 0 if there is none."""

    default: Any = 0
    high: int = 100
    floats: ClassVar[bool] = True

    def read(self, words: Sequence[Word], view: "View[Any]", wary: bool) -> tuple[Any, int]:
        number = whole_number(words[0].typed) if words[0].typed[0] in "+-−" else None
        if number is not None and abs(number) > self.high:
            raise Refusal(f"The {self.name} runs from -{self.high} to +{self.high}.")
        return (0, 0) if number is None else (number, 1)

    def usage(self) -> str:
        return "±N"
