"""The commands of one game, declared from its rulebook."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct

from oddie import (
    Aside,
    Command,
    CommandOdds,
    Refusal,
    Turn,
    View,
    Who,
    arg,
    command,
    fold,
    limits,
    quote,
    resolve,
)
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import Value
from oddie_game_files.play import (
    arguments,
    explaining,
    joining,
    questions,
    revising,
    showing,
    turns,
)
from oddie_game_files.play.game import Game
from oddie_game_files.play.list_commands import commands_of_a_list
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Question, State
from oddie_game_files.play.steps import Steps, paged
from oddie_game_files.rules.model import Move, Rulebook

_WHO = {"character": Who.CHARACTER, "anyone": Who.ANYONE, "referee": Who.REFEREE}


class _Odds(Struct):
    odds: Callable[[], CommandOdds]


class Commands:
    def __init__(self, book: Rulebook, steps: Steps) -> None:
        self._book, self._steps = book, steps
        self._moves = {each.spoken: each for each in explaining.visible(book)}
        self._named = self._moves | {
            each.title.lower(): each
            for each in self._moves.values()
            if fold(each.title.replace("(", "").replace(")", "")) == each.spoken != fold(each.title)
        }
        """With the titles that differ from a name only by their brackets."""

    @contextmanager
    def running(self, turn: Turn[State]) -> Iterator[Run]:
        """Whatever acts ends alike: sheets are settled, questions put and next steps offered."""
        run = Run.of(self._book, turn)
        try:
            run.upkeep.settle()
            yield run
            run.upkeep.settle()
            questions.Asker(run).put_the_next()
        except Misuse as error:
            raise run.game.fault((), error) from None
        run.teller.flush()
        turn.data |= run.data
        if run.teller.has_spoken and (len(turn.cast) > 1 or turn.refereed):
            # In a group, other players' steps would crowd these out.
            turn.offer(*self._steps.pressing(turn.for_the_table()))

    def all(self) -> Iterator[Command]:
        yield self._join()
        yield from (self._own(each) for each in self._moves.values() if each.command)
        if self._moves:
            yield from (self._move(), self._explain())
        yield self._choose()
        for each in self._book.collections.values():
            yield from commands_of_a_list(self._book, each, self.running) if each.command else ()

    def _join(self) -> Command:
        example = joining.example(self._book)

        @command(
            "Make a character. Any value that you do not give is rolled, or asked for.",
            arg.Text("name", keep_quotes=True, longest=limits.ENTRIES_CHARACTERS),
            examples=["join Wren", *([f"join Ash {example}"] if self._takes(example) else [])],
            joins=True,
        )
        def join(turn: Turn[State], name: str) -> None:
            name, values = joining.name_and_values(self._book, name)
            with self.running(turn) as run:
                joining.join(run, name, values)
            turn.data |= showing.data(Game.of(self._book, turn.for_the_table()), name)

        return join

    def _takes(self, example: str) -> bool:
        """An example must work, so it names no field that has bounds."""
        field = self._book.sheet.get(example.partition("=")[0])
        return bool(example) and not (field and (field.min or field.max or field.ladder))

    def _make(self, move: Move, turn: Turn[State], /, **typed: Any) -> None:
        with self.running(turn) as run:
            actor = arguments.maker_of(move, turn)
            scope = Scope(run.game, actor)
            turn.state.suggested.pop(actor, None)
            with self._offering_options(turn, move, typed):
                given = arguments.values_of(scope, move, typed)
                if move.revision:
                    revising.revise(run, move, actor, given)
                else:
                    self._make_afresh(run, move, Scope(run.game, actor, given), given)

    def _make_afresh(self, run: Run, move: Move, scope: Scope, given: Mapping[str, Value]) -> None:
        turns.check_may_make(run.game, move, scope.actor)
        arguments.ready(scope, move, given)
        order = turns.order(run.game) if move.takes_turn else []
        if move.roll or questions.leads_to_a_roll(self._book, move):
            questions.lapse(run, scope.actor)
        if move.roll:
            run.game.state.last_rolls.pop(scope.actor, None)
        run.make(move, scope)
        if scope.actor in order:
            turns.pass_turn(run, scope.actor, order)
        if run.turn and not run.teller.has_spoken and not run.agenda.has_raised(scope.actor):
            run.teller.tell(Aside(f"{move.title}: nothing changes."))

    @contextmanager
    def _offering_options(
        self, view: View[State], move: Move, typed: Mapping[str, Any]
    ) -> Iterator[None]:
        try:
            yield
        except arguments.Lacking as lacking:
            scope = arguments.scope_in(self._book, view.for_the_table())
            given = arguments.values_of(scope, move, typed)
            ways = paged(move, given, self._steps.ways(scope, move, given))
            raise Refusal(f"{lacking.reason} Usage: {explaining.usage(move)}.", *ways) from None

    def _odds(self, move: Move, view: View[State], /, **typed: Any) -> _Odds:
        scope = arguments.scope_in(self._book, view)
        if not move.roll:
            raise Refusal(f"{move.title} rolls no dice of its own, so it has no odds.")
        with self._offering_options(view, move, typed):
            found = explaining.odds(scope, move, arguments.values_of(scope, move, typed))
        return _Odds(lambda: found)

    def _own(self, move: Move) -> Command:
        def run(turn: Turn[State], /, **typed: Any) -> None:
            self._make(move, turn, **typed)

        return command(
            move.summary or f"Make the move {move.title}.",
            *self._steps.arguments[move.name],
            name=move.command,
            aliases=move.aliases,
            examples=_examples(move),
            who=Who.ANYONE if move.revision else _WHO[move.who],
            paced=move.who == "character" and bool(move.roll),
            kind="revision" if move.revision else "story",
            check=partial(self._odds, move) if move.roll else None,
            prominence=1 if move.roll else 0,
        )(run)

    def _typed(self, view: View[State], name: str, rest: str) -> tuple[Move, dict[str, Any]]:
        move = self._named[name]
        try:
            return move, arg.read_arguments(self._steps.arguments[move.name], rest, view)
        except Refusal as refusal:
            reason = f"{refusal.reason} Usage: {explaining.usage(move)}."
            raise Refusal(reason, f"moves {name}") from None

    def _arguments_of(self, name: str) -> list[arg.Argument]:
        return self._steps.arguments[self._named[name].name] if name in self._named else []

    def _names_a_move(self, line: str) -> bool:
        """`take a risk` needs no `move` in front. A question is still the oracle's."""
        words = f"{fold(line)} "
        several = (name for name in self._moves if " " in name)
        return "?" not in line and any(words.startswith(f"{name} ") for name in several)

    def _move(self) -> Command:
        def check(view: View[State], move: str, arguments: str) -> _Odds:
            found, typed = self._typed(view, move, arguments)
            return self._odds(found, view, **typed)

        commandless = [each for each in self._moves.values() if not each.command]
        for_characters = all(e.who == "character" and not e.revision for e in commandless)

        @command(
            "Make a move. “moves” lists them.",
            arg.Choice("move", {name: each.summary for name, each in self._named.items()}),
            arg.Text("arguments", default="", keep_quotes=True, holds=self._arguments_of),
            examples=[line for each in commandless for line in _examples(each)][:2],
            who=Who.CHARACTER if commandless and for_characters else Who.ANYONE,
            paced=bool(commandless) and for_characters,
            alone="moves",
            shorthand=self._names_a_move,
            check=check,
            prominence=2 if commandless else 0,
        )
        def move(turn: Turn[State], move: str, arguments: str) -> None:
            found, typed = self._typed(turn, move, arguments)
            self._make(found, turn, **typed)

        return move

    def _explain(self) -> Command:
        groups = {name.lower(): name for name in explaining.groups(self._book) if name}
        names = dict.fromkeys(groups, "a group of moves") | {
            k: e.summary for k, e in self._named.items()
        }

        @command(
            "List the moves, or explain one and offer each way to make it.",
            arg.Choice("move", names, optional=True),
            arg.Text(
                "arguments", default="", keep_quotes=True, verbatim=True, holds=self._arguments_of
            ),
            examples=["moves"],
            reads=True,
            prominence=1,
        )
        def moves(turn: Turn[State], move: str | None, arguments: str) -> None:
            if move is None and arguments:
                move, arguments = resolve(arguments, names, "move"), ""
            if move in self._named:
                explaining.explain(turn, self._book, self._steps, self._named[move], arguments)
            else:
                explaining.list_moves(turn, self._book, self._steps, groups[move] if move else None)

        return moves

    def _choose(self) -> Command:
        def require_a_question(view: View[State]) -> Question:
            if question := questions.open_to(view):
                return question
            raise Refusal("You have nothing to choose now. To cast a vote, use `ballot`.")

        @command(
            "Answer the question that is open, by an option's number or its words.",
            arg.Text("option", longest=limits.TITLE_CHARACTERS),
            examples=["choose 1"],
            guard=require_a_question,
        )
        def choose(turn: Turn[State], option: str) -> None:
            question = require_a_question(turn)
            if not question.known_to.admits(turn.viewer):
                raise Refusal("You have nothing to choose now.")
            if turn.audience.table and not question.known_to.table:
                turn.keep_private()
                raise Refusal("That was asked in secret. Answer it with `secret choose`.")
            with self.running(turn) as run:
                questions.Asker(run).answer(question, option)
                if not (run.teller.has_spoken or run.agenda.of(question.actor)):
                    run.teller.tell(Aside(f"{run.data.get('chosen', option)}: nothing changes."))

        return choose


def _examples(move: Move) -> list[str]:
    """A line for a move whose arguments the file itself has the words for."""
    required = [each for each in move.parameters.values() if each.is_required]
    if any(each.kind not in ("field", "rung", "plain word") or each.named for each in required):
        return []
    firsts = (quote(next(iter(each.options), "").replace("_", " ")) for each in required)
    return [" ".join([move.line, *firsts])]
