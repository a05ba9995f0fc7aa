"""Reads a move, laid over the shared roll that it uses."""

import re
from collections.abc import Mapping
from typing import TypeVar

from oddie import clipped
from oddie.formats import read_ranges
from oddie_game_files import limits
from oddie_game_files.file import shape
from oddie_game_files.file.positions import Path
from oddie_game_files.rules.lines import LineReader, Names, as_label, as_list
from oddie_game_files.rules.model import Flag, Formula, Move, Outcome, Result, Revision
from oddie_game_files.rules.parameters import read_parameter
from oddie_game_files.rules.results import in_full, read_effects, read_result

T = TypeVar("T")

TOTAL = "total"
_MOVE_NAME = re.compile(r"(?=.{1,60}\Z)[^\W_]++(?:-[^\W_]++)*+")
_ONE_WORD = re.compile(r"[a-z][a-z0-9]{0,31}")


class MoveReader:
    def __init__(self, reader: LineReader, name: str, written: shape.Move) -> None:
        self._reader, self._name, self._written = reader, name, written
        self._path: Path = ("moves", name)
        self._layers: list[tuple[Path, shape.Move]] = [(self._path, written)]
        """The shared roll, if there is one, and then the move."""
        rolls = reader.book.file.rolls
        if written.uses in rolls:
            self._layers.insert(0, (("rolls", written.uses), rolls[written.uses]))
        elif written.uses:
            fix = f"Add [rolls.{clipped(written.uses)}]."
            reader.mistakes.unknown((*self._path, "uses"), "shared roll", written.uses, rolls, fix)
        self.names: Names = set()

    def read(self) -> Move:
        reader, move = self._reader, self._heading()
        for roll in (layer.roll for _, layer in self._layers if layer.roll):
            reader.unrolled |= {"dice", "outcome", *(roll if isinstance(roll, dict) else [TOTAL])}
        self._parameters(move)
        for path, layer in self._layers:
            move.needs += self._needs(path, layer)
            effects = read_effects(reader, layer.before, (*path, "before"), self.names)
            move.before += [Result(path=path, effects=effects)] if effects else []
        move.let = self._named({**self._each("let", own_first=True)})
        self._roll(move)
        for path, layer in self._layers:
            move.results.append(read_result(reader, layer, path, self.names, conditional=False))
        data: dict[str, tuple[Path, shape.Expression]] = self._each("data")
        for name, (path, written) in data.items():
            move.data[name] = reader.formula(written, path, self.names)
        reader.advice = ""
        return move

    def _heading(self) -> Move:
        name, written, shared = self._name, self._written, self._layers[0][1]
        if not (_MOVE_NAME.fullmatch(name) and name == name.lower()):
            self._reader.mistakes.add(
                self._path,
                f"“{clipped(name)}” cannot name a move. Use lower-case words with hyphens "
                "between them, as in take-a-risk.",
            )
        command = written.command or ""
        if command is True:
            command = name if _ONE_WORD.fullmatch(name) and shared.command else ""
        if len(self._layers) > 1:
            self._reader.advice = (
                f"Give the move {clipped(name)} an argument or a let of that name."
            )
        return Move(
            name=name,
            path=self._path,
            title=written.title or as_label(name),
            summary=written.summary,
            group=written.group or shared.group,
            rules=as_list(written.rules),
            command="" if written.hidden else command,
            aliases=written.aliases,
            hidden=written.hidden,
            who=written.who or shared.who or "character",
            takes_turn=written.turn or shared.turn,
        )

    def _each(self, key: str, *, own_first: bool = False) -> dict[str, tuple[Path, T]]:
        """The entries of one key of both layers. The move's take the place of the roll's."""
        found: dict[str, tuple[Path, T]] = {}
        for path, layer in reversed(self._layers) if own_first else self._layers:
            for name, each in getattr(layer, key).items():
                if not (own_first and name in found):
                    found[name] = (*path, key, name), each
        return found

    def _parameters(self, move: Move) -> None:
        reader = self._reader
        written: dict[str, tuple[Path, str | list[str] | shape.Argument]]
        written = self._each("args", own_first=True)
        # A move that works out a value takes no argument for it.
        written = {
            k: v
            for k, v in written.items()
            if k in self._written.args or k not in self._written.let
        }
        self.names |= written.keys()
        for name, (path, each) in written.items():
            if reader.is_name(name, path):
                move.parameters[name] = read_parameter(reader, name, each, path, self.names)
        if len(written) > limits.ARGUMENTS:
            reader.mistakes.add(self._path, f"a move takes {limits.ARGUMENTS} arguments at most.")
        floating = ("bonus", "flag")
        in_order = [p for p in move.parameters.values() if not (p.named or p.kind in floating)]
        for each_but_last in in_order[:-1]:
            if each_but_last.kind == "text":
                reader.mistakes.add(
                    written[each_but_last.name][0],
                    "a text takes the rest of the line. Put it last, or make it a word.",
                )

    def _needs(self, path: Path, layer: shape.Move) -> list[tuple[Formula, Formula]]:
        reader, names = self._reader, self.names
        needs = [(each, reason, (*path, "needs", each)) for each, reason in layer.needs.items()]
        found = [(reader.formula(c, at, names), reader.text(r, at, names)) for c, r, at in needs]
        if when := reader.maybe(layer.when, (*path, "when"), names):
            found.append((when, reader.text("That move cannot be made now.", path, names)))
        return found

    def _named(self, written: Mapping[str, tuple[Path, shape.Expression]]) -> dict[str, Formula]:
        found = {}
        for name, (path, each) in written.items():
            if self._reader.is_name(name, path):
                found[name] = self._reader.formula(each, path, self.names)
                self.names.add(name)
        return found

    def _roll(self, move: Move) -> None:
        reader, values = self._reader, dict[str, tuple[Path, shape.Expression]]()
        for path, layer in self._layers:
            if isinstance(layer.roll, dict):
                values |= {k: ((*path, "roll", k), v) for k, v in layer.roll.items()}
            else:
                values[TOTAL] = (*path, "roll"), layer.roll
        if isinstance(roll := self._written.roll, str) and roll in reader.book.file.rolls:
            reader.advice = f'To use that shared roll, write uses = "{roll}".'
        move.roll = self._named(values)
        reader.unrolled = set()
        self.names |= {"dice", "outcome"}
        move.flags = self._flags()
        move.outcomes = self._outcomes(move)
        for path, layer in self._layers:
            move.label = reader.maybe_text(layer.label, (*path, "label"), self.names) or move.label
            move.show = reader.maybe_text(layer.show, (*path, "show"), self.names) or move.show

    def _flags(self) -> list[Flag]:
        reader, flags = self._reader, dict[str, Flag]()
        for above, layer in self._layers:
            for name, short in layer.flags.items():
                path = (*above, "flags", name)
                written = shape.Flag(when=short) if isinstance(short, str) else short
                flag = flags.setdefault(name, Flag(name=name))
                flag.when = reader.maybe(written.when, (*path, "when"), self.names) or flag.when
                flag.shown &= written.shown
                if reader.is_name(name, path) and flag.when is None:
                    reader.mistakes.add(path, f'say when {name} holds, as in when = "total = 12".')
                self.names.add(name)
                flag.results.append(
                    read_result(reader, written, path, self.names, conditional=False)
                )
        return list(flags.values())

    def _outcomes(self, move: Move) -> list[Outcome]:
        reader, found = self._reader, dict[str, Outcome]()
        before = set(self.names)
        for above, layer in self._layers:
            inherited = {key: each for old, each in found.items() for key in (old, each.name)}
            for key, short in layer.outcomes.items():
                path, written, names = (*above, "outcomes", key), in_full(short), set(before)
                if inherited and key not in inherited:
                    fix = "Add it to the shared roll."
                    reader.mistakes.unknown(path, "outcome", key, inherited, fix)
                    continue
                outcome = inherited.get(key) or found.setdefault(
                    key, self._outcome(key, path, move)
                )
                outcome.when = reader.maybe(written.when, (*path, "when"), names) or outcome.when
                if isinstance(written, shape.Outcome):
                    outcome.name = written.name or outcome.name
                    outcome.good = outcome.good if written.good is None else written.good
                outcome.results.append(read_result(reader, short, path, names, conditional=False))
                self.names |= names
        if len(found) > limits.OPTIONS:
            reader.mistakes.add(self._path, f"that is over {limits.OPTIONS} outcomes. Use a table.")
        return list(found.values())

    def _outcome(self, key: str, path: Path, move: Move) -> Outcome:
        ranges = (read_ranges(key) if len(key) < 100 else None) or []
        if ranges and TOTAL not in move.roll:
            self._reader.mistakes.add(
                path, f'“{key}” is a range of the total. Add roll = "2d6", or name a roll.total.'
            )
        return Outcome(name=key.replace("-", "–") if ranges else key, path=path, ranges=ranges)

    def revision(self, revised: Mapping[str, Names]) -> Revision:
        """`revised` has the names that each other move knows. Call it before `read`."""
        reader, written, moves = self._reader, self._written, self._reader.book.file.moves
        targets = set()
        for each in as_list(written.revises):
            found = {name for name in revised if each in (name, moves[name].uses)}
            if not found:
                known = [*reader.book.file.rolls, *revised]
                path = (*self._path, "revises")
                reader.mistakes.unknown(path, "roll", each, known, "Name a move that rolls.")
            targets |= found
        reader.charge(len(revised) + sum(len(revised[name]) for name in targets), self._path)
        theirs = {name for target in targets for name in revised[target]}
        self.names |= theirs | written.args.keys()
        reroll = written.reroll if isinstance(written.reroll, dict) else {"": written.reroll}
        return Revision(
            moves=frozenset(targets),
            change=self._about_their_values("change", written.change, theirs),
            reroll=self._about_their_values("reroll", reroll, theirs | {""}),
            only_if_better=written.only_if_better,
        )

    def _about_their_values(
        self, key: str, written: Mapping[str, shape.Expression], theirs: Names
    ) -> dict[str, Formula]:
        reader, path = self._reader, (*self._path, key)
        for name in written.keys() - theirs:
            fix = "Name one of that roll's arguments or values."
            reader.mistakes.unknown((*path, name), "value", name, theirs, fix)
        return {k: reader.formula(v, (*path, k), self.names) for k, v in written.items()}


def is_a_command_word(word: str) -> bool:
    return _ONE_WORD.fullmatch(word) is not None
