"""Next steps: the lines that a player could send now, each of which will be taken."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from oddie import Refusal, Step, View, arg, fold, limits
from oddie_game_files.file import shape
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import Value
from oddie_game_files.play import arguments, questions, revising, turns
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import State
from oddie_game_files.rules.model import Formula, Move, Parameter, Rulebook

_SPELLED_OUT = shape.Step().ways
"""A move with more ways to make it than this is offered as `moves NAME`."""
_TO_BE_ROLLED = "…"
PAGE = "page="
_ON_A_PAGE = limits.NEXT_STEPS - 2
"""That leaves room for the next page, and for a newcomer's way to join."""


class Steps:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        visible = [each for each in book.moves.values() if not each.hidden]
        self._by_words = {
            fold(w): m for m in visible for w in (m.command, m.name, m.line, f"move {m.name}") if w
        }
        self.arguments = {each.name: arguments.declared(book, each) for each in visible}
        self._fixed_offers: dict[tuple[Move, int], list[str]] = {}
        self._standing = [(each, *self._move_in(each.line)) for each in book.steps]

    def _move_in(self, line: str) -> tuple[Move | None, str]:
        """The move that a line starts with, and the rest of it."""
        words = line.split()
        for size in range(min(len(words), 12), 0, -1):
            if move := self._by_words.get(fold(" ".join(words[:size]))):
                return move, " ".join(words[size:])
        return None, line

    def of(self, view: View[State]) -> list[str]:
        found = self.pressing(view)
        if questions.open_to(view) or view.state.is_over:
            return found
        usual = (e for e in self._usual(arguments.scope_in(self._book, view)) if e not in found)
        return [*found, *islice(usual, max(0, limits.NEXT_STEPS - len(found)))]

    def pressing(self, view: View[State]) -> list[str]:
        """What the last move has led to: revisions, and a question or else its suggestions."""
        found, asked = list(self._revisions(view)), list(questions.steps(view))
        if asked:  # The answers come first if there would be no room for them all.
            return [*found, *asked] if len(found + asked) <= limits.NEXT_STEPS else [*asked, *found]
        scope = arguments.scope_in(self._book, view)
        suggested = view.state.suggested.get(scope.actor, ())
        return [
            *found,
            *(line for e in suggested for line in self._lines(scope, *self._move_in(e))),
        ]

    def _revisions(self, view: View[State]) -> Iterator[str]:
        actor = arguments.reviser(view) if view.state.last_rolls else ""
        last = view.state.last_rolls.get(actor)
        for move in self._book.revisers.get(last.move, ()) if last else ():
            own = Scope(Game.of(self._book, view), actor)
            rerolls = move.revision.reroll.values() if move.revision else ()
            named = {getattr(each.node, "name", "") for each in rerolls}
            flags = [k for k, e in move.parameters.items() if e.kind == "flag" and k in named]
            for given in ({}, *({name: 1} for name in flags)):
                yield from self.offer(own, move, given)

    def _usual(self, scope: Scope) -> Iterator[str]:
        offered, view = False, scope.game.view
        if not (scope.actor or (view and view.player.referee)):
            return
        for step, move, rest in self._standing:
            is_theirs = scope.actor or move is None or move.who != "character"
            if not (is_theirs and scope.surely_holds(step.when)):
                continue
            note = _note(scope, step.note) if step.note else ""
            for line in self._lines(scope, move, rest, step.ways):
                offered = True
                yield Step(line, note=note) if note else line
        if scope.actor and (self._book.file.steps is None or not offered):
            yield from ("sheet", "moves") if self.arguments else ("sheet",)

    def _lines(
        self, scope: Scope, move: Move | None, rest: str, most: int = _SPELLED_OUT
    ) -> list[str]:
        view = scope.game.view
        if move is None or view is None:
            return [rest] if view and _is_only_play(rest, view) else []
        if not (scope.actor and _is_always_the_same(move)) or rest:
            return self._worked_out(scope, view, move, rest, most)
        if (key := (move, most)) not in self._fixed_offers:
            self._fixed_offers[key] = self._worked_out(scope, view, move, rest, most)
        return self._fixed_offers[key]

    def _worked_out(
        self, scope: Scope, view: View[State], move: Move, rest: str, most: int
    ) -> list[str]:
        own = Scope(scope.game, scope.actor)
        try:
            typed = arg.read_arguments(self.arguments[move.name], rest, view) if rest else {}
            return self.offer(
                own, move, arguments.values_of(own, move, typed) if rest else {}, most
            )
        except Refusal:
            return []

    def offer(
        self, scope: Scope, move: Move, given: Mapping[str, Value], most: int = _SPELLED_OUT
    ) -> list[str]:
        ways = list(islice(self._ways(scope, move, given), most + 1))
        if len(ways) <= most and not any(each.startswith("moves ") for each in ways):
            return ways
        return [f"moves {move.spoken} {arguments.typed(move, given)}".strip()]

    def ways(self, scope: Scope, move: Move, given: Mapping[str, Value]) -> list[str]:
        """The line that makes a move; or one for each option of the first argument it lacks."""
        return list(self._ways(scope, move, given))

    def _ways(self, scope: Scope, move: Move, given: Mapping[str, Value]) -> Iterator[str]:
        found = _tried(scope, move, given)
        if not isinstance(found, Parameter):
            yield from () if found is None else (found,)
            return
        for value in _options(scope, given, found):
            more = {**given, found.name: value}
            line, note = _tried(scope, move, more), arguments.note_on(found, value)
            if isinstance(line, Parameter) and _options(scope, more, line):
                yield Step(f"moves {move.spoken} {arguments.typed(move, more)}", note=note)
            elif isinstance(line, str):
                yield Step(line, note=note) if note else line


def from_page(ways: list[str], page: int) -> list[str]:
    return ways[(page - 1) * _ON_A_PAGE :]


def paged(move: Move, given: Mapping[str, Value], ways: list[str], page: int = 1) -> list[str]:
    """As many ways as can be steps, and then a step to the rest."""
    left = from_page(ways, page)
    if len(left) <= limits.NEXT_STEPS:
        return left
    words = ("moves", move.spoken, arguments.typed(move, given), f"{PAGE}{page + 1}")
    return [*left[:_ON_A_PAGE], Step(" ".join(filter(None, words)), note="more")]


def _note(scope: Scope, text: Formula) -> str:
    with suppress(Refusal):
        return scope.text(text)
    return ""


def _is_always_the_same(move: Move) -> bool:
    """Whether any character can make it in the same ways, however the game stands."""
    if move.needs or move.revision or move.takes_turn or move.who == "referee":
        return False
    required = (each for each in move.parameters.values() if each.is_required)
    return not any(e.when or e.kind not in ("field", "rung", "plain word") for e in required)


def _is_only_play(line: str, view: View[State]) -> bool:
    """A stranger's file may not put a path, or a change of game, under a button."""
    command = view.commands.get(line.partition(" ")[0].lower())
    if command is None or command.lobby or command.takes_file:
        return False
    reaches_further = (e.kind == "command" or e.name == "file" for e in command.arguments)
    return not (" " in line and any(reaches_further))


def _options(scope: Scope, given: Mapping[str, Value], parameter: Parameter) -> list[Value]:
    with suppress(Refusal, Misuse):
        if parameter.has_options:
            return list(
                arguments.allowed(Scope(scope.game, scope.actor, dict(given)), parameter).values()
            )
    return []


def _tried(scope: Scope, move: Move, given: Mapping[str, Value]) -> str | Parameter | None:
    """The line, if the move would be taken; or else what it lacks, if anything."""
    game, line = scope.game, f"{move.line} {arguments.typed(move, given)}".strip()
    usual, game.roll_text = game.roll_text, lambda reference: _TO_BE_ROLLED
    try:
        if move.revision:
            leads_to = revising.plan(game, move, scope.actor, given).leads_to
            return Step(line, note=leads_to) if leads_to else line
        turns.check_may_make(game, move, scope.actor)
        arguments.ready(Scope(game, scope.actor, dict(given)), move, given)
    except arguments.Lacking as lacking:
        return lacking.parameter if _may_yet_hold(lacking.scope, move) else None
    except (Refusal, Misuse):
        return None
    finally:
        game.roll_text = usual
    return line


def _may_yet_hold(scope: Scope, move: Move) -> bool:
    """Whether the needs that wait on no argument hold."""
    lacking = move.parameters.keys() - scope.locals.keys()
    return all(
        scope.surely_holds(need)
        for need, _ in move.needs
        if not any(getattr(each, "name", "") in lacking for each in need.node.walk())
    )
