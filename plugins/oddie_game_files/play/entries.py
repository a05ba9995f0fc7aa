"""Starts tracks, and adds things to lists: from their tables, and within their slots."""

from collections.abc import Mapping

from oddie import Refusal, fold, unquoted, whole_number
from oddie.limits import TITLE_CHARACTERS
from oddie_game_files import limits
from oddie_game_files.language import meanings
from oddie_game_files.language.values import FieldOf, Value
from oddie_game_files.play import showing
from oddie_game_files.play.game import COUNT
from oddie_game_files.play.scope import Scope, storable
from oddie_game_files.play.state import Added, Entry, Item, Track, number_for
from oddie_game_files.play.writing import Writer
from oddie_game_files.rules.lines import as_name
from oddie_game_files.rules.model import Collection


class NoRoom(Refusal):
    """A thing does not fit in a list's slots."""


def catalogue(scope: Scope, rules: Collection) -> dict[str, dict[str, str]]:
    """The cells of each thing in a list's tables, by its name. The first table to have it wins."""
    view, found = scope.game.view, dict[str, dict[str, str]]()
    for table in (view.table(id) for id in rules.tables if view.has_table(id)) if view else ():
        scope.charge(len(table.rows))
        for row in table.rows:
            found.setdefault(row.cells[0], dict(zip(table.columns, row.cells, strict=False)))
    return found


def _as_catalogued(scope: Scope, rules: Collection, title: str) -> tuple[str, dict[str, Value]]:
    same = ((k, cells) for k, cells in catalogue(scope, rules).items() if fold(k) == fold(title))
    name, cells = next(same, (title, {}))
    values: dict[str, Value] = {}
    for column, cell in cells.items():
        if (field := rules.fields.get(as_name(column))) and cell:
            number = number_for(cell, field.kind, field.ladder)
            number = whole_number(cell) if number is None else number
            values[field.name] = cell if field.kind == "text" else number
    return name, values


def add(
    writer: Writer, scope: Scope, rules: Collection, title: str, given: Mapping[str, Value]
) -> Entry:
    """For the scope's character. A name that is there already is counted, or is that one again."""
    title, values = _as_catalogued(scope, rules, title)
    game, title = scope.game, unquoted(title).strip()
    if not fold(title) or len(title) > TITLE_CHARACTERS:
        raise Refusal(f"Give it a name of 1 to {TITLE_CHARACTERS} characters.")
    if not (rules.shared or game.character(scope.actor)):
        raise Refusal(f"Only a character has {rules.label.lower()}. Type `join` and a name.")
    count = max(1, meanings.number(given.get(COUNT.name), scope)) if rules.stack else None
    for held in game.entries(rules.name, scope.actor):
        if fold(held.name) == fold(title):
            if isinstance(held, Item) and count:
                _count_up(writer, scope, rules, held, count)
            return held
    entry = _new(scope, rules, title, count)
    _fill_in(scope, rules, entry, {**values, **given})
    if refusal := _lack_of_room(scope, rules, entry):
        game.take_out(entry)
        raise refusal
    writer.note(Added(entry.id))
    what = f"{rules.label}:" if rules.is_track or rules.shared else "gains"
    writer.teller.news(entry.owner, what, showing.entry_text(scope, entry), key=entry.id)
    writer.happen_to(entry, rules.added)
    return entry


def _count_up(writer: Writer, scope: Scope, rules: Collection, item: Item, count: int) -> None:
    before = item.count or 1
    item.count = meanings.bounded(before + count)
    if refusal := _lack_of_room(scope, rules, item):
        item.count = before
        raise refusal
    writer.report(scope, FieldOf(item.id, COUNT.name), COUNT, before, item.count)
    writer.happen_to(item, rules.added)


def _new(scope: Scope, rules: Collection, title: str, count: int | None) -> Entry:
    state = scope.game.state
    if len(state.tracks) + len(state.items) >= limits.THINGS:
        raise Refusal(f"A game keeps {limits.THINGS:,} tracks and things at most. Remove some.")
    scope.game.note_a_change()
    id, kind, owner = state.new_id(), rules.name, "" if rules.shared else scope.actor
    if rules.is_track:
        track = Track(name=title, id=id, kind=kind, owner=owner, segments=1, box=rules.box)
        track.editable = True
        state.tracks.append(track)
        return track
    state.items.append(Item(title, count, id=id, kind=kind, owner=owner))
    return state.items[-1]


def _fill_in(scope: Scope, rules: Collection, entry: Entry, given: Mapping[str, Value]) -> None:
    """What is given comes first, since a start may depend on it."""
    own = scope.of_holder(entry.id)
    for name, field in sorted(rules.fields.items(), key=lambda item: item[0] not in given):
        if name in given and not field.value:
            entry.values[name] = storable(given[name], field, scope)
        elif field.start:
            entry.values[name] = own.as_stored(field.start, field)
    if isinstance(entry, Track):
        entry.segments = max(1, min(own.number(rules.size), limits.TICKS))
        entry.tick(meanings.number(given.get("ticks"), scope))


def _lack_of_room(scope: Scope, rules: Collection, entry: Entry) -> NoRoom | None:
    used, slots = showing.slots(scope, rules)
    if slots is None or used <= slots or not scope.slots_of(entry.id):
        return None
    return NoRoom(f"There is no room for {entry.name}: that would fill {used} of {slots} slots.")


def remove(writer: Writer, scope: Scope, entry: Entry, count: int = 1) -> None:
    """Takes some of a counted thing, or else the whole of it."""
    if isinstance(entry, Item) and (entry.count or 1) > count:
        writer.change(scope, FieldOf(entry.id, COUNT.name), -count, relative=True)
    else:
        writer.remove(entry)
