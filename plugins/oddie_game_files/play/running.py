"""Follows the rules for one command: its moves, their results, and the effects in those."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from oddie import TABLE, Aside, Die, Turn
from oddie.limits import NEXT_STEPS
from oddie_game_files import limits
from oddie_game_files.file.positions import Path
from oddie_game_files.language import effects as written
from oddie_game_files.language import meanings
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import (
    Someone,
)
from oddie_game_files.play import arguments, effects, official, reporting
from oddie_game_files.play.agenda import Agenda
from oddie_game_files.play.chance import Chance
from oddie_game_files.play.game import Game
from oddie_game_files.play.rolling import MoveRoll
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import LastRoll, State
from oddie_game_files.play.telling import Teller
from oddie_game_files.play.upkeep import Upkeep
from oddie_game_files.play.writing import Writer
from oddie_game_files.rules.model import Effect, Formula, Move, Result, Rulebook


class Run:
    """With no turn it only tries the rules out, on a state that nobody will keep."""

    def __init__(self, game: Game, turn: Turn[State] | None = None) -> None:
        self.game, self.turn = game, turn
        self.teller = Teller(game, turn)
        self.writer = Writer(game, self.teller, self.happen)
        self.chance = Chance(game, self.teller, turn)
        self.upkeep = Upkeep(game, self.writer, self.chance)
        self.agenda = Agenda(game, turn.audience if turn else TABLE)
        self.data: dict[str, Any] = {}
        self._depth = 0

    @classmethod
    def of(cls, book: Rulebook, turn: Turn[State]) -> "Run":
        game = Game.of(book, turn)
        if book.has_foes:
            game.take_true_foes(turn)
        return cls(game, turn)

    @contextmanager
    def _deeper(self, path: Path) -> Iterator[None]:
        self._depth += 1
        try:
            self.game.charge(5)
            if self._depth > 3 * limits.CHAIN:
                raise Misuse("moves or triggers set each other off without end. Add an if.")
            yield
        except Misuse as error:
            raise self.game.fault(path, error) from None
        finally:
            self._depth -= 1

    # Results

    def happen(self, result: Result, scope: Scope) -> None:
        if scope.holds(result.when):
            self.carry_out(result, scope)

    def carry_out(self, result: Result, scope: Scope) -> None:
        with self._deeper(result.path):
            self.teller.story(scope, result.texts)
            self.teller.note(scope, result.note)
            for each in result.effects:
                if isinstance(each, Result):
                    self.happen(each, scope)
                else:
                    self._effect(each, scope)
            for step in result.next if self.turn and self.turn.audience.table else ():
                self._suggest(scope, step)
            if result.options:
                for actor in self.game.party if result.everyone else [scope.actor]:
                    self.agenda.add(
                        "options", result.id, Scope(self.game, actor, scope.locals, scope.hidden)
                    )

    def _suggest(self, scope: Scope, step: Formula) -> None:
        secrets, line = len(self.game.secrets_read), scope.text(step)
        lines = self.game.state.suggested.setdefault(scope.actor, [])
        if len(self.game.secrets_read) == secrets and line not in lines and len(lines) < NEXT_STEPS:
            lines.append(line)

    def _effect(self, effect: Effect, scope: Scope) -> None:
        action = effect.action
        self.chance.expect_dice(self.agenda.title)
        if not scope.holds(effect.when):
            return
        self.chance.expect_dice_of(action, scope.actor, self.agenda.title)
        with self._deeper(effect.path):
            self.game.charge(effect.size)
            match action:
                case written.Change():
                    effects.change(self.writer, scope, action)
                case written.Mark():
                    effects.mark(self.writer, scope, action)
                case written.Clear():
                    effects.clear(self.writer, scope, action)
                case written.Reset():
                    effects.reset(self.writer, scope, action)
                case written.Add():
                    effects.add(self.writer, scope, action)
                case written.Remove():
                    effects.remove(self.writer, scope, action)
                case _:
                    self._steer(action, scope)

    def _steer(self, action: written.Action, scope: Scope) -> None:
        match action:
            case written.Let(name, amount):
                secrets = len(self.game.secrets_read)
                scope.locals[name] = meanings.thrown(amount.value(scope), scope)
                scope.hide_if_secret(name, secrets)
            case written.UseTable():
                scope.locals["it"] = self.chance.use_table(action)
            case written.MakeMove():
                self._chain(action, scope)
            case _:
                self.game.state.is_over = True

    # Moves

    def _chain(self, action: written.MakeMove, scope: Scope) -> None:
        move = self.game.book.moves[action.move]
        who = action.actor.value(scope) if action.actor else Someone(scope.actor)
        for each in meanings.members(who, scope):
            if not isinstance(each, Someone):
                raise Misuse("a move is made for a character. After for, name one.")
            theirs = Scope(self.game, each.name)
            for name, node in action.settings:
                secrets = len(self.game.secrets_read)
                if name in move.parameters and (value := node.value(scope)) is not None:
                    theirs.locals[name] = arguments.fitted(theirs, move.parameters[name], value)
                    theirs.hide_if_secret(name, secrets)
            if self.agenda.has_raised(each.name) or not self.attempt(move, theirs):
                self.agenda.add("move", move.name, theirs)

    def attempt(self, move: Move, scope: Scope) -> bool:
        """Makes a move for an effect, or passes it over. False if a player must be asked first."""
        own = scope.copy()
        lacking = arguments.complete(own, move)
        if lacking and not lacking.has_options:
            raise Misuse(f"{move.name} needs its {lacking.name}. Add: with {lacking.name} = …")
        if lacking:
            return not arguments.allowed(own, lacking)
        if arguments.unmet_need(own, move) is None:
            self.make(move, own)
        return True

    def prepare(self, move: Move, scope: Scope) -> None:
        """All that comes before the roll."""
        for result in move.before:
            self.carry_out(result, scope)
        for name, formula in move.let.items():
            self.chance.expect_dice(name.replace("_", " "))
            scope.bind(name, formula, meanings.content)

    def make(self, move: Move, scope: Scope) -> None:
        outer = self.agenda.title
        self.agenda.title = outer if move.hidden and outer else move.title
        with self._deeper(move.path):
            secrets = len(self.game.secrets_read)
            self.prepare(move, scope)
            roll = MoveRoll(move, scope)
            dice = roll.check().throw(self.chance.turn) if roll.pools else []
            self.game.charge(10 * len(dice))
            faces = [[die.face for die in pool] for pool in roll.parted(dice)]
            last = self._keep_for_revision(roll, scope, faces, secrets)
            with self.journalling(last):
                self.conclude(roll, faces, dice, last)
        self.agenda.title = outer

    def _keep_for_revision(
        self, roll: MoveRoll, scope: Scope, faces: list[list[int]], secrets: int
    ) -> LastRoll | None:
        state, move = self.game.state, roll.move
        is_open = self.turn and self.turn.audience.table and len(self.game.secrets_read) == secrets
        if not (is_open and faces and move.name in self.game.book.revisers):
            return None
        last = state.last_rolls[scope.actor] = LastRoll(
            state.new_id(), move.name, dict(scope.locals), roll.dice, faces
        )
        return last

    @contextmanager
    def journalling(self, last: LastRoll | None) -> Iterator[None]:
        """What happens inside this is part of that roll, and is taken back with it."""
        if last is None:
            yield
            return
        outer, secrets = (self.agenda.roll, self.teller.about), len(self.game.secrets_read)
        self.agenda.roll, self.teller.about = last.id, f"roll {last.id}"
        self.writer.journals.append(last.changes)
        yield
        self.writer.journals.pop()
        self.agenda.roll, self.teller.about = outer
        if len(self.game.secrets_read) > secrets and self._has_secrets(last):
            rolls = self.game.state.last_rolls
            self.game.state.last_rolls = {k: each for k, each in rolls.items() if each is not last}

    def _has_secrets(self, last: LastRoll) -> bool:
        """Every view has the last rolls, so one that has changed a secret cannot be kept."""
        fields = (getattr(each, "field", None) for each in last.changes)
        return any(
            self.game.is_foe(each.holder) or ((rules := self.game.rules_of(each)) and rules.secret)
            for each in fields
            if each
        )

    def conclude(
        self,
        roll: MoveRoll,
        faces: Sequence[Sequence[int]],
        dice: Sequence[Die | str],
        last: LastRoll | None,
    ) -> None:
        """Reads and tells the dice, and carries out what they come to."""
        move, secrets = roll.move, len(self.game.secrets_read)
        reading = roll.read(faces)
        scope = reading.scope
        if last:
            last.read = {k: v for k, v in scope.locals.items() if last.locals.get(k, ...) != v}
        if dice:
            reporting.tell_roll(self.teller, roll, reading, dice, secrets)
        if dice and self.turn and reading.outcome:
            text = official.text_of(self.turn, self.game.book, move)
            self.teller.tell(*map(Aside, official.on_outcome(text, reading.outcome.name)))
        results = [result for flag in reading.flags for result in flag.results]
        for result in (
            *results,
            *(reading.outcome.results if reading.outcome else ()),
            *move.results,
        ):
            self.carry_out(result, scope)
        self.upkeep.settle()
        if self.turn:  # A move's own data comes after that of any move that it has made.
            self.data |= reporting.data_of(self.teller, roll, reading, self.turn.viewer)
