"""Carries out the effects that write on sheets, tracks and lists."""

from collections.abc import Iterator

from oddie import Aside, clipped, fold
from oddie_game_files.language import effects, meanings, tree
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import EntryId, FieldOf, Several, Value
from oddie_game_files.play import entries
from oddie_game_files.play.game import TICKS
from oddie_game_files.play.scope import Scope, id_of
from oddie_game_files.play.state import Line, Track
from oddie_game_files.play.writing import Writer


def _targets(node: tree.Node, scope: Scope) -> Iterator[Value]:
    """An argument that was left out is no target, and no mistake."""
    waiting = [node.value(scope)]
    while waiting:
        scope.charge(1)
        each = waiting.pop()
        if isinstance(each, Several):
            waiting += reversed(each.items)
        elif each is not None:
            yield each


def _not_a(wanted: str, value: Value, scope: Scope) -> Misuse:
    return Misuse(f"“{clipped(meanings.text(value, scope))}” is not {wanted}. Name one.")


def change(writer: Writer, scope: Scope, effect: effects.Change) -> None:
    targets = list(dict.fromkeys(_fields(effect.target, scope)))
    amount = meanings.content(effect.amount.value(scope), scope) if targets else None
    for field in targets:
        writer.change(scope, field, amount, relative=effect.is_relative)


def _fields(node: tree.Node, scope: Scope) -> Iterator[FieldOf]:
    for each in _targets(node, scope):
        if not isinstance(each, FieldOf):
            raise Misuse("only a field can be changed. For a named value, write let x = x + 1.")
        yield each


def mark(writer: Writer, scope: Scope, effect: effects.Mark) -> None:
    times = meanings.number(effect.times.value(scope), scope)
    for each in _targets(effect.target, scope):
        entry = scope.game.entry(each.id) if isinstance(each, EntryId) else None
        if isinstance(each, FieldOf):
            writer.change(scope, each, times, relative=True)
        elif isinstance(entry, Track) and (step := scope.game.book.collections[entry.kind].mark):
            ticks = times * scope.of_holder(entry.id).number(step)
            writer.change(scope, FieldOf(entry.id, TICKS.name), ticks, relative=True)
        elif entry or not isinstance(each, EntryId):
            raise _not_a("a field or a track", each, scope)


def clear(writer: Writer, scope: Scope, effect: effects.Clear) -> None:
    whole = effect.target.value(scope)
    is_a_list = isinstance(whole, Several) and whole.collection
    for each in _targets(effect.target, scope):
        entry = scope.game.entry(each.id) if isinstance(each, EntryId) else None
        if isinstance(each, FieldOf):
            writer.change(scope, each, None, relative=False)
        elif isinstance(entry, Track) and not is_a_list:
            writer.change(scope, FieldOf(entry.id, TICKS.name), 0, relative=False)
        elif entry:
            writer.remove(entry)
        elif not isinstance(each, EntryId):
            raise _not_a("a field, a group, a track or a list", each, scope)


def reset(writer: Writer, scope: Scope, effect: effects.Reset) -> None:
    for field in _targets(effect.target, scope):
        if not isinstance(field, FieldOf):
            raise _not_a("a field or a group", field, scope)
        rules, line = scope.game.rules_of(field), scope.game.line(field)
        first = line.first if isinstance(line, Line) else None
        if first is None and rules and rules.start:
            first = scope.of_holder(field.holder).as_stored(rules.start, rules)
        writer.change(scope, field, first, relative=False)


def remove(writer: Writer, scope: Scope, effect: effects.Remove) -> None:
    title = meanings.text(effect.title.value(scope), scope) if effect.title else None
    for each in _targets(effect.target, scope):
        if not isinstance(each, EntryId):
            raise _not_a("a track or a thing on a list", each, scope)
        if (entry := scope.game.present(each.id)) and (
            title is None or fold(title) == fold(each.title)
        ):
            entries.remove(writer, scope, entry)


def add(writer: Writer, scope: Scope, effect: effects.Add) -> None:
    rules = scope.game.book.collections[effect.to.name]
    title = meanings.text(meanings.content(effect.title.value(scope), scope), scope)
    given = {name: meanings.content(node.value(scope), scope) for name, node in effect.settings}
    owners = [scope.actor]
    if isinstance(effect.to, tree.Attribute):
        owners = [meanings.text(each, scope) for each in _targets(effect.to.of, scope)]
    scope.locals["it"] = None
    for owner in owners if title.strip() else ():
        if not (rules.stack or rules.is_track):
            for held in scope.game.entries(rules.name, owner):
                if fold(held.name) == fold(title):
                    writer.teller.news(held.owner, "already has", held.name, key=held.id)
        try:
            scope.locals["it"] = id_of(
                entries.add(writer, Scope(scope.game, owner), rules, title, given)
            )
        except entries.NoRoom as refusal:
            writer.teller.tell(Aside(refusal.reason))
