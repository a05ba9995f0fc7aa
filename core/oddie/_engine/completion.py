"""Completes a line from the declarations, knowing only the speaker's view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from oddie._declarations.arguments import Argument, Choice, Line, Text
from oddie._declarations.command import Command
from oddie._declarations.view import View
from oddie._engine.request import Completion
from oddie._language.matching import fold
from oddie._language.words import Word, quote, words
from oddie._parts.known import Known
from oddie._parts.page import Page

_NAME_WORDS = 5


def complete(line: str, view: View[Any], commands: Mapping[str, Command]) -> list[Completion]:
    if (opened := line.rfind("[[")) > max(line.rfind("]]"), line.rfind("\n")):
        return _links(line, opened + 2, view)
    done = words(line)
    start = len(line)
    if line.count('"') % 2:
        start = line.rindex('"')
        done = words(line[:start])
    elif done and done[-1].end == len(line):
        start = done.pop().start
    if not done:
        start += len(line[start:]) - len(line[start:].lstrip("/!"))
    # The last few words may be the start of one name, as in `move face d`.
    found: list[Completion] = []
    for index in range(max(1, len(done) - _NAME_WORDS + 1), len(done)):
        if '"' not in line[done[index].start :]:
            found += _from(done[index].start, line, _options(done[:index], view, commands))
    return found + _from(start, line, _options(done, view, commands))


def _from(start: int, line: str, options: Iterable[tuple[str, str]]) -> list[Completion]:
    begun = fold(line[start:].lstrip('"'))
    if begun and line[-1].isspace():
        begun = f"{begun.rstrip()} "
    return [
        Completion(text, start, summary)
        for text, summary in dict(options).items()
        if fold(text.lstrip('"')).startswith(begun)
    ]


def _links(line: str, start: int, view: View[Any]) -> list[Completion]:
    """The pages, and the people and threads that have one, whose name has a word so begun."""
    begun = fold(line[start:])
    things = (each for each in view.parts(Known) if isinstance(each, Page) or each.has_page)
    return [
        Completion(f"{name}]]", start, noun)
        for name, noun in {each.name: each.noun for each in things}.items()
        if f" {begun}" in f" {fold(name)}"
    ]


def _options(
    done: Sequence[Word], view: View[Any], commands: Mapping[str, Command]
) -> Iterator[tuple[str, str]]:
    if not done:
        for name, command in commands.items():
            if name == command.name and view.may_use(name):
                yield name, command.summary
    elif view.may_use(name := done[0].text.lstrip("/!").lower()):
        yield from _argument_options(commands[name].args, done[1:], view, commands)


def _argument_options(
    declared: Sequence[Argument],
    done: Sequence[Word],
    view: View[Any],
    commands: Mapping[str, Command],
) -> Iterator[tuple[str, str]]:
    flags = {each.name for each in declared if each.floats}
    given = [word for word in done if not word.key and word.text not in flags]
    chosen = ""
    for index, argument in enumerate(a for a in declared if not (a.option or a.floats)):
        if isinstance(argument, Choice) and not argument.many:
            chosen, given[index:] = _with_one_name(given[index:], argument, view)
        if isinstance(argument, Line) and index <= len(given):
            yield from _options(given[index:], view, commands)
        elif isinstance(argument, Text) and argument.holds:
            held = argument.holds(chosen) if chosen else ()
            yield from _argument_options(held, given[index:], view, commands)
        elif (
            index == len(given)
            or (isinstance(argument, Choice) and argument.many)
            or (isinstance(argument, Text) and index == 1 and not (given or declared[0].required))
        ):
            yield from ((quote(name), about) for name, about in argument.suggestions(view).items())
    typed = {word.key or word.text for word in done}
    for argument in declared:
        if argument.floats and argument.name not in typed:
            yield from argument.suggestions(view).items()
        elif argument.option and argument.name not in typed:
            values = argument.suggestions(view)
            yield from ((f"{argument.name}={quote(v)}", about) for v, about in values.items())
            if not values:
                yield f"{argument.name}=", ""


def _with_one_name(
    given: Sequence[Word], argument: Choice, view: View[Any]
) -> tuple[str, Sequence[Word]]:
    """The choice that the words begin with, and the words with only the first of its name."""
    names = {fold(name): name for name in argument.suggestions(view)} if given else {}
    for size in range(min(len(given), _NAME_WORDS), 0, -1):
        if name := names.get(fold(" ".join(word.text for word in given[:size]))):
            return name, [given[0], *given[size:]]
    return "", given
