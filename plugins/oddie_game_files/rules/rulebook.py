"""Reads a whole file as a rulebook, or refuses it with all of its mistakes."""

from hashlib import sha256

from oddie import Refusal, clipped
from oddie.formats import read_toml_table
from oddie.hosting import is_system_name
from oddie_game_files import limits
from oddie_game_files.file import shape
from oddie_game_files.file.fitting import fitted
from oddie_game_files.file.layers import Layers
from oddie_game_files.file.mistakes import Mistakes
from oddie_game_files.rules import soundness
from oddie_game_files.rules.fields import read_collection, read_fields, read_groups
from oddie_game_files.rules.lines import LineReader, Names
from oddie_game_files.rules.model import Rulebook, Step
from oddie_game_files.rules.moves import MoveReader
from oddie_game_files.rules.results import maybe_result


def read_rulebook(layers: Layers) -> Rulebook:
    mistakes = Mistakes(layers)
    edition = sha256("\0".join(layers.texts).encode(errors="replace")).hexdigest()[:12]
    book = Rulebook(file=fitted(layers.values, mistakes), layers=layers, edition=edition)
    _read_tables(book, mistakes)
    reader, file = LineReader(book, mistakes), book.file
    _check_about(reader)
    book.groups = read_groups(reader)
    book.sheet = read_fields(reader, file.sheet, ("sheet",), set())
    book.shared = read_fields(reader, file.shared, ("shared",), set())
    for heading, collections in (("tracks", file.tracks), ("lists", file.lists)):
        for name, each in collections.items():
            if reader.is_name(name, (heading, name)):
                book.collections[name] = read_collection(reader, name, each)
    _read_moves(reader)
    book.start = maybe_result(reader, file.start, ("start",), set())
    book.join = maybe_result(reader, file.join, ("join",), set())
    book.out = reader.maybe(file.game.out or None, ("game", "out"), set())
    _read_steps(reader)
    if file.turns:
        book.turn_order = reader.formula(file.turns.order, ("turns", "order"), set())
        path = ("turns", "each_round")
        book.each_round = maybe_result(reader, file.turns.each_round, path, set())
    soundness.check(book, mistakes)
    mistakes.refuse_if_any()
    return book


def _read_tables(book: Rulebook, mistakes: Mistakes) -> None:
    for id, keys in book.file.tables.items():
        try:
            book.tables[id] = read_toml_table(
                id, {"rows": keys} if isinstance(keys, list) else keys
            )
        except Refusal as refusal:
            mistakes.add(("tables", id), f"in [tables.{clipped(id)}], {refusal.reason}")


def _check_about(reader: LineReader) -> None:
    about = reader.book.file.game
    if not about.name:
        reader.mistakes.add(("game",), 'the game needs a name. Under [game], add name = "my-game".')
    elif not is_system_name(about.name):
        reader.mistakes.add(
            ("game", "name"),
            f"“{clipped(about.name)}” cannot name a game. Use up to 32 lower-case letters, digits "
            "and hyphens, as in salt-road. A title can be anything.",
        )
    for key, most in (("title", 60), ("summary", 200), ("group", 32)):
        if len(getattr(about, key)) > most:
            reader.mistakes.add(("game", key), f"the {key} can be {most} characters at most.")
    if about.foe_life and about.foe_life not in (sheet := reader.book.file.sheet):
        fix = "Add it under [sheet]."
        reader.mistakes.unknown(("game", "foe_life"), "field", about.foe_life, sheet, fix)
    reader.book.has_foes |= bool(about.foe_life)
    for id in about.inspiration:
        reader.check_table(id, ("game", "inspiration"))


def _read_moves(reader: LineReader) -> None:
    book, written = reader.book, reader.book.file.moves
    if len(written) > limits.MOVES:
        reader.mistakes.add(("moves",), f"a game has {limits.MOVES} moves at most.")
        reader.mistakes.refuse_if_any()
    moves, rolling = {}, dict[str, Names]()
    for name, each in sorted(written.items(), key=lambda item: bool(item[1].revises)):
        move_reader = MoveReader(reader, name, each)
        revision = move_reader.revision(rolling) if each.revises else None
        move = moves[name] = move_reader.read()
        move.revision = revision
        if move.roll and not revision:
            rolling[name] = move_reader.names
        for revised in revision.moves if revision else ():
            book.revisers.setdefault(revised, []).append(move)
    book.moves = {name: moves[name] for name in written}


def _read_steps(reader: LineReader) -> None:
    book = reader.book
    if len(book.file.steps or ()) > limits.STEPS:
        reader.mistakes.add(("steps",), f"a game has {limits.STEPS} steps at most.")
        reader.mistakes.refuse_if_any()
    if book.file.steps is None:
        book.steps = [Step(m.line) for m in book.moves.values() if not (m.hidden or m.revision)]
    for line, short in (book.file.steps or {}).items():
        written, path = (
            short if isinstance(short, shape.Step) else shape.Step(when=short),
            ("steps", line),
        )
        when = reader.formula(written.when, path, set())
        note = reader.maybe_text(written.note, path, set())
        book.steps.append(Step(line, when, note, written.ways))
