"""Finds outcomes that no roll reaches, and rolls that reach none, by trying each on many sheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import comb, prod
from typing import TypeVar

from oddie import Refusal, clipped
from oddie.formats import Mistake
from oddie.parts import Outcome
from oddie.ports import SeededDice
from oddie_game_files import limits
from oddie_game_files.language import effects, meanings, tree
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import Dice, Faces, FieldOf, Value
from oddie_game_files.play import arguments
from oddie_game_files.play.game import Game
from oddie_game_files.play.rolling import MoveRoll
from oddie_game_files.play.scope import Scope, bounds
from oddie_game_files.play.state import Character, Entry, State, Stored
from oddie_game_files.rules.model import Field, Formula, Move, Parameter, Rulebook
from oddie_game_files.rules.moves import TOTAL

T = TypeVar("T")

_SHEETS = 60
"""For each move. If they are all that there can be, what is not found is not there."""
_SOMEONE = "Someone"
_BONUSES = (0, 1, -1, 3, -3, 6, -6)
_GROWTH = 12
_LARGEST_THROW = 3_000


class _CannotTry(Exception):
    """The roll depends on more than a sheet, such as a track or another character."""


def unreached(book: Rulebook) -> list[Mistake]:
    found: dict[Mistake, None] = {}
    work = limits.CHECK_WORK
    for move in (each for each in book.moves.values() if each.outcomes and each.roll and work > 0):
        trial = _Trial(book, move, min(work, limits.CHECK_WORK // 10))
        with suppress(_CannotTry):
            found |= dict.fromkeys(trial.mistakes())
        work -= trial.work_done
    return sorted(found)[: limits.MISTAKES]


class _Trial(Game):
    """A game in which each value that is read is picked from what it could be."""

    def __init__(self, book: Rulebook, move: Move, work: int) -> None:
        super().__init__(book, State(characters=[Character(_SOMEONE)]))
        self._move, self._work, self.work_left = move, work, work
        self._dice = SeededDice(1)
        self._picks: list[int] = []
        self._sizes: list[int] = []
        self._values: dict[FieldOf, Stored] = {}
        self._is_sampling = False
        self._is_complete = True
        self._reached: set[int] = set()
        self._stray = ""

    @property
    def work_done(self) -> int:
        return self._work - self.work_left

    def mistakes(self) -> Iterator[Mistake]:
        move, mistake = self._move, self.book.layers.mistake
        last = move.outcomes[-1]
        for _ in range(_SHEETS):
            self._try_a_sheet()
            all_reached = len(self._reached) == len(move.outcomes)
            if (
                all_reached and (self._stray or not (last.when or last.ranges))
            ) or not self._next():
                break
        else:
            self._is_complete = False
        if self._stray:
            text = f"{self._stray} reaches no outcome of {move.name}. Widen one, or add one."
            yield mistake(last.path[:-1], text)
        for each in (e for e in move.outcomes if id(e) not in self._reached and self._reached):
            text = (
                f"no roll of {move.name} reaches “{clipped(each.name)}”. Change it, or remove it."
            )
            is_sure = self._is_complete and self.work_left > 0
            if each.path[0] == "moves":  # Not every move need reach all of a shared roll's.
                yield mistake(
                    each.path,
                    text if is_sure else f"as far as I tried, {text}",
                    is_note=not is_sure,
                )

    def _next(self) -> bool:
        """Moves on to the next sheet: each in turn if they are few, or else any."""
        if prod(self._sizes) > _SHEETS:
            self._is_sampling, self._is_complete = True, False
        while self._picks and self._picks[-1] == self._sizes[len(self._picks) - 1] - 1:
            self._picks.pop()
        if self._picks:
            self._picks[-1] += 1
        if self._is_sampling:
            self._picks = []
        return (self._is_sampling or bool(self._picks)) and self.work_left > 0

    def _pick(self, options: Sequence[T]) -> T:
        if not options:
            raise _CannotTry
        index = len(self._sizes)
        self._sizes.append(len(options))
        if index == len(self._picks):
            self._picks.append(self._dice.roll(len(options)) - 1 if self._is_sampling else 0)
        return options[self._picks[index] % len(options)]

    def _try_a_sheet(self) -> None:
        self._sizes, self._values = [], {}
        scope = Scope(self, _SOMEONE)
        try:
            for name, parameter in self._move.parameters.items():
                scope.locals[name] = self._pick(self._could_be(scope, parameter))
            if self._move.before and self._names_values_early():
                raise _CannotTry
            for name, formula in self._move.let.items():
                scope.bind(name, formula, meanings.content)
            self._throw_all(MoveRoll(self._move, scope))
        except (Refusal, Misuse):
            self._is_complete = False
        del self._picks[len(self._sizes) :]

    def _names_values_early(self) -> bool:
        return any(
            isinstance(e.action, effects.Let) and "before" in e.path for e in self.book.effects
        )

    def _throw_all(self, roll: MoveRoll) -> None:
        def read(faces: Sequence[int]) -> Outcome:
            reading = roll.read(roll.parted(faces))
            if reading.outcome:
                self._reached.add(id(reading.outcome))
            elif not self._stray:
                has_total = TOTAL in self._move.roll
                self._stray = (
                    f"a total of {roll.total(reading.scope)}"
                    if has_total
                    else f"a throw of {', '.join(map(str, faces))}"
                )
            return Outcome("")

        if prod(comb(e.sides + e.count - 1, e.count) for e in roll.pools) > _LARGEST_THROW:
            self._is_complete = False
        else:
            replace(roll.check(), read=read).odds()

    def _could_be(self, scope: Scope, parameter: Parameter) -> Sequence[Value]:
        self._is_complete &= parameter.kind not in ("bonus", "number", "dice")
        if self._move.hidden and parameter.kind in ("number", "bonus"):
            raise _CannotTry  # Only the effects that make it know what it is given.
        match parameter.kind:
            case "bonus":
                return _BONUSES
            case "flag":
                return (0, 1)
            case "number":
                return range(parameter.low, min(parameter.high, parameter.low + _GROWTH) + 1)
            case "word" | "text":
                return ("something",)
            case "dice":
                return [Dice(((1, sides),)) for sides in (6, 4, 12, 20)]
            case "any field":
                return (FieldOf(_SOMEONE, "something"),)
        return list(arguments.options(scope, parameter).values())

    def entries(self, collection: str, owner: str) -> list[Entry]:
        raise _CannotTry

    def stored(self, field: FieldOf, rules: Field) -> Stored:
        if field not in self._values:
            self._values[field] = 0  # For a bound that depends on its own field.
            self._values[field] = self._pick(self._could_hold(field, rules))
        return self._values[field]

    def _could_hold(self, field: FieldOf, rules: Field) -> Sequence[Stored]:
        if rules.kind == "text":
            raise _CannotTry
        if rules.kind != "number":
            return (0, 1) if rules.kind == "flag" else (6, 4, 8, 10, 12)
        scope = Scope(self, _SOMEONE)
        arrays = [
            n
            for each in self.book.groups.values()
            if field.field in each.fields
            for n in each.array
        ]
        starts = arrays or (
            [self._start(scope, rules.start, face) for face in (min, max)] if rules.start else [0]
        )
        low, high = bounds(scope, field, rules)
        # Players may write what they like within bounds, but without any only effects are counted.
        growth = _GROWTH if self._is_changed(field.field) or not (rules.start or arrays) else 0
        self._is_complete &= not growth or None not in (low, high)
        low = min(starts) - growth if low is None else low
        return range(low, (max(starts) + growth if high is None else high) + 1)

    def _start(self, scope: Scope, start: Formula, face: Callable[[int, int], int]) -> int:
        usual = self.throw
        self.throw = lambda d: Faces(
            tuple(face(1 if s else -1, s or 1) for n, s in d.kinds for _ in range(n)), d.bonus
        )
        try:
            return scope.number(start)
        finally:
            self.throw = usual

    def _is_changed(self, name: str) -> bool:
        """Whether an effect may raise or set it: by its name, or through an argument."""
        self.charge(len(self.book.effects) // 10)
        fields = {*self.book.sheet, *self.book.shared} - {name}
        return any(
            isinstance(action := each.action, effects.Change | effects.Mark)
            and not (
                isinstance(action.target, tree.Name | tree.Attribute)
                and action.target.name in fields
            )
            for each in self.book.effects
        )
