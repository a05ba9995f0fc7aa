"""Reads results: what happens on an outcome, an option, a trigger and the like."""

from collections.abc import Mapping

from oddie_game_files import limits
from oddie_game_files.file import shape
from oddie_game_files.file.positions import Path
from oddie_game_files.language import tree
from oddie_game_files.rules.lines import LineReader, Names, as_list, sentence
from oddie_game_files.rules.model import Effect, Formula, Option, Result

Written = shape.Short | shape.Result


def in_full(written: Written) -> shape.Result:
    if isinstance(written, str):
        return shape.Result(text=written)
    return shape.Result(effects=written) if isinstance(written, list) else written


def read_result(
    reader: LineReader, written: Written, path: Path, names: Names, *, conditional: bool = True
) -> Result:
    """`conditional`: its `when` is its own, and not read by whatever holds it."""
    whole = in_full(written)
    reader.charge(1, path)
    result = Result(
        path=path,
        when=reader.maybe(whole.when, (*path, "when"), names) if conditional else None,
        texts=reader.texts(whole.text, (*path, "text"), names),
        note=reader.maybe_text(whole.note, (*path, "note"), names),
        optional=whole.optional,
        everyone=whole.everyone,
    )
    where = path if isinstance(written, list) else (*path, "effects")
    result.effects = read_effects(reader, whole.effects, where, names)
    result.next = reader.texts(whole.next, (*path, "next"), names)
    if whole.choose:
        result.ask = reader.maybe_text(whole.ask, (*path, "ask"), names)
        result.pick = reader.formula(whole.pick, (*path, "pick"), names)
        set_options(reader, result, _options(reader, whole.choose, (*path, "choose"), names))
    return result


def maybe_result(
    reader: LineReader, written: Written | None, path: Path, names: Names
) -> Result | None:
    return None if written is None else read_result(reader, written, path, set(names))


def read_effects(
    reader: LineReader, written: str | list[str | shape.Result], path: Path, names: Names
) -> list[Effect | Result]:
    found = (
        reader.effect(each, (*path, index), names)
        if isinstance(each, str)
        else read_result(reader, each, (*path, index), names)
        for index, each in enumerate(written if isinstance(written, list) else as_list(written))
    )
    return [each for each in found if each]


def set_options(reader: LineReader, result: Result, options: list[Option]) -> None:
    if len(options) > limits.OPTIONS:
        reader.mistakes.add(
            result.path, f"that is over {limits.OPTIONS} options. Ask in two steps."
        )
    result.options = options
    reader.book.questions[result.id] = result


def _options(
    reader: LineReader, written: list[str] | Mapping[str, Written], path: Path, names: Names
) -> list[Option]:
    if isinstance(written, list):
        return [
            _effect_as_option(reader, each, (*path, i), names) for i, each in enumerate(written)
        ]
    return [
        Option(
            reader.text(label, (*path, label), names),
            read_result(reader, each, (*path, label), set(names)),
        )
        for label, each in written.items()
    ]


def _effect_as_option(reader: LineReader, line: str, path: Path, names: Names) -> Option:
    effect = reader.effect(line, path, set(names))
    if effect and ("[[" in line or "{" in line):
        reader.mistakes.add(
            path,
            "players would see this effect as it is written. Give each option a label, "
            'as in choose."Take it" = ["…"].',
        )
    words = line.partition(" if ")[0].replace("_", " ").replace("@", "").replace(" -", " −")
    result = Result(path=path, when=effect.when, effects=[effect]) if effect else Result(path=path)
    return Option(Formula(tree.Constant(sentence(words)), path, 1), result, is_told=False)
