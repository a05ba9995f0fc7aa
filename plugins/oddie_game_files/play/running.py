"""Follows the rules for one command: its moves, their results, and the effects in those."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from oddie import TABLE, Audience, Die, Refusal, Roll, Span, Turn, clipped
from oddie_game_files import limits
from oddie_game_files.file.positions import Path
from oddie_game_files.language import effects as written
from oddie_game_files.language import meanings, tree
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.meanings import signed
from oddie_game_files.language.values import (
    Dice,
    EntryId,
    Faces,
    FieldOf,
    Several,
    Someone,
    Value,
    Word,
)
from oddie_game_files.play import arguments, effects
from oddie_game_files.play.agenda import Agenda
from oddie_game_files.play.game import Game
from oddie_game_files.play.rolling import MoveRoll, Reading, pools_of
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import LastRoll, State
from oddie_game_files.play.telling import Teller
from oddie_game_files.play.upkeep import Upkeep
from oddie_game_files.play.writing import Writer
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Effect, Move, Result, Rulebook
from oddie_game_files.rules.moves import TOTAL


class Run:
    """With no turn it only tries the rules out, on a state that nobody will keep."""

    def __init__(self, game: Game, turn: Turn[State] | None = None) -> None:
        self.game, self.turn = game, turn
        self.teller = Teller(game, turn)
        self.writer = Writer(game, self.teller, self.happen)
        self.upkeep = Upkeep(game, self.teller, self.writer)
        self.agenda = Agenda(game, turn.audience if turn else TABLE)
        self.offers: list[tuple[str, Scope]] = []
        self.data: dict[str, Any] = {}
        self._depth = 0
        game.throw, game.roll_text = self._throw, self._roll_text

    @classmethod
    def of(cls, book: Rulebook, turn: Turn[State]) -> "Run":
        game = Game.of(book, turn)
        if book.has_foes:
            game.take_true_foes(turn)
        return cls(game, turn)

    def _acting(self) -> Turn[State]:
        if self.turn is None:
            raise Refusal("That move has other chances before its roll, so it has no exact odds.")
        return self.turn

    def _throw(self, dice: Dice) -> Faces:
        """Dice that are no move's roll, such as those of `gold +2d6`."""
        turn, what, spans, faces = (
            self._acting(),
            self.teller.rolling_for,
            list[Span](),
            list[int](),
        )
        for pool in pools_of(dice):
            self.game.charge(10 * pool.count)
            thrown = turn.rolls(pool.count, pool.sides, what, fate=pool.fate)
            spans += [" ", *pool.shown(thrown)]
            faces += (each.face for each in thrown)
        if spans:
            total = str(sum(faces) + dice.bonus)
            self.teller.tell(
                Roll(sentence(what), [*spans[1:], signed(dice.bonus)], total),
                to=self.teller.dice_to,
            )
        return Faces(tuple(faces), dice.bonus)

    def _roll_text(self, reference: str) -> str:
        id, _, column = reference.partition(".")
        self.game.charge(50)
        if id in self.game.book.tables:
            return self._acting().roll_on(id, column or None, "program").text
        return str(self._acting().roll_dice(reference, hand="program").total)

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
            if self.turn:
                self.offers += [(scope.text(each), scope) for each in result.next]
            if result.options:
                for actor in self.game.party if result.everyone else [scope.actor]:
                    self.agenda.add(
                        "options", result.id, Scope(self.game, actor, scope.locals, scope.hidden)
                    )

    def _effect(self, effect: Effect, scope: Scope) -> None:
        action = effect.action
        self.teller.rolling_for, self.teller.dice_to = self._purpose(action, scope)
        if not scope.holds(effect.when):
            return
        with self._deeper(effect.path):
            self.game.charge(effect.size)
            match action:
                case written.Change():
                    effects.change(self.writer, scope, action)
                case written.Mark():
                    effects.mark(self.writer, scope, action)
                case written.Clear():
                    effects.clear(self.writer, scope, action)
                case written.Add():
                    effects.add(self.writer, self.teller, scope, action)
                case written.Remove():
                    effects.remove(self.writer, scope, action)
                case _:
                    self._steer(action, scope)

    def _purpose(self, action: written.Action, scope: Scope) -> tuple[str, Audience]:
        """What its dice are for, and who sees them."""
        target = action.target if isinstance(action, written.Change) else None
        name = target.name if isinstance(target, tree.Name | tree.Attribute) else ""
        if rules := self.game.book.sheet.get(name) or self.game.book.shared.get(name):
            owner = (
                scope.actor
                if isinstance(target, tree.Name) and name in self.game.book.sheet
                else ""
            )
            return rules.label, self.teller.audience_of(owner) if rules.secret else TABLE
        name = action.name if isinstance(action, written.Let) else name
        return name.replace("_", " ") or self.agenda.title, TABLE

    def _steer(self, action: written.Action, scope: Scope) -> None:
        match action:
            case written.Let(name, amount):
                secrets = len(self.game.secrets_read)
                scope.locals[name] = meanings.thrown(amount.value(scope), scope)
                scope.hide_if_secret(name, secrets)
            case written.UseTable():
                scope.locals["it"] = self._use_table(action)
            case written.MakeMove():
                self._chain(action, scope)
            case _:
                self.game.state.is_over = True

    def _use_table(self, action: written.UseTable) -> Value:
        turn = self._acting()
        self.game.charge(50)
        if action.verb == "shuffle":
            turn.shuffle(action.table)
            return None
        row = turn.draw(action.table) if action.verb == "draw" else turn.roll_on(action.table)
        self.teller.tell(Roll(turn.table(action.table).title, row.dice, row.text))
        return Word(clipped(row.text, limits.TEXT_CHARACTERS), row.number, row.cells)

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
            self.teller.rolling_for, self.teller.dice_to = name.replace("_", " "), TABLE
            scope.bind(name, formula, meanings.content)

    def make(self, move: Move, scope: Scope) -> None:
        outer = self.agenda.title
        self.agenda.title = outer if move.hidden and outer else move.title
        with self._deeper(move.path):
            secrets = len(self.game.secrets_read)
            self.prepare(move, scope)
            roll = MoveRoll(move, scope)
            dice = roll.check().throw(self._acting()) if roll.pools else []
            self.game.charge(10 * len(dice))
            faces = [[die.face for die in pool] for pool in roll.parted(dice)]
            last = self._keep_for_revision(move, scope, faces, secrets)
            with self.journalling(last):
                self.conclude(roll, faces, dice)
        self.agenda.title = outer

    def _keep_for_revision(
        self, move: Move, scope: Scope, faces: list[list[int]], secrets: int
    ) -> LastRoll | None:
        state = self.game.state
        is_open = self.turn and self.turn.audience.table and len(self.game.secrets_read) == secrets
        if not (is_open and faces and move.name in self.game.book.revisers):
            return None
        last = state.last_rolls[scope.actor] = LastRoll(
            state.new_id(), move.name, dict(scope.locals), faces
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
        self, roll: MoveRoll, faces: Sequence[Sequence[int]], dice: Sequence[Die | str]
    ) -> None:
        """Reads and tells the dice, and carries out what they come to."""
        move, secrets = roll.move, len(self.game.secrets_read)
        reading = roll.read(faces)
        scope = reading.scope
        if dice:
            self._tell_roll(roll, reading, dice, secrets)
        results = [result for flag in reading.flags for result in flag.results]
        for result in (
            *results,
            *(reading.outcome.results if reading.outcome else ()),
            *move.results,
        ):
            self.carry_out(result, scope)
        self.upkeep.settle()
        self._add_data(roll, reading)

    def _tell_roll(
        self, roll: MoveRoll, reading: Reading, dice: Sequence[Die | str], secrets: int
    ) -> None:
        scope, outcome = reading.scope, roll.named(reading)
        label, spans = roll.label(scope), roll.spans(scope, dice)
        style = "strong" if outcome.good is None else "good" if outcome.good else "bad"
        line = Roll(label, spans, outcome.text or "", style)  # type: ignore[arg-type]
        to = self.teller.audience_since(secrets)
        if to.table or not reading.outcome:
            self.teller.tell(line, to=to)
        else:
            who = f"{scope.actor} · {roll.move.title}" if scope.actor else roll.move.title
            self.teller.tell(Roll(who, roll.spans(scope, dice, bare=True), line.result, line.style))

    def _add_data(self, roll: MoveRoll, reading: Reading) -> None:
        """A move's own data comes after that of any move that it has made."""
        move, scope = roll.move, reading.scope
        if reading.outcome and (roll.pools or not move.hidden):
            self.data["outcome"] = reading.outcome.name
        self.data |= {flag.name: flag in reading.flags for flag in move.flags}
        values: Mapping[str, Any] = {**({TOTAL: None} if TOTAL in move.roll else {}), **move.data}
        for name, formula in values.items() if self.turn else ():
            secrets = len(self.game.secrets_read)
            value = (
                scope.work_out(formula, _for_scripts)
                if formula
                else _for_scripts(scope.look_up(TOTAL), scope)
            )
            if self.turn and self.teller.audience_since(secrets).admits(self.turn.viewer):
                self.data[name] = (
                    bool(value) if formula and _is_a_condition(formula.node, scope) else value
                )


def _is_a_condition(node: tree.Node, scope: Scope) -> bool:
    if isinstance(node, tree.Name | tree.Attribute):
        field = node.value(scope)
        rules = scope.game.rules_of(field) if isinstance(field, FieldOf) else None
        return rules is not None and rules.kind == "flag"
    return isinstance(node, tree.Comparison | tree.Logic | tree.Not)


def _for_scripts(value: Value, world: Any) -> Any:
    value = meanings.content(value, world)
    if isinstance(value, Several):
        return [_for_scripts(each, world) for each in meanings.members(value, world)]
    if isinstance(value, Dice | Someone | EntryId):
        return meanings.text(value, world)
    return meanings.number(value, world) if isinstance(value, Faces | Word) else value
