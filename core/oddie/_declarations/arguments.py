"""The kinds of argument. Each knows how to read itself, complete itself and describe itself.

Their dataclasses generate only `__init__`, since each further method adds to every start-up.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.info import ArgumentInfo
from oddie._declarations.view import View
from oddie._errors import Refusal
from oddie._language.matching import matches, single, unknown_name
from oddie._language.words import Word, whole_number
from oddie._messages.wording import clipped

Options = Iterable[str] | Callable[[View[Any]], Iterable[str]]
"""Names, or a function of the view that gives them. A mapping adds a summary to each."""

_LONGEST_NAME_IN_WORDS = 8
_FILLER_WORDS = ("the", "to", "at")
"""Passed over before a name, as in `attack the guards`."""


@dataclass(eq=False, repr=False)
class Argument:
    """What all kinds of argument have. Use one of the kinds, not this."""

    name: str
    """The handler receives the value as a keyword argument of this name."""
    _: KW_ONLY
    optional: bool = False
    """It may be left out."""
    default: Any = None
    """Its value when left out. Giving one makes it optional."""
    option: bool = False
    """It is written `name=value`, anywhere in the line, and is optional."""
    secret: bool = False
    """Its value is never repeated to the table by `undo`, `redo`, a proposal or a button."""
    spaced: bool = False
    """An option may also be written with a space for its `=`, as in `vs 3`."""

    floats: ClassVar[bool] = False
    """Whether it may stand between any two other arguments."""

    @property
    def required(self) -> bool:
        """Whether the command is refused without it."""
        return not (self.optional or self.option or self.floats or self.default is not None)

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        """The value, and how many words it took. `exactly`: free text follows, so guess nothing."""
        raise NotImplementedError

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return {}

    def usage(self) -> str:
        if self.option:
            return f"{self.name} …" if self.spaced else f"{self.name}=…"
        return self.name.upper()

    def described(self) -> ArgumentInfo:
        return ArgumentInfo(
            name=self.name,
            kind="name",
            required=self.required,
            option=self.option,
            secret=self.secret,
        )


def _summarised(options: Options, view: View[Any]) -> Mapping[str, str]:
    found = options(view) if callable(options) else options
    return found if isinstance(found, Mapping) else dict.fromkeys(found, "")


@dataclass(eq=False, repr=False)
class Name(Argument):
    """One word or quoted phrase of the speaker's choosing."""

    suggest: Options = ()
    """What completion offers: names, or a function of the view. A mapping adds summaries."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        text = " ".join(words[0].whole.split())
        if not 1 <= len(text) <= limits.NAME_CHARACTERS:
            raise Refusal(f"Give a {self.name} of 1 to {limits.NAME_CHARACTERS} characters.")
        return text, 1

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return _summarised(self.suggest, view)


@dataclass(eq=False, repr=False)
class Text(Argument):
    """The rest of the line."""

    suggest: Options = ()
    """What completion offers, as for `Name`."""
    _: KW_ONLY
    verbatim: bool = False
    """For a command that rolls nothing: a closing `rolled 6` is part of the text."""
    longest: int = limits.TEXT_CHARACTERS
    """The most characters that it takes."""
    keep_quotes: bool = False
    """A text that is all one quoted phrase keeps its quotes, for a handler that splits it."""
    holds: Callable[[str], Sequence[Argument]] | None = None
    """For completion: the arguments in it, given the name that the `Choice` before it took."""

    def checked(self, text: str) -> str:
        if len(text) > self.longest:
            raise Refusal(
                f"The {self.name} can be {self.longest:,} characters at most. Shorten it."
            )
        return text

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        return self.checked(words[0].text), 1

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return _summarised(self.suggest, view)

    def described(self) -> ArgumentInfo:
        return replace(super().described(), kind="text")


class Line(Text):
    """Another whole command, which this one will run."""

    def __init__(self, name: str, *, optional: bool = False) -> None:
        super().__init__(
            name, optional=optional, verbatim=True, longest=limits.LINE_CHARACTERS, keep_quotes=True
        )

    def described(self) -> ArgumentInfo:
        return replace(super().described(), kind="command")


@dataclass(eq=False, repr=False)
class Number(Argument):
    """A whole number."""

    low: int = 1
    """The least that it takes."""
    high: int = 1_000_000
    """The greatest that it takes."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        number = whole_number(words[0].whole)
        if number is None or not self.low <= number <= self.high:
            raise Refusal(
                f"For the {self.name}, give a whole number from {self.low:,} to {self.high:,}, "
                f"not “{clipped(words[0].whole)}”."
            )
        return number, 1

    def described(self) -> ArgumentInfo:
        return replace(super().described(), kind="number", low=self.low, high=self.high)


@dataclass(eq=False, repr=False)
class Choice(Argument):
    """One of some names, matched by unique prefix."""

    options: Options = ()
    """The names, or a function of the view that gives them. A mapping adds a summary to each."""
    _: KW_ONLY
    many: bool = False
    """It takes several names, and gives a list."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        names = self.suggestions(view)
        found: list[str] = []
        # Before free text, quotes mean that the words are that text.
        passes = (True, False) if not exactly else () if words[0].quoted else (True,)
        for whole_names_only in passes:
            for size in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1):
                typed = " ".join(word.whole for word in words[:size])
                found = matches(typed.rstrip(",") or typed, names, exactly=whole_names_only)
                if len(found) == 1:
                    return found[0], size
        if len(words) > 1 and words[0].typed.lower() in _FILLER_WORDS and not exactly:
            value, size = self.read(words[1:], view, exactly)
            return value, size + 1
        single(words[0].whole, found)
        raise unknown_name(
            words[0].whole, list(names), "character" if self.name == "who" else self.name
        )

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return _summarised(self.options, view)

    def usage(self) -> str:
        return f"{super().usage()}…" if self.many else super().usage()

    def described(self) -> ArgumentInfo:
        fixed = () if callable(self.options) else tuple(self.options)
        return replace(super().described(), kind="choice", many=self.many, choices=fixed)


def _cast(view: View[Any]) -> Iterable[str]:
    return view.cast


@dataclass(eq=False, repr=False)
class Character(Choice):
    """A character of this game, by name."""

    name: str = "character"
    """The handler's keyword argument."""
    options: Options = _cast
    """Who can be named: the whole cast, unless given."""


@dataclass(eq=False, repr=False, kw_only=True)
class Flag(Argument):
    """True if its name stands in the line as a bare word."""

    default: Any = False
    """Its value when the word is not there."""
    floats: ClassVar[bool] = True

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        return (True, 1) if words[0].typed.lower() == self.name else (False, 0)

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return {self.name: ""}

    def usage(self) -> str:
        return self.name

    def described(self) -> ArgumentInfo:
        return replace(super().described(), kind="flag")


@dataclass(eq=False, repr=False, kw_only=True)
class Bonus(Argument):
    """A signed number such as `+2` or `-1`, anywhere in the line."""

    default: Any = 0
    """Its value when there is none."""
    high: int = 100
    """The most that it may be, either way."""
    floats: ClassVar[bool] = True

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        number = whole_number(words[0].typed) if words[0].typed[0] in "+-−" else None
        if number is not None and abs(number) > self.high:
            raise Refusal(f"The {self.name} runs from -{self.high} to +{self.high}.")
        return (0, 0) if number is None else (number, 1)

    def usage(self) -> str:
        return "±N"

    def described(self) -> ArgumentInfo:
        return replace(super().described(), kind="bonus", low=-self.high, high=self.high)
