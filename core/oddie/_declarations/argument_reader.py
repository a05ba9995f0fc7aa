"""Reads a command's arguments from the rest of its line."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from oddie._declarations.arguments import Argument, Bonus, Choice, Name, Text
from oddie._declarations.view import View
from oddie._errors import Refusal
from oddie._language.matching import AmbiguousName, some_of
from oddie._language.words import Word, whole_number, words
from oddie._messages.wording import clipped

_WORDS_IN_A_NAME = 4
_PARTICLES = ("the", "of", "de", "del", "di", "du", "la", "le", "van", "von", "al", "bin", "ibn")


class UsageError(Refusal):
    """The line does not have the command's shape, so the reply should show its usage."""


def read_arguments(declared: Sequence[Argument], line: str, view: View[Any]) -> dict[str, Any]:
    """Each argument's value by its name, as a handler gets them. Refuses a line that does not fit.

    It is for a command whose later arguments depend on its first.
    """
    return _Reader(declared, line, view).read()


class _Reader:
    def __init__(self, declared: Sequence[Argument], line: str, view: View[Any]) -> None:
        self._declared = declared
        self._line = line
        self._view = view
        self._left = words(line)
        self._values: dict[str, Any] = {}
        self._skipped: dict[Word, Refusal] = {}
        """Why an optional argument did not take a word, in case no later argument takes it."""

    def read(self) -> dict[str, Any]:
        self._options()
        in_order = [each for each in self._declared if not (each.option or each.floats)]
        try:
            self._in_order(in_order)
        except Refusal as refusal:
            # A number that nothing takes is more likely a wrong number than a wrong name.
            if self._left and whole_number(self._left[0].whole) is None:
                raise self._skipped.get(self._left[0], refusal) from None
            raise
        return {each.name: self._values.get(each.name, _absent(each)) for each in self._declared}

    def _in_order(self, arguments: Sequence[Argument]) -> None:
        for index, argument in enumerate(arguments):
            self._floating(self._declared, 0)
            if not self._left:
                if argument.required:
                    raise self._missing(argument)
            elif isinstance(argument, Text):
                self._text(argument)
            elif isinstance(argument, Choice) and argument.many:
                self._several(argument, arguments[index + 1 :])
            else:
                self._positional(argument, arguments[index + 1 :])
        self._floating(self._declared, 0)
        if self._left:
            raise self._unexpected(arguments)

    def _options(self) -> None:
        options = {each.name: each for each in self._declared if each.option}
        takes_text = any(isinstance(each, Text) and not each.option for each in self._declared)
        self._join_spaced({name for name, each in options.items() if each.spaced})
        for word in [word for word in self._left if word.key]:
            if word.key in self._values:
                raise Refusal(f"You gave {word.key}= twice. Give it once.")
            if word.key in options:
                value = [replace(word, key=None)]
                self._values[word.key] = options[word.key].read(value, self._view, False)[0]
                self._left.remove(word)
            elif not takes_text:
                raise UsageError(f"There is no option {clipped(word.key or '')}= here.")

    def _join_spaced(self, names: set[str]) -> None:
        """Makes `vs 3` the one word `vs=3`."""
        for name, value in list(pairwise(self._left)) if names else ():
            if name.typed.lower() in names and not value.key and name in self._left:
                at = self._left.index(name)
                self._left[at : at + 2] = [replace(value, key=name.typed.lower())]

    def _floating(self, declared: Sequence[Argument], end: int) -> None:
        """Takes flags and bonuses off one end of the line, in whatever order they stand."""
        for argument in declared:
            if argument.floats and self._left:
                value, taken = argument.read([self._left[end]], self._view, False)
                if taken and isinstance(argument, Bonus) and argument.name in self._values:
                    raise Refusal(f"Give one {argument.name}: add them up first.")
                if taken and argument.name not in self._values:
                    self._values[argument.name] = value
                    self._left.pop(end)
                    self._floating(declared, end)

    def _text(self, argument: Text) -> None:
        self._floating(self._declared[self._declared.index(argument) :], -1)
        if len(self._left) == 1 and not argument.keep_quotes:
            text = self._left[0].whole
        else:
            text = self._joined(self._left)
        if argument.required and not text.strip():
            raise self._missing(argument)
        self._left = []
        self._values[argument.name] = argument.checked(text)

    def _joined(self, run: Sequence[Word]) -> str:
        """The words with the spaces and line breaks that they were typed with."""
        parts = [run[0].typed]
        for before, word in pairwise(run):
            gap = self._line[before.end : word.start]
            parts += [" " if gap.strip() else gap, word.typed]
        return "".join(parts)

    def _several(self, argument: Choice, later: Sequence[Argument]) -> None:
        chosen = [self._take(argument)] if argument.required else []
        self._floating(self._declared, 0)
        while self._left and (taken := self._take_if_meant(argument, later)):
            chosen += taken
            self._floating(self._declared, 0)
        self._values[argument.name] = list(dict.fromkeys(chosen))

    def _positional(self, argument: Argument, later: Sequence[Argument]) -> None:
        if isinstance(argument, Name) and (argument.required or not later):
            self._join_name(later)
        if argument.required:
            self._values[argument.name] = self._take(argument)
        elif taken := self._take_if_meant(argument, later):
            (self._values[argument.name],) = taken

    def _join_name(self, later: Sequence[Argument]) -> None:
        """Makes one word of a name such as `Old Tom`, where nothing else could be meant."""
        first = self._left[0]
        if first.quoted or first.typed[-1] == "," or any(isinstance(a, Text | Name) for a in later):
            return
        spare = self._left[1 : len(self._left) - sum(each.required for each in later)]
        size = 0
        for index, word in enumerate(spare[: _WORDS_IN_A_NAME - 1], 1):
            if word.key or not word.typed[0].isalpha() or self._is_anothers(index, later):
                break
            # Where something else may follow, a word in lower case may be a misspelling of that.
            if word.typed[0].isupper() or not later:
                size = index
            elif word.typed not in _PARTICLES:
                break
        if size:
            text = " ".join(word.typed for word in self._left[: size + 1])
            self._left[: size + 1] = [replace(first, text=text, typed=text)]

    def _is_anothers(self, index: int, later: Sequence[Argument]) -> bool:
        for argument in (*later, *(each for each in self._declared if each.floats)):
            with suppress(Refusal):
                if argument.read(self._left[index:], self._view, False)[1]:
                    return True
        return False

    def _take_if_meant(self, argument: Argument, later: Sequence[Argument]) -> list[Any]:
        """An optional argument's value in a list; none if the word belongs to a later argument."""
        if not later:
            return [self._take(argument)]
        if len(self._left) <= sum(each.required for each in later):
            return []
        text_follows = isinstance(later[0], Text)
        try:
            return [self._take(argument, exactly=text_follows)]
        except Refusal as refusal:
            if not (text_follows or later[0].required):
                if self._was_meant_for(argument, refusal):
                    raise
                self._skipped.setdefault(self._left[0], refusal)
            return []

    def _was_meant_for(self, argument: Argument, refusal: Refusal) -> bool:
        """An ambiguous name or a number out of range is a mistake, not another argument."""
        if isinstance(argument, Choice):
            return isinstance(refusal, AmbiguousName)
        return isinstance(argument, Name) or whole_number(self._left[0].whole) is not None

    def _take(self, argument: Argument, *, exactly: bool = False) -> Any:
        value, taken = argument.read(self._left, self._view, exactly)
        del self._left[:taken]
        return value

    def _missing(self, argument: Argument) -> UsageError:
        if isinstance(argument, Choice) and (names := argument.suggestions(self._view)):
            return UsageError(f"Give the {argument.name}: {some_of(names)}.")
        return UsageError(f"Give the {argument.name}.")

    def _unexpected(self, arguments: Sequence[Argument]) -> UsageError:
        extra = clipped(self._line[self._left[0].start :])
        if any(isinstance(each, Name) for each in arguments):
            return UsageError(f"I did not expect “{extra}”. Put a name of two words in quotes.")
        return UsageError(f"I did not expect “{extra}”.")


def _absent(argument: Argument) -> Any:
    return [] if isinstance(argument, Choice) and argument.many else argument.default
