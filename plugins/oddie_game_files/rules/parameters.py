"""Reads the arguments that a move declares."""

from oddie import clipped, whole_number
from oddie.formats import looks_like_dice
from oddie_game_files.file import shape
from oddie_game_files.file.mistakes import some
from oddie_game_files.file.positions import Path
from oddie_game_files.rules.fields import ladder_called
from oddie_game_files.rules.lines import LineReader, Names, as_list
from oddie_game_files.rules.model import Parameter

_KINDS = ("bonus", "flag", "number", "dice", "word", "text", "character", "anyone")


def read_parameter(
    reader: LineReader, name: str, short: str | list[str] | shape.Argument, path: Path, names: Names
) -> Parameter:
    written = short if isinstance(short, shape.Argument) else _in_full(short)
    parameter = Parameter(
        name=name,
        kind=written.kind or "plain word",
        when=reader.maybe(written.when, (*path, "when"), names),
        named=written.named,
        ask=reader.maybe_text(written.ask, (*path, "ask"), names),
        low=written.min,
        high=written.max,
    )
    if written.kind == "number" and written.source:
        _read_numbers(reader, parameter, written.source, path)
    elif written.kind == "dice" and written.source:
        _read_dice(reader, parameter, written.source, path)
    elif written.kind == "text" and written.source:
        _read_source(reader, parameter, written.source, path)
        if parameter.kind != "entry":
            reader.mistakes.add(path, f"a text can be from tracks or lists only. Mend {name}.")
        parameter.kind = "text"
    elif bool(written.kind) == bool(written.source):
        reader.mistakes.add(path, f"give the argument {name} either a kind or a from.")
    elif written.source:
        _read_source(reader, parameter, written.source, path)
    default, where = written.default, (*path, "default")
    if isinstance(default, str) and _is_a_word_for(parameter, default):
        parameter.default = reader.text(default, where, names)
    else:
        parameter.default = reader.maybe(default, where, names)
    reader.book.has_foes |= parameter.kind == "anyone"
    has_its_own = parameter.kind in ("bonus", "flag")
    parameter.is_required = not (has_its_own or written.optional is True or default is not None)
    parameter.may_have_none = written.optional == "if none"
    return parameter


def _in_full(short: str | list[str]) -> shape.Argument:
    for kind in _KINDS:
        if short == kind:
            return shape.Argument(kind=kind)  # type: ignore[arg-type]
    return shape.Argument(source=short)


def _is_a_word_for(parameter: Parameter, default: str) -> bool:
    is_listed = parameter.kind in ("rung", "plain word") and default in parameter.options
    return is_listed or parameter.kind in ("word", "text")


def _read_numbers(
    reader: LineReader, parameter: Parameter, source: str | list[str] | dict[str, str], path: Path
) -> None:
    if isinstance(source, str):
        parameter.ladder = ladder_called(reader, source, path)
        source = {str(number): word for word, number in parameter.ladder.items()}
    for written, note in (
        source if isinstance(source, dict) else dict.fromkeys(source, "")
    ).items():
        reader.charge(1, path)
        number = whole_number(written)
        if number is None or not parameter.low <= number <= parameter.high:
            span = f"from {parameter.low:,} to {parameter.high:,}"
            reader.mistakes.add(
                path, f"“{clipped(written)}” is no number {span}. Mend it or those."
            )
        else:
            parameter.options[str(number)] = note


def _read_dice(
    reader: LineReader, parameter: Parameter, source: str | list[str] | dict[str, str], path: Path
) -> None:
    parameter.options = source if isinstance(source, dict) else dict.fromkeys(as_list(source), "")
    reader.charge(len(parameter.options), path)
    if not all(map(looks_like_dice, parameter.options)):
        reader.mistakes.add(path, 'dice can be from dice only, as in from = ["d4", "2d6"].')


def _read_source(
    reader: LineReader, parameter: Parameter, source: str | list[str] | dict[str, str], path: Path
) -> None:
    book = reader.book
    if isinstance(source, str) and source in book.groups:
        parameter.kind = "any field" if book.groups[source].any else "field"
        parameter.options = dict.fromkeys(book.groups[source].fields, "")
    elif isinstance(source, str) and source in book.file.ladders:
        parameter.kind, parameter.ladder = "rung", ladder_called(reader, source, path)
        parameter.options = dict.fromkeys(parameter.ladder, "")
    else:
        listed = [source] if isinstance(source, str) else source
        parameter.options = listed if isinstance(listed, dict) else dict.fromkeys(listed, "")
        _sort_out(reader, parameter, path, may_be_words=not isinstance(source, str))
    reader.charge(len(parameter.options), path)


def _sort_out(reader: LineReader, parameter: Parameter, path: Path, *, may_be_words: bool) -> None:
    """Options are collections, or fields, or else only words."""
    book, options = reader.book, parameter.options.keys()
    if options <= book.collections.keys():
        parameter.kind = "entry"
    elif all(each in book.sheet or each in book.shared for each in options):
        parameter.kind = "field"
    elif not may_be_words:
        known = [*_KINDS, *book.groups, *book.file.ladders, *book.collections]
        noun = "kind, group, ladder, track or list"
        reader.mistakes.unknown(path, noun, next(iter(options)), known, f"Use {some(known)}.")
    else:
        rungs = (ladder_called(reader, name, path) for name in book.file.ladders)
        parameter.ladder = next((each for each in rungs if options <= each.keys()), {})
        parameter.kind = "rung" if parameter.ladder else "plain word"
