"""Mistakes that lie between a file's parts: names that clash, and rules that cannot work."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from oddie import clipped, fold, listed, nearest
from oddie_game_files.file.mistakes import Mistakes
from oddie_game_files.file.positions import Path
from oddie_game_files.language import tree
from oddie_game_files.rules.model import Field, Formula, Move, Rulebook
from oddie_game_files.rules.moves import is_a_command_word

Faults = Iterator[tuple[Path, str]]

_KEPT_COMMANDS = frozenset(
    [
        "join",
        "sheet",
        "move",
        "moves",
        "choose",
        "new",
        "switch",
        "games",
        "help",
        "systems",
        "delete",
        "erase",
        "import",
        "export",
        "load",
        "update",
        "forget",
        "undo",
        "redo",
        "as",
        "secret",
        "blind",
        "rolled",
        "pause",
        "resume",
        "omit",
        "odds",
    ]
)
"""What every player must be able to count on, whoever wrote the game."""


def check(book: Rulebook, mistakes: Mistakes) -> None:
    for faults in (_names, _commands, _worked_out, _conditions, _moves, _steps):
        for path, text in faults(book):
            mistakes.add(path, text)


def _names(book: Rulebook) -> Faults:
    seen: dict[str, str] = {}
    for heading in ("sheet", "shared", "groups", "tracks", "lists"):
        for name in getattr(book.file, heading):
            if (first := seen.setdefault(name, heading)) != heading:
                yield (heading, name), f"“{clipped(name)}” is under [{first}] too. Rename one."


def _commands(book: Rulebook) -> Faults:
    taken: set[str] = set()
    lists: list[tuple[Path, str]]
    lists = [(("lists", each.name), each.command) for each in book.collections.values()]
    for each in (each for each in book.collections.values() if each.is_inventory):
        lists += ((("lists", each.name), word) for word in ("items", "give"))
    moves = ((m.path, word) for m in book.moves.values() for word in (m.command, *m.aliases))
    for path, word in (*moves, *lists):
        fix = 'Add command = "another", or command = false.'
        if word in _KEPT_COMMANDS:
            yield path, f"every game needs the command “{word}”. {fix}"
        elif word and word in taken:
            yield path, f"this game has the command “{word}” already. {fix}"
        elif word and not is_a_command_word(word):
            yield path, f"a command is one word of lower-case letters and digits. {fix}"
        taken.add(word)


def _worked_out(book: Rulebook) -> Faults:
    """Refuses values that depend on themselves. One that depends on a secret becomes one."""
    fields = {**book.sheet, **book.shared}
    needs = {name: _fields_in(each.value, book) for name, each in fields.items() if each.value}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = error.args[1]
        formula = fields[circle[0]].value
        how = listed(dict.fromkeys(circle))
        yield formula.path if formula else (), f"{how} is worked out from itself. Break the circle."
        return
    for name in order:
        fields[name].secret |= any(fields[other].secret for other in needs.get(name, ()))


def _fields_in(formula: Formula, book: Rulebook) -> set[str]:
    names = {each.name for each in formula.node.walk() if isinstance(each, tree.Name)}
    names |= {field for name in names & book.groups.keys() for field in book.groups[name].fields}
    return {name for name in names if name in book.sheet or name in book.shared}


def _conditions(book: Rulebook) -> Faults:
    """These are worked out whenever the game is looked at, so chance has no part in them."""
    fields: list[Field] = [*book.sheet.values(), *book.shared.values()]
    fields += (field for each in book.collections.values() for field in each.fields.values())
    formulas = [book.out, book.turn_order, *(step.when for step in book.steps)]
    formulas += (f for e in fields if e.kind != "die" for f in (e.value, e.min, e.max))
    for formula in filter(None, formulas):
        nodes = list(formula.node.walk())
        is_thrown = any(isinstance(each, tree.SomeDice | tree.TableRoll) for each in nodes)
        # Dice that are compared may be only measured, as in `skill < d12`.
        if is_thrown and not any(isinstance(each, tree.Comparison) for each in nodes):
            yield formula.path, "nothing can be rolled here. Roll it in a start or an effect."


def _moves(book: Rulebook) -> Faults:
    for move in book.moves.values():
        written = book.file.moves[move.name]
        if move.takes_turn and not book.file.turns:
            yield move.path, "it takes a turn, and the game has none. Add the heading [turns]."
        if (written.change or written.reroll or written.only_if_better) and not move.revision:
            yield move.path, 'say which roll it changes, as in revises = "attack".'
        if move.revision and (move.roll or move.outcomes):
            yield move.path, "a move that revises a roll has no roll or outcomes of its own."
        yield from _hidden_outcomes(move)


def _steps(book: Rulebook) -> Faults:
    """A line that is no move may be any command's, so only a near miss is a sure mistake."""
    moves = {each.spoken: each for each in book.moves.values()}
    commands = {each.command for each in book.moves.values()}
    commands |= {each.command for each in book.collections.values()}
    for line in book.file.steps or ():
        words = fold(line).removeprefix("move ").removeprefix("moves ")
        named = (e for name, e in moves.items() if f"{words} ".startswith(f"{name} "))
        move = max(named, key=lambda each: len(each.name), default=None)
        if move and move.hidden and " " in move.spoken:
            yield ("steps", line), f"{move.name} is hidden, so it cannot be offered. Remove this."
        elif not (move or words.partition(" ")[0] in commands):
            close = [each for each in nearest(words, moves) if abs(len(each) - len(words)) < 3]
            if close and (" " in close[0] or line.startswith("move ")):
                yield (
                    ("steps", line),
                    f"there is no move “{clipped(line)}”. Did you mean {close[0]}?",
                )


def _hidden_outcomes(move: Move) -> Faults:
    covered: list[tuple[int, int]] = []
    always = ""
    for outcome in move.outcomes:
        name = clipped(outcome.name)
        if always:
            yield (
                outcome.path,
                f"no roll reaches “{name}”, since “{always}” above it always holds. "
                "Give that one a range or a when.",
            )
            return
        if outcome.ranges and all(_is_within(each, covered) for each in outcome.ranges):
            yield outcome.path, f"no roll reaches “{name}”: the outcomes above take its range."
        if not outcome.when:
            covered = sorted([*covered, *outcome.ranges])
            always = "" if outcome.ranges else name


def _is_within(wanted: tuple[int, int], covered: list[tuple[int, int]]) -> bool:
    low, high = wanted
    for start, end in covered:
        if start <= low <= end:
            low = end + 1
    return low > high
