"""What the names in a rule mean, for one character in the middle of one move."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from oddie import Refusal, clipped, whole_number
from oddie_game_files import limits
from oddie_game_files.language import meanings
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.typed_dice import read_dice
from oddie_game_files.language.values import (
    Dice,
    EntryId,
    Faces,
    FieldOf,
    Several,
    Someone,
    Value,
    Word,
    World,
)
from oddie_game_files.play.game import Game
from oddie_game_files.play.state import Entry, Stored, Track, reading
from oddie_game_files.rules.lines import as_name
from oddie_game_files.rules.model import Field, Formula

T = TypeVar("T")


def _itself(value: Value, world: World) -> Value:
    return value


def id_of(entry: Entry) -> EntryId:
    return EntryId(entry.id, entry.name)


class Scope:
    def __init__(
        self,
        game: Game,
        actor: str = "",
        locals: dict[str, Value] | None = None,
        hidden: Iterable[str] = (),
    ) -> None:
        self.game, self.actor = game, actor
        self.locals = dict(locals or {})
        self.hidden = set(hidden)
        """Those of `locals` that came from a secret."""
        self.charge = game.charge

    def copy(self) -> "Scope":
        return Scope(self.game, self.actor, self.locals, self.hidden)

    def of_holder(self, holder: str | int) -> "Scope":
        """Where a field's own rules are read: for its character, or with its entry as `it`."""
        if isinstance(holder, str):
            return Scope(self.game, holder or self.actor)
        entry = self.game.entry(holder)
        owner = entry.owner if entry else ""
        return Scope(self.game, owner or self.actor, {"it": id_of(entry) if entry else None})

    # Formulas

    def work_out(self, formula: Formula, meaning: Callable[[Value, World], T]) -> T:
        try:
            self.charge(formula.size)
            return meaning(formula.node.value(self), self)
        except Misuse as error:
            raise self.game.fault(formula.path, error) from None
        except RecursionError:
            deep = Misuse("values depend on each other too deeply. Work some out in fewer steps.")
            raise self.game.fault(formula.path, deep) from None

    def value(self, formula: Formula) -> Value:
        return self.work_out(formula, _itself)

    def as_stored(self, formula: Formula, rules: Field) -> Stored:
        return self.work_out(formula, lambda value, world: storable(value, rules, world))

    def number(self, formula: Formula) -> int:
        return self.work_out(formula, meanings.number)

    def text(self, formula: Formula) -> str:
        return self.work_out(formula, meanings.text)

    def holds(self, formula: Formula | None) -> bool:
        return formula is None or self.work_out(formula, meanings.holds)

    def surely_holds(self, formula: Formula | None) -> bool:
        """For what is only offered or shown, which no mistake in the rules should stop."""
        try:
            return self.holds(formula)
        except Refusal:
            return False

    def bind(self, name: str, formula: Formula, meaning: Callable[[Value, World], Value]) -> None:
        secrets = len(self.game.secrets_read)
        self.locals[name] = self.work_out(formula, meaning)
        self.hide_if_secret(name, secrets)

    def hide_if_secret(self, name: str, secrets: int) -> None:
        """`secrets` is how many had been read before the name's value was worked out."""
        if len(self.game.secrets_read) > secrets:
            self.hidden.add(name)

    # The world of an expression

    def look_up(self, name: str) -> Value:
        if name in self.locals:
            if name in self.hidden:
                self.game.secrets_read.append("")
            return self.locals[name]
        book = self.game.book
        if name in book.sheet or name in book.shared:
            return self._field(self.actor, name)
        if name in book.groups or name in book.collections:
            return self._several(self.actor, name)
        if name == "name":
            return Someone(self.actor) if self.actor else "Someone"
        if name == "party":
            self.charge(len(self.game.state.characters))
            return Several(tuple(map(Someone, self.game.party)))
        if name == "foes":
            self.charge(len(self.game.foes))
            return Several(
                tuple(Someone(k) for k, e in self.game.foes.items() if e.health != "down")
            )
        turns = self.game.state.turns
        return (turns.round if turns else 1) if name == "round" else None

    def _field(self, holder: str, name: str) -> FieldOf:
        if name in self.game.book.shared:
            return FieldOf("", name)
        if not holder:
            raise Refusal("That takes a character. Type `join` and a name, or `as NAME` before it.")
        return FieldOf(holder, name)

    def _several(self, holder: str, name: str) -> Several:
        known = self.game.severals
        if (holder, name) not in known:
            known[holder, name] = self._gathered(holder, name)
        return known[holder, name]

    def _gathered(self, holder: str, name: str) -> Several:
        game = self.game
        if group := game.book.groups.get(name):
            named = (
                [k for k, line in game.lines(holder).items() if line.is_players]
                if group.any
                else []
            )
            self.charge(len(group.fields) + len(named))
            return Several(tuple(self._field(holder, each) for each in (*group.fields, *named)))
        return Several(tuple(map(id_of, game.entries(name, holder))), name, holder)

    def attribute(self, of: Value, name: str) -> Value:
        match of:
            case None:
                return None
            case Someone():
                return self._of_someone(of, name)
            case EntryId():
                return self._of_entry(of, name)
            case Several(items, collection) if collection and name == "slots":
                return sum(self.slots_of(each.id) for each in items if isinstance(each, EntryId))
            case Several(items):
                self.charge(len(items))
                return Several(tuple(self.attribute(each, name) for each in items))
            case Word(cells=cells) if cells:
                cell = next((text for key, text in cells.items() if as_name(key) == name), "")
                return cell if (number := whole_number(cell)) is None else number
            case FieldOf() if name == "name":
                return self.title(of)
        raise Misuse(f"“{clipped(meanings.text(of, self))}” has no .{name}.")

    def _of_someone(self, someone: Someone, name: str) -> Value:
        book, named = self.game.book, self.locals.get(name)
        if name == "name":
            return someone.name
        if isinstance(named, FieldOf) and name not in book.sheet:
            return self._field(someone.name, named.field)
        if name in book.groups or name in book.collections:
            return self._several(someone.name, name)
        return self._field(someone.name, name)

    def _of_entry(self, of: EntryId, name: str) -> Value:
        entry = self.game.entry(of.id)
        if name == "name":
            return of.title
        if entry is None:
            return None
        if name == "kind":
            return entry.kind
        if name == "owner":
            return Someone(entry.owner) if entry.owner else None
        if isinstance(entry, Track) and name in ("boxes", "size"):
            ticks = meanings.number(FieldOf(entry.id, "ticks"), self)
            return ticks // entry.box if name == "boxes" else entry.segments
        return self.slots_of(entry.id) if name in ("size", "slots") else FieldOf(entry.id, name)

    def slots_of(self, id: int) -> int:
        entry = self.game.entry(id)
        if entry is None or isinstance(entry, Track):
            return 0
        each = self._nested(id, self.game.book.collections[entry.kind].size, meanings.number)
        return max(0, each) * (entry.count or 1)

    def _nested(
        self, holder: str | int, formula: Formula, meaning: Callable[[Value, World], T]
    ) -> T:
        if self.game.depth >= limits.CHAIN:
            raise Misuse("a value is worked out from itself. Break the circle.")
        self.game.depth += 1
        try:
            return self.of_holder(holder).work_out(formula, meaning)
        finally:
            self.game.depth -= 1

    def stored(self, field: FieldOf, rules: Field) -> Stored:
        """What a field holds, as it is saved."""
        found = None if rules.value else self.game.stored(field, rules)
        if found is not None:
            return found
        formula = rules.value or (rules.start if rules is self.game.book.open_field else None)
        if formula is None:
            return "" if rules.kind == "text" else 0
        return self._nested(field.holder, formula, lambda v, world: storable(v, rules, world))

    def read(self, field: FieldOf) -> Value:
        if isinstance(field.holder, str) and field not in self.game.past:
            line = self.game.lines(field.holder).get(field.field)
            if line and line.is_plain:  # Most are, and a move reads hundreds.
                return line.value
        rules = self.game.rules_of(field)
        if rules is None:
            return None
        stored = self.stored(field, rules)
        if isinstance(stored, str):
            return stored
        if rules.kind == "die":
            return Dice(((1, min(stored, limits.SIDES)),) if stored > 0 else ())
        return Word(reading(stored, "number", rules.ladder), stored) if rules.ladder else stored

    def title(self, field: FieldOf) -> str:
        rules = self.game.rules_of(field)
        return rules.label if rules and rules.name == field.field else field.field

    def throw(self, dice: Dice) -> Faces:
        return self.game.throw(dice)

    def read_dice(self, typed: str) -> Dice:
        self.charge(len(typed))
        return read_dice(typed, self)

    def roll_text(self, reference: str) -> str:
        return self.game.roll_text(reference)


def storable(value: Value, rules: Field, world: World) -> Stored:
    """Any value, as a field of this kind keeps it."""
    if rules.kind == "text":
        return meanings.text(meanings.content(value, world), world)
    if rules.kind == "flag":
        return int(meanings.holds(value, world))
    value = meanings.content(value, world)
    if rules.kind == "die" and isinstance(value, Dice):
        return value.sides
    if isinstance(value, str) and value in rules.ladder:
        return rules.ladder[value]
    return meanings.bounded(meanings.number(value, world))


def bounds(scope: Scope, field: FieldOf, rules: Field) -> tuple[int | None, int | None]:
    """A field with only a max stops at 0, as any meter does."""
    if rules.kind == "flag":
        return 0, 1
    own = scope.of_holder(field.holder)
    entry = scope.game.entry_with(field)
    if isinstance(entry, Track) and rules.name == "ticks":
        return 0, entry.segments
    low, high = (
        int(own.as_stored(each, rules)) if each else None
        for each in ((rules.min, rules.max) if rules.kind != "text" else (None, None))
    )
    if rules.kind == "die":
        return low or 4, high or 12
    rungs = rules.ladder.values()
    high = max(rungs, default=None) if high is None else high
    low = min(rungs, default=None if high is None else 0) if low is None else low
    return low, high if high is None or low is None else max(low, high)
