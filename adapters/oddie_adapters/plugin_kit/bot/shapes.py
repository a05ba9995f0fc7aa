"""Tells whether a line could ever fit a command's arguments, whatever the state of play.

The line is sent to a stand-in that has the same arguments and no rules. Where a choice depends on
the game, the stand-in offers the line's own words, grouped in each possible way.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from oddie import Command, System, arg, hookimpl, whole_number, words
from oddie.testing import Session
from oddie_adapters.plugin_kit.bot.lines import CHARACTERS

_WORDS_GROUPED = 8
"""Each further word would double the groupings."""


class _Fits(Exception):
    """The stand-in's handler was reached."""


@dataclass
class _NoState:
    pass


class _StandIn:
    def __init__(self, command: Command) -> None:
        self.options: Sequence[str] = ()
        self._arguments = [copy(each) for each in command.args]
        for each in self._arguments:
            if isinstance(each, arg.Choice) and callable(each.options):
                each.options = lambda view: self.options
        self._name = command.name

    @hookimpl
    def oddie_systems(self) -> list[System[_NoState]]:
        def run(turn: object, /, **arguments: object) -> None:
            raise _Fits

        commands = [Command(self._name, "", run, self._arguments)]
        return [System(name="stand-in", title="", summary="", state=_NoState, commands=commands)]


def why_it_never_fits(command: Command, line: str) -> str | None:
    """The refusal that a line gets in every game, if there is one. It starts with the command."""
    given = words(line.lstrip("/! "))[1:]
    if command.alone and not given:
        return None
    stand_in = _StandIn(command)
    session = Session(stand_in)
    session.ok("new stand-in")
    takes_numbers = any(isinstance(each, arg.Number | arg.Bonus) for each in command.args)
    values = [word.text for word in given]
    refusals = []
    for phrases in _groupings(values[:_WORDS_GROUPED], takes_numbers):
        stand_in.options = [*phrases, *values[_WORDS_GROUPED:]]
        try:
            answer = session.send(" ".join([command.name, *(word.typed for word in given)]))
        except _Fits:
            return None
        if answer.ok:  # Another command claimed the line, as the oracle does a question.
            return None
        refusals.append(answer.text)
    return refusals[0]


def _groupings(values: Sequence[str], takes_numbers: bool) -> Iterator[list[str]]:
    """Each way to join neighbouring words into names, starting with single words."""
    if not values:
        yield []
    for size in range(1, len(values) + 1):
        if size == 1 or _could_be_one_name(values[:size], takes_numbers):
            for rest in _groupings(values[size:], takes_numbers):
                yield [" ".join(values[:size]), *rest]


def _could_be_one_name(values: Sequence[str], takes_numbers: bool) -> bool:
    has_a_number = any(whole_number(each) is not None for each in values)
    return values[0] not in CHARACTERS and not (takes_numbers and has_a_number)
