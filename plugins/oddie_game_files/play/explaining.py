"""`moves`: what can be done, and for one move each way to make it, with its odds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy

from oddie import (
    Aside,
    Block,
    CommandOdds,
    Fields,
    Grid,
    Heading,
    Refusal,
    Story,
    Turn,
    advice,
    arg,
    whole_number,
)
from oddie_game_files import limits
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import Value
from oddie_game_files.play import arguments, official
from oddie_game_files.play.game import Game
from oddie_game_files.play.known_odds import odds_of
from oddie_game_files.play.rolling import MoveRoll
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import State
from oddie_game_files.play.steps import PAGE, Steps, from_page, paged
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Move, Rulebook

_SUMMARISED = 12
_WITH_ODDS = 12
_QUICK_ODDS = limits.ODDS_WORK // 100


def odds(
    scope: Scope, move: Move, given: Mapping[str, Value], work: int = limits.ODDS_WORK
) -> CommandOdds:
    """What comes before the roll is tried on a copy, since it may change what is rolled."""
    game = Game(scope.game.book, scope.game.state, scope.game.view)
    if move.before:
        game.state, game.foes = deepcopy((game.state, game.foes if game.book.has_foes else {}))
    game.roll_text = lambda reference: "…"
    own = Scope(game, scope.actor, dict(given))
    arguments.ready(own, move, given)
    run = Run(game)
    game.roll_text = lambda reference: "…"
    try:
        run.prepare(move, own)
        roll = MoveRoll(move, own)
        if not roll.pools:
            raise Refusal(f"{move.title} rolls no dice here, so it has no odds.")
        found = odds_of(roll, own, work)
    except Misuse as error:
        raise game.fault(move.path, error) from None
    if game.is_guessing:
        raise Refusal("The odds of that depend on a secret, so only the referee can have them.")
    return found


def visible(book: Rulebook) -> list[Move]:
    return [each for each in book.moves.values() if not each.hidden]


def groups(book: Rulebook) -> dict[str, list[Move]]:
    found: dict[str, list[Move]] = {}
    for each in visible(book):
        found.setdefault(each.group, []).append(each)
    return found


def list_moves(turn: Turn[State], book: Rulebook, steps: Steps, group: str | None) -> None:
    every, scope = groups(book), arguments.scope_in(book, turn)
    moves = visible(book) if group is None else every[group]
    turn.tell(Heading(sentence(group) if group else "Moves"))
    if group is not None or len(moves) <= _SUMMARISED:
        turn.tell(Grid([(each.command or each.spoken, each.summary) for each in moves]))
        turn.offer(
            *(line for each in moves for line in _one_step(steps.offer(scope, each, {}), each))
        )
    else:
        turn.tell(
            Fields(
                {sentence(k) or "Other": ", ".join(e.spoken for e in v) for k, v in every.items()}
            )
        )
        turn.offer(*(f"moves {name.lower()}" for name in every if name))
    turn.tell(advice("For more of one, send `moves` and its name."))
    turn.data["moves"] = [each.spoken for each in moves]


def _one_step(lines: list[str], move: Move) -> list[str]:
    return lines if len(lines) < 2 else [f"moves {move.spoken}"]


def explain(turn: Turn[State], book: Rulebook, steps: Steps, move: Move, rest: str) -> None:
    scope, declared = arguments.scope_in(book, turn), steps.arguments[move.name]
    before, _, last = rest.rpartition(" ")
    page = whole_number(last.removeprefix(PAGE)) if last.startswith(PAGE) else None
    typed = (before if page else rest).strip()
    given = arguments.values_of(
        scope, move, arg.read_arguments(declared, typed, turn) if typed else {}
    )
    ways = steps.ways(scope, move, given)
    page = max(1, page or 1)
    turn.tell(Heading(move.title))
    if not rest:
        turn.tell(*_text(turn, book, move))
    if grid := _chances(turn, scope, steps, move, from_page(ways, page)):
        turn.tell(grid)
    turn.tell(advice(f"Send `{usage(move)}`."))
    turn.offer(*paged(move, given, ways, page))


def usage(move: Move) -> str:
    parts = [move.line]
    for name, each in move.parameters.items():
        word = {"bonus": "±N", "flag": name}.get(each.kind, name.upper())
        word = f"{name} {'N' if each.kind == 'number' else 'NAME'}" if each.named else word
        parts.append(word if each.is_required else f"[{word}]")
    return " ".join(parts)


def _text(turn: Turn[State], book: Rulebook, move: Move) -> Iterator[Block]:
    if text := official.text_of(turn, book, move):
        yield from map(Story, text)
        return
    yield from map(Aside, filter(None, (move.summary, *move.rules)))
    if ranges := [
        f"{each.path[-1]}: {each.name}"
        for each in move.outcomes
        if each.ranges and each.name[:1].isalpha()
    ]:
        yield Aside(" · ".join(ranges))


def _chances(
    turn: Turn[State], scope: Scope, steps: Steps, move: Move, ways: list[str]
) -> Grid | None:
    """A row for each way: its last words, and the chance of each outcome."""
    names, rows = list(dict.fromkeys(each.name for each in move.outcomes)), []
    for line in ways[:_WITH_ODDS] if 1 < len(names) <= 4 else ():
        if line.startswith(move.line):
            with suppress(Refusal):
                rest = line.removeprefix(move.line).strip()
                typed = arg.read_arguments(steps.arguments[move.name], rest, turn)
                found = odds(scope, move, arguments.values_of(scope, move, typed), _QUICK_ODDS)
                chances = (f"{found.get(name, 0) / sum(found.values()):.0%}" for name in names)
                rows.append((rest or "chance", *chances))
    return Grid(rows, ("Odds", *names)) if rows else None
