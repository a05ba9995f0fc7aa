"""Reads a command's arguments from the rest of its line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from oddie._errors import Refusal
from oddie._language.arguments import Argument, Bonus, Choice, Line, Text
from oddie._language.matching import some_of
from oddie._language.words import Word, words
from oddie._messages.wording import clipped

if TYPE_CHECKING:
    from oddie._engine.view import View


class Misfit(Refusal):
    """The line has not the command's shape, so the reply should show its usage."""


def read_arguments(declared: Sequence[Argument], line: str, view: "View[Any]") -> dict[str, Any]:
    return _Reader(declared, line, view).read()


class _Reader:
    def __init__(self, declared: Sequence[Argument], line: str, view: "View[Any]") -> None:
        self._declared = declared
        self._line = line
        self._view = view
        self._left = words(line)
        self._values: dict[str, Any] = {}

    def read(self) -> dict[str, Any]:
        self._options()
        in_order = [each for each in self._declared if not (each.option or each.floats)]
        for place, argument in enumerate(in_order):
            self._floating(self._declared, 0)
            if not self._left:
                if argument.required:
                    raise self._missing(argument)
            elif isinstance(argument, Text):
                self._text(argument)
            else:
                self._positional(argument, in_order[place + 1 :])
        self._floating(self._declared, 0)
        if self._left:
            raise Misfit(f"“{clipped(self._line[self._left[0].start :])}” is more than it takes.")
        return {each.name: self._values.get(each.name, _absent(each)) for each in self._declared}

    def _options(self) -> None:
        options = {each.name: each for each in self._declared if each.option}
        takes_text = any(isinstance(each, Text) and not each.option for each in self._declared)
        for word in [word for word in self._left if word.key]:
            if word.key in self._values:
                raise Refusal(f"{word.key}= is there twice; give it once.")
            if word.key in options:
                value = [replace(word, key=None)]
                self._values[word.key] = options[word.key].read(value, self._view, False)[0]
                self._left.remove(word)
            elif not takes_text:
                raise Misfit(f"There is no option {clipped(word.key or '')}= here.")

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
        only = self._left[0]
        if len(self._left) == 1 and not isinstance(argument, Line):
            text = only.whole
        else:
            text = self._joined(self._left)
        if argument.required and not text.strip():
            raise self._missing(argument)
        self._values[argument.name] = argument.checked(text)
        self._left = []

    def _joined(self, run: Sequence[Word]) -> str:
        """The words with the spaces and line breaks that they were typed with."""
        parts = [run[0].typed]
        for before, word in zip(run, run[1:], strict=False):  # noqa: RUF007
            gap = self._line[before.end : word.start]
            parts += [" " if gap.strip() else gap, word.typed]
        return "".join(parts)

    def _positional(self, argument: Argument, later: Sequence[Argument]) -> None:
        if isinstance(argument, Choice) and argument.many:
            chosen = []
            while self._left:
                chosen.append(self._take(argument, False))
                self._floating(self._declared, 0)
            self._values[argument.name] = list(dict.fromkeys(chosen))
        elif argument.required or not later:
            self._values[argument.name] = self._take(argument, False)
        elif len(self._left) > sum(each.required for each in later):
            # An optional argument gives way if its word is wanted further on.
            try:
                self._values[argument.name] = self._take(argument, isinstance(later[0], Text))
            except Refusal:
                if not (later[0].required or isinstance(later[0], Text)):
                    raise

    def _take(self, argument: Argument, wary: bool) -> Any:
        value, taken = argument.read(self._left, self._view, wary)
        del self._left[:taken]
        return value

    def _missing(self, argument: Argument) -> Misfit:
        names = argument.suggestions(self._view) if isinstance(argument, Choice) else ()
        return Misfit(f"Give the {argument.name}{f': {some_of(names)}' * bool(names)}.")


def _absent(argument: Argument) -> Any:
    return [] if isinstance(argument, Choice) and argument.many else argument.default
