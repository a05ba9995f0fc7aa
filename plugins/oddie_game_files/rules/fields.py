"""Reads what characters have: fields, groups, tracks and lists."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from oddie import clipped, whole_number
from oddie_game_files import limits
from oddie_game_files.file import shape
from oddie_game_files.file.positions import Path
from oddie_game_files.language import effects, tree
from oddie_game_files.rules.lines import OF_ENTRIES, LineReader, Names, as_label, as_list
from oddie_game_files.rules.model import (
    Collection,
    Effect,
    Field,
    Formula,
    Group,
    Kind,
    Option,
    Result,
    Trigger,
)
from oddie_game_files.rules.results import maybe_result, read_result, set_options

_BOUND_OF: dict[Trigger, str] = {"empty": "min", "under": "min", "full": "max", "over": "max"}


def ladder_called(reader: LineReader, name: str, path: Path) -> dict[str, int]:
    ladders = reader.book.file.ladders
    if name not in ladders:
        reader.mistakes.unknown(path, "ladder", name, ladders, "Add it under [ladders].")
    rungs = ladders.get(name, [])
    reader.charge(len(rungs), path)
    return rungs if isinstance(rungs, dict) else {word: n for n, word in enumerate(rungs, 1)}


def read_fields(
    reader: LineReader, written: shape.Fields, path: Path, names: Names
) -> dict[str, Field]:
    if len(written) > limits.FIELDS:
        reader.mistakes.add(path, f"that is over {limits.FIELDS} fields. Make a list of some.")
        reader.mistakes.refuse_if_any()
    for name in written:
        if name == "name" or ("it" in names and name in OF_ENTRIES):
            reader.mistakes.add((*path, name), f"“{name}” is there already. Use another name.")
    return {
        name: read_field(reader, name, each, (*path, name), names)
        for name, each in written.items()
        if reader.is_name(name, (*path, name))
    }


def read_field(
    reader: LineReader, name: str, short: shape.Expression | shape.Field, path: Path, names: Names
) -> Field:
    written = short if isinstance(short, shape.Field) else shape.Field(start=short)
    field = Field(
        name=name,
        label=written.label or name.replace("_", " "),
        kind=_kind(written),
        min=reader.maybe(written.min, (*path, "min"), names),
        max=reader.maybe(written.max, (*path, "max"), names),
        value=reader.maybe(written.value, (*path, "value"), names),
        ladder=ladder_called(reader, written.ladder, (*path, "ladder")) if written.ladder else {},
        shown=written.shown,
        status=written.status,
        secret=written.secret,
        box=max(0, written.box),
        foe=written.foe,
        rises_if=reader.maybe(written.rises_if, (*path, "rises_if"), names),
    )
    field.start = _start(reader, field, written.start, (*path, "start"), names)
    bounds = (each.node for each in (field.min, field.max) if each)
    field.is_fixed = not field.value and all(isinstance(each, tree.Constant) for each in bounds)
    for trigger in get_args(Trigger):
        known = names | {"excess"}
        if result := maybe_result(reader, getattr(written, trigger), (*path, trigger), known):
            field.triggers[trigger] = result
    if written.choices:
        field.choices = _choices(reader, field, written, (*path, "choices"))
    for fault in _faults(written, field):
        reader.mistakes.add(path, fault)
    return field


def _kind(written: shape.Field) -> Kind:
    if written.kind:
        return written.kind
    if written.choices:
        return "number" if _are_numbers(written.choices) else "text"
    return "flag" if isinstance(written.start, bool) else "number"


def _are_numbers(choices: Iterable[int | str]) -> bool:
    return all(str(each).isdecimal() and len(str(each)) < 10 for each in choices)


def _start(
    reader: LineReader, field: Field, start: shape.Expression | None, path: Path, names: Names
) -> Formula | None:
    if field.kind == "text":
        return reader.maybe_text("" if start is None else str(start), path, names)
    if isinstance(start, str) and start in field.ladder:
        start = field.ladder[start]
    reader.advice = 'If it is a text, write { kind = "text", start = "…" }.'
    formula = reader.maybe("d6" if start is None and field.kind == "die" else start, path, names)
    reader.advice = ""
    return formula


def _faults(written: shape.Field, field: Field) -> Iterator[str]:
    low, high, start = written.min, written.max, written.start
    if isinstance(low, int) and isinstance(high, int) and low > high:
        yield f"the min of {field.name} is above its max. Swap them."
    elif isinstance(start, int) and isinstance(high, int) and start > high:
        yield f"{field.name} starts above its max. Lower its start, or raise its max."
    elif isinstance(start, int) and isinstance(low, int) and start < low:
        yield f"{field.name} starts below its min. Raise its start, or lower its min."
    if written.value is not None and (start is not None or field.triggers):
        yield f"{field.name} is worked out, so it takes no start, empty, full, under or over."
    if written.choices and field.kind not in ("text", _kind(shape.Field(choices=written.choices))):
        yield f'choices are texts, or numbers from 0 up. Write kind = "text" for {field.name}.'
    for trigger in field.triggers if field.kind == "number" and not field.ladder else ():
        if high is None and getattr(written, _BOUND_OF[trigger]) is None:
            yield f"{field.name} has no {_BOUND_OF[trigger]}, so is never {trigger}. Give it one."


def _choices(reader: LineReader, field: Field, written: shape.Field, path: Path) -> Result:
    """Each option first writes its own label in the field."""
    choices, options = written.choices, []
    for label, each in (
        choices if isinstance(choices, dict) else dict.fromkeys(map(str, choices), "")
    ).items():
        result = read_result(reader, each, (*path, label), set())
        value = label if field.kind == "text" else whole_number(label) or 0
        write = effects.Change(tree.Name(field.name), tree.Constant(value), False)
        result.effects.insert(0, Effect(write, None, path, 1))
        options.append(Option(Formula(tree.Constant(label), path, 1), result, is_told=False))
    question = Result(path=path)
    usual = "What is the {label}?" if path[0] == "shared" else "What is {{name}}'s {label}?"
    question.ask = reader.text(written.ask or usual.format(label=field.label), path, set())
    set_options(reader, question, options)
    return question


def read_groups(reader: LineReader) -> dict[str, Group]:
    book = reader.book
    written = {
        name: shape.Group(fields=each) if isinstance(each, list) else each
        for name, each in book.file.groups.items()
        if reader.is_name(name, ("groups", name))
    }
    groups = {}
    for name, each in written.items():
        path: Path = ("groups", name)
        fields = list(dict.fromkeys(_members(reader, written, name, ())))
        array = [_number_or_size(reader, entry, (*path, "array")) for entry in each.array]
        groups[name] = Group(label=each.label or as_label(name), fields=fields, array=array)
        if each.array and (len(each.array) != len(fields) or {*fields} - {*book.file.sheet}):
            reader.mistakes.add(
                (*path, "array"), f"give {name} one number for each field, all from [sheet]."
            )
        if each.any and book.open_field:
            reader.mistakes.add((*path, "any"), "only one group can have any. Use a list here.")
        elif each.any:
            book.open_field = groups[name].any = read_field(reader, name, each.any, path, set())
    return groups


def _number_or_size(reader: LineReader, entry: int | str, path: Path) -> int:
    number = entry if isinstance(entry, int) else whole_number(entry.lower().removeprefix("d"))
    if number is None or abs(number) > limits.NUMBER:
        reader.mistakes.add(path, 'an array has numbers or dice, as in [2, 1] or ["d8", "d6"].')
    return number or 0


def _members(
    reader: LineReader, groups: Mapping[str, shape.Group], name: str, above: tuple[str, ...]
) -> Iterator[str]:
    file, path = reader.book.file, ("groups", name)
    for each in groups[name].fields:
        reader.charge(1, path)
        if each in file.sheet or each in file.shared:
            yield each
        elif each in (*above, name) or len(above) > limits.NESTING:
            reader.mistakes.add(path, f"the group {clipped(each)} is inside itself. Take it out.")
        elif each in groups:
            yield from _members(reader, groups, each, (*above, name))
        else:
            known = [*file.sheet, *file.shared, *groups]
            reader.mistakes.unknown(path, "field", each, known, "Add it under [sheet].")


def read_collection(reader: LineReader, name: str, written: shape.Track | shape.List) -> Collection:
    is_track, it = isinstance(written, shape.Track), {"it"}
    path: Path = ("tracks" if is_track else "lists", name)
    collection = Collection(
        name=name,
        label=written.label or as_label(name),
        is_track=is_track,
        shared=written.shared,
        fields=read_fields(reader, written.fields, (*path, "fields"), it),
        size=reader.formula(written.size, (*path, "size"), it),
        show=reader.maybe_text(written.show, (*path, "show"), it),
    )
    if any(each.secret or each.choices for each in collection.fields.values()):
        reader.mistakes.add(path, "only a sheet's fields can be secret or have choices.")
    if isinstance(written, shape.Track):
        collection.box = max(1, written.box)
        collection.mark = reader.formula(written.mark, (*path, "mark"), it)
        collection.full = maybe_result(reader, written.full, (*path, "full"), it)
        return collection
    collection.slots = reader.maybe(written.slots, (*path, "slots"), set())
    collection.stack, collection.summary = written.stack, written.summary
    collection.details = reader.texts(written.details, (*path, "details"), it)
    collection.tables = as_list(written.source)
    collection.command = name.replace("_", "") if written.command is True else written.command or ""
    collection.is_inventory = written.inventory
    collection.added = maybe_result(reader, written.added, (*path, "added"), it)
    collection.removed = maybe_result(reader, written.removed, (*path, "removed"), it)
    collection.used = maybe_result(reader, written.used, (*path, "used"), it)
    if written.inventory and (written.shared or not collection.command):
        reader.mistakes.add(
            (*path, "inventory"), "an inventory is a character's, and has a command."
        )
    if collection.used and not written.inventory:
        reader.mistakes.add((*path, "used"), "only an inventory is used. Add inventory = true.")
    for id in collection.tables:
        if ":" not in id:
            reader.check_table(id, (*path, "from"))
    return collection
