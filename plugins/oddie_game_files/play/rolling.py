"""A move's roll as a `Check`: which dice it throws, what they come to, and how they are shown."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, chain, groupby, pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oddie import CommandOdds, Refusal, Span
from oddie.parts import Check, Outcome, Pool
from oddie_game_files import limits
from oddie_game_files.language import meanings, tree
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.functions import checked_dice
from oddie_game_files.language.meanings import signed
from oddie_game_files.language.values import FATE, Dice, Faces, FieldOf, Value, Word
from oddie_game_files.play.game import RuleFault
from oddie_game_files.play.scope import Scope
from oddie_game_files.rules import model
from oddie_game_files.rules.model import Flag, Move
from oddie_game_files.rules.moves import TOTAL

T = TypeVar("T")

NO_OUTCOME = "no outcome"
_PICKING = ("max", "min", "highest", "lowest", "count")
OTHER_DICE = "That roll would now have other dice, so it cannot be changed. Try `undo`."


class Reading(Struct, frozen=True):
    """What one throw comes to."""

    scope: Scope
    outcome: model.Outcome | None
    flags: list[Flag]


def pools_of(dice: Dice) -> list[Pool]:
    return [
        Pool(count, sides or 3, fate=sides == FATE) for count, sides in checked_dice(dice).kinds
    ]


class MoveRoll:
    """The dice are found by working the roll out once, with a 1 on every face."""

    def __init__(
        self,
        move: Move,
        scope: Scope,
        fixed: Mapping[str, Value] | None = None,
        thrown: Sequence[Dice] | None = None,
    ) -> None:
        """`thrown` spares that, for dice that are only read again."""
        self.move, self._scope, self._fixed = move, scope, fixed or {}
        self.pools: list[Pool] = []
        self.names: list[str] = []
        """The named value that throws each pool."""
        self._throws: list[tuple[Dice, range]] = []
        self._naming = ""
        self._is_reread = thrown is not None
        if thrown is None:
            self._named_values(self._plan)
        for dice in thrown or ():
            self._plan(dice)

    @property
    def dice(self) -> list[Dice]:
        return [dice for dice, _ in self._throws]

    def _plan(self, dice: Dice) -> Faces:
        start, pools = len(self.pools), pools_of(dice)
        self.pools += pools
        self.names += [self._naming] * len(pools)
        self._throws.append((dice, range(start, len(self.pools))))
        if sum(each.count for each in self.pools) > limits.DICE:
            raise Misuse(f"that is over {limits.DICE} dice. Throw fewer.")
        return Faces((1,) * sum(each.count for each in pools), dice.bonus)

    def _named_values(self, throw: Callable[[Dice], Faces]) -> Scope:
        scope, game = self._scope.copy(), self._scope.game
        usual, game.throw = game.throw, throw
        try:
            for name, formula in self.move.roll.items():
                self._naming = name
                scope.bind(name, formula, meanings.thrown)
                if name in self._fixed:
                    scope.locals[name] = self._fixed[name]
        finally:
            game.throw = usual
        return scope

    def parted(self, dice: Sequence[T]) -> list[Sequence[T]]:
        """The dice of each pool."""
        ends = accumulate((each.count for each in self.pools), initial=0)
        return [dice[start:end] for start, end in pairwise(ends)]

    def read(self, faces: Sequence[Sequence[int]]) -> Reading:
        planned = iter(self._throws)

        def throw(dice: Dice) -> Faces:
            expected, pools = next(planned, (None, range(0)))
            if dice != expected and self._is_reread:
                raise Refusal(OTHER_DICE)
            if dice != expected:
                raise Misuse("which dice are thrown depends on other dice. Make that another move.")
            return Faces(
                tuple(f for index in pools for f in faces[index]), dice.bonus, tuple(pools)
            )

        scope = self._named_values(throw)
        if "dice" not in scope.locals:
            scope.locals["dice"] = Faces(tuple(chain(*faces)), 0, tuple(range(len(faces))))
        flags = []
        for flag in self.move.flags:
            scope.locals[flag.name] = holds = int(scope.holds(flag.when))
            flags += [flag] if holds else []
        outcome = next((each for each in self.move.outcomes if self._holds(each, scope)), None)
        scope.locals["outcome"] = outcome.name if outcome else ""
        return Reading(scope, outcome, flags)

    def total(self, scope: Scope) -> int:
        try:
            return meanings.number(scope.look_up(TOTAL), scope)
        except Misuse as error:
            raise scope.game.fault(self.move.roll[TOTAL].path, error) from None

    def _holds(self, outcome: model.Outcome, scope: Scope) -> bool:
        scope.charge(len(outcome.ranges))
        total = self.total(scope) if outcome.ranges else 0
        is_in_range = not outcome.ranges or any(a <= total <= b for a, b in outcome.ranges)
        return is_in_range and scope.holds(outcome.when)

    def named(self, reading: Reading) -> Outcome:
        """A roll with no outcomes is named by its total."""
        also = [each.name.replace("_", " ") for each in reading.flags if each.shown]
        if reading.outcome:
            name, good = reading.outcome.name, reading.outcome.good
        else:
            last = reading.scope.look_up(next(reversed(self.move.roll), TOTAL))
            name, good = (
                NO_OUTCOME if self.move.outcomes else meanings.text(last, reading.scope),
                None,
            )
        return Outcome(name, good, ", ".join([name, *also]), also=also)

    def check(
        self, label: str = "", shown: Callable[[Sequence[Span]], Sequence[Span]] | None = None
    ) -> Check:
        def read(faces: Sequence[int]) -> Outcome:
            return self.named(self.read(self.parted(faces)))

        return Check(label, 0, 1, read, why=self.move.title, more=self.pools, shown=shown)

    def odds(self, work: int) -> CommandOdds:
        """In the order of the move's outcomes."""
        game = self._scope.game
        game.work_left = work
        try:
            found = self.check().odds()
        except (RuleFault, Misuse):
            if game.work_left >= 0:
                raise
            raise Refusal("The exact odds of that are too much work. Try fewer dice.") from None
        order = {each.name: index for index, each in enumerate(reversed(self.move.outcomes))}
        names = sorted(found, key=lambda name: -order.get(name, -1))
        return CommandOdds({name: found[name] for name in names}, getattr(found, "also", {}))

    def label(self, scope: Scope) -> str:
        if self.move.label:
            label = scope.text(self.move.label)
            if self.move.who != "character":
                return label
        else:
            chosen = (scope.locals.get(name) for name in self.move.parameters)
            named = [meanings.text(e, scope) for e in chosen if isinstance(e, FieldOf | Word)]
            label = f"{self.move.title} ({', '.join(named)})" if named else self.move.title
        return label if scope.actor in label else f"{scope.actor} · {label}"

    def spans(self, scope: Scope, dice: Sequence[Span], *, bare: bool = False) -> list[Span]:
        """`bare`: only the dice, because the rest would give a secret away."""
        unshown = dict(enumerate(self.parted(dice)))
        pieces = () if bare else self._as_written(scope) if self.move.show else self._plainly(scope)
        spans: list[Span] = []
        words = ""  # Joined up, since a journal takes any bare number for a die told again.
        for piece in (*pieces, *unshown):
            if isinstance(piece, str):
                words += piece
            elif piece in unshown:
                opening, *faces, closing = self.pools[piece].shown(unshown.pop(piece))
                gap = " " if words and not words.endswith((" ", "(")) else ""
                spans += [f"{words}{gap}{opening}", *faces]
                words = str(closing)
        return [*spans, words]

    def _as_written(self, scope: Scope) -> Iterator[str | int]:
        """Words, and the indexes of the pools that stand among them."""
        show = self.move.show
        assert show
        shown: set[int] = set()
        for piece in show.node.pieces if isinstance(show.node, tree.Text) else ():
            if isinstance(piece, str):
                yield piece
                continue
            is_a_name = isinstance(piece, tree.Blank) and isinstance(piece.of, tree.Name)
            value = scope.value(replace(show, node=piece.of, size=1)) if is_a_name else None  # type: ignore[union-attr]
            if isinstance(value, Faces) and shown.isdisjoint(value.pools) and value.pools:
                shown.update(value.pools)
                yield from value.pools
                yield signed(value.bonus)
            else:
                yield scope.text(replace(show, node=piece, size=1))

    def _plainly(self, scope: Scope) -> Iterator[str | int]:
        last = next(reversed(self.move.roll))
        value, total = (
            scope.look_up(last),
            sum(scope.locals["dice"].faces) if isinstance(scope.locals["dice"], Faces) else 0,
        )
        for index, (name, pools) in enumerate(
            groupby(range(len(self.pools)), self.names.__getitem__)
        ):
            yield " · " if index else ""
            yield "" if name == TOTAL else f"{name.replace('_', ' ')} "
            yield from pools
        if not (self.move.outcomes and isinstance(value, int | Faces)):
            return
        number = meanings.number(value, scope)
        if last != TOTAL:
            yield "" if isinstance(value, Faces) else f" · {last.replace('_', ' ')} {number}"
        elif number == total and sum(each.count for each in self.pools) == 1:
            return
        elif len(self.move.roll) == 1 and _is_a_sum(self.move.roll[TOTAL].node, scope):
            yield f"{signed(number - total)} = {number}"
        else:
            yield f" = {number}"


def _is_a_sum(node: tree.Node, scope: Scope) -> bool:
    """`max(skill, ally.skill)` is none, though no dice are written in it."""
    picks = (e for e in node.walk() if isinstance(e, tree.Call) and e.function in _PICKING)
    return _only_adds(node) and not any(_names_dice(e, scope) for c in picks for e in c.walk())


def _names_dice(node: tree.Node, scope: Scope) -> bool:
    with suppress(Misuse, Refusal):  # It may be in a branch that the roll did not take.
        if isinstance(node, tree.Name | tree.Attribute):
            return isinstance(meanings.content(node.value(scope), scope), Dice)
    return False


def _only_adds(node: tree.Node) -> bool:
    """Whether its total is all of its dice, and some number more or less."""
    if isinstance(node, tree.Arithmetic):
        return _only_adds(node.first) and all(
            (sign == "+" and _only_adds(each))
            or (sign == "-" and not any(isinstance(e, tree.SomeDice) for e in each.walk()))
            for sign, each in node.rest
        )
    has_dice = any(isinstance(each, tree.SomeDice) for each in node.walk())
    return isinstance(node, tree.SomeDice) or not has_dice
