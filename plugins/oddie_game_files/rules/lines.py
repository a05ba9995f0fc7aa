"""Reads each expression, text and effect of a file, and checks the names in it."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from oddie import Refusal, clipped, fold
from oddie.formats import die_totals, looks_like_dice
from oddie_game_files import limits
from oddie_game_files.file import shape
from oddie_game_files.file.mistakes import Mistakes
from oddie_game_files.file.positions import Path
from oddie_game_files.language import effects, tree
from oddie_game_files.language.errors import Misread
from oddie_game_files.language.reader import KEYWORDS, read_expression, read_text
from oddie_game_files.language.tokens import DICE
from oddie_game_files.language.tree import Node
from oddie_game_files.rules.model import Effect, Formula, Rulebook

BUILT_IN = frozenset({"name", "party", "foes", "round"})
OF_ENTRIES = frozenset({"name", "kind", "owner", "ticks", "boxes", "size", "count", "slots"})
_NAME = re.compile(r"[^\W\d]\w{0,39}")

Names = set[str]
"""What a line may name besides the game's own things. `let` and the like add to it."""


class LineReader:
    def __init__(self, book: Rulebook, mistakes: Mistakes) -> None:
        file = book.file
        self.book = book
        self.mistakes = mistakes
        self.advice = ""
        """The fix for an unknown name in what is now being read, if there is a likely one."""
        self.unrolled: Names = set()
        """What the move's roll will name, while the keys that come before it are being read."""
        self._work = 0
        self._collections: dict[str, shape.Track | shape.List] = {**file.tracks, **file.lists}
        self._fields = {*file.sheet, *file.shared}
        own = (*self._fields, *file.groups, *self._collections)
        self._everywhere = {*map(str.lower, own), *BUILT_IN}  # A capital is told of only once.
        columns = (as_name(c) for table in book.tables.values() for c in table.columns)
        of_entries = (name for each in self._collections.values() for name in each.fields)
        self._attributes = {*self._everywhere, *OF_ENTRIES, *of_entries, *columns}
        self._expression, self._text = cache(read_expression), cache(read_text)

    def charge(self, steps: int, path: Path) -> None:
        self._work += steps
        if self._work > limits.READING_WORK:
            self.mistakes.add(path, "the game is too large by here. Shorten its shared rolls.")
            self.mistakes.refuse_if_any()

    def is_name(self, name: str, path: Path) -> bool:
        """Whether expressions could use it. If not, that is reported."""
        if name in KEYWORDS or DICE.fullmatch(name):
            self.mistakes.add(path, f"“{name}” has a meaning in expressions. Use another name.")
        elif not (_NAME.fullmatch(name) and name == name.lower()):
            meant = as_name(name)
            example = meant if _NAME.fullmatch(meant) else "hit_points"
            self.mistakes.add(
                path,
                f"“{clipped(name)}” cannot be a name. Use lower-case letters, digits and _, "
                f"as in {example}.",
            )
        else:
            return True
        return False

    def formula(self, written: bool | int | str, path: Path, names: Names) -> Formula:
        if not isinstance(written, str):
            return self._checked(tree.Constant(int(written)), path, names)
        return self._read(self._expression, written, path, names)

    def maybe(self, written: bool | int | str | None, path: Path, names: Names) -> Formula | None:
        return None if written is None else self.formula(written, path, names)

    def text(self, written: str, path: Path, names: Names) -> Formula:
        return self._read(self._text, written, path, names)

    def maybe_text(self, written: str, path: Path, names: Names) -> Formula | None:
        return self.text(written, path, names) if written else None

    def texts(self, written: str | list[str], path: Path, names: Names) -> list[Formula]:
        return [self.text(each, (*path, i), names) for i, each in enumerate(as_list(written))]

    def _read(self, read: Callable[[str], Node], written: str, path: Path, names: Names) -> Formula:
        try:
            return self._checked(read(written), path, names)
        except Misread as error:
            self.mistakes.add(path, error.args[0])
            return Formula(tree.Text(()), path, 1)

    def _checked(self, node: Node, path: Path, names: Names) -> Formula:
        inside = list(node.walk())
        self.charge(len(inside), path)
        for each in inside:
            if isinstance(each, tree.Name):
                self._check_name(each.name, path, names)
            elif isinstance(each, tree.Attribute):
                self._check_attribute(each.name, path, names)
            elif isinstance(each, tree.TableRoll):
                self._check_reference(each.reference, path)
        return Formula(node, path, len(inside))

    def _check_name(self, name: str, path: Path, names: Names) -> None:
        if name in names or name in self._everywhere:
            return
        if name in self.unrolled:
            self.mistakes.add(
                path,
                f"“{name}” is not known until the roll is made. Name the dice, as in "
                'roll.pool = "3d6", and work on them below it: roll.hits = "count(pool > 4)".',
            )
        else:
            fix = self.advice or f"Add it under [sheet], or if it is a text write '{name}'."
            self.mistakes.unknown(path, "field or value", name, names | self._everywhere, fix)

    def _check_attribute(self, name: str, path: Path, names: Names) -> None:
        if name not in names and name not in self._attributes and not self.book.open_field:
            self.mistakes.unknown(path, "field", name, self._attributes, "Add it, or mend this.")

    def _check_reference(self, reference: str, path: Path) -> None:
        id, _, column = reference.partition(".")
        table = self.book.tables.get(id)
        if table and column and table.column(column) is None:
            self.mistakes.unknown(path, "column", column, table.columns, f"Add it to {id}.")
        elif not table and looks_like_dice(reference):
            try:
                die_totals(reference)
            except Refusal:
                self.mistakes.add(
                    path, f"I can't roll “{clipped(reference)}”. Write it like 2d6+1."
                )
        else:
            self.check_table(id, path)

    def check_table(self, id: str, path: Path) -> None:
        if id not in self.book.file.tables:
            fix = f"Add [tables.{clipped(id)}], with its rows."
            self.mistakes.unknown(path, "table", id, self.book.file.tables, fix)

    def effect(self, written: str, path: Path, names: Names) -> Effect | None:
        try:
            read = effects.read_effect(written)
        except Misread as error:
            self.mistakes.add(path, error.args[0])
            return None
        when = self._checked(read.condition, path, names) if read.condition else None
        effect = Effect(read.action, when, path, self._checked(read.action, path, names).size)
        self._check_action(read.action, path, names)
        self.book.effects.append(effect)
        return effect

    def _check_action(self, action: effects.Action, path: Path, names: Names) -> None:
        match action:
            case effects.Let(name):
                self._check_not_a_field(name, path)
                names.add(name)
            case effects.UseTable(table=id):
                self.check_table(id, path)
                names.add("it")
            case effects.Add(to, settings=settings):
                self._check_adding(to.name, [name for name, _ in settings], path)
                names.add("it")
            case effects.MakeMove(move, settings):
                self._check_move(move, [name for name, _ in settings], path)
            case effects.Change(tree.Name(name)) if name not in names:
                self._check_writable(name, path)

    def _check_not_a_field(self, name: str, path: Path) -> None:
        if name in self._fields:
            self.mistakes.add(path, f"{name} is a field. To change it, leave out let.")

    def _check_writable(self, name: str, path: Path) -> None:
        file = self.book.file
        field = file.sheet.get(name, file.shared.get(name))
        if isinstance(field, shape.Field) and field.value is not None:
            self.mistakes.add(path, f"{name} is worked out, so change what its value depends on.")
        elif name in self._collections:
            self.mistakes.add(path, f"{name} is no field. Use add, remove or mark on it.")

    def _check_adding(self, to: str, fields: Iterable[str], path: Path) -> None:
        collection = self._collections.get(to)
        if collection is None:
            fix = f"Add [lists.{to}], or to raise a number write {to} +1."
            self.mistakes.unknown(path, "track or list", to, self._collections, fix)
            return
        for name in fields:
            if name not in (*collection.fields, "count", "ticks"):
                fix = f"Add fields.{name} to {to}."
                self.mistakes.unknown(path, f"field of {to} called", name, collection.fields, fix)

    def _check_move(self, name: str, given: Iterable[str], path: Path) -> None:
        file = self.book.file
        move = file.moves.get(name)
        if move is None:
            self.mistakes.unknown(path, "move", name, file.moves, f"Add [moves.{clipped(name)}].")
            return
        if move.revises:
            self.mistakes.add(path, f"only a player can make {name}, since it revises a roll.")
        known = [*move.args, *file.rolls.get(move.uses, move).args]
        for each in given:
            if each not in known:
                fix = f"Add args.{each} to it."
                self.mistakes.unknown(path, f"argument of {name} called", each, known, fix)


def as_list(written: str | list[str]) -> list[str]:
    return written if isinstance(written, list) else [written] if written else []


def as_name(label: str) -> str:
    return fold(label).replace(" ", "_")


def as_label(name: str) -> str:
    return sentence(name.replace("_", " ").replace("-", " "))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
