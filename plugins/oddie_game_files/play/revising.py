"""Changes a roll after it has been seen: takes back what it did, and reads the dice again."""

from collections.abc import Mapping

from msgspec import Struct

from oddie import Die, Refusal
from oddie_game_files.language import meanings
from oddie_game_files.language.values import EntryId, FieldOf, Value
from oddie_game_files.play import arguments
from oddie_game_files.play.game import Game
from oddie_game_files.play.rolling import OTHER_DICE, MoveRoll
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Added, LastRoll, Stored, Written
from oddie_game_files.rules.model import Move


class Plan(Struct, frozen=True):
    """What a revision would do."""

    last: LastRoll
    scope: Scope
    """The revising move's own."""
    locals: dict[str, Value]
    fixed: dict[str, Value]
    rerolled: list[str]
    leads_to: str
    """The new outcome, unless that is up to new dice."""


def plan(game: Game, move: Move, actor: str, given: Mapping[str, Value]) -> Plan:
    """Refuses a revision that cannot be made. It changes nothing."""
    last = game.state.last_rolls.get(actor)
    if not (last and move.revision and last.move in move.revision.moves):
        raise Refusal(
            f"There is no roll for {move.title.lower()} to change. Use it right after one."
        )
    added = {each.id for each in last.changes if isinstance(each, Added)}
    if any(isinstance(each, EntryId) and each.id in added for each in given.values()):
        raise Refusal("That came of the roll itself, so it cannot be used to change it.")
    game.past, game.future = _before(game, last), added
    game.severals.clear()
    try:
        return _plan(game, move, actor, last, given)
    finally:
        game.past, game.future = {}, set()
        game.severals.clear()


def _plan(game: Game, move: Move, actor: str, last: LastRoll, given: Mapping[str, Value]) -> Plan:
    assert move.revision
    rolled, revision = game.book.moves[last.move], move.revision
    theirs = {k: v for k, v in (last.locals | last.read).items() if k not in move.parameters}
    scope = Scope(game, actor, theirs | dict(given))
    arguments.ready(scope, move, given)
    for name, formula in move.let.items():
        scope.bind(name, formula, meanings.content)
    changes = {k: scope.work_out(each, meanings.content) for k, each in revision.change.items()}
    fixed = last.fixed | {k: v for k, v in changes.items() if k in rolled.roll}
    locals = last.locals | {k: v for k, v in changes.items() if k not in rolled.roll}
    rerolled = [name for name, condition in revision.reroll.items() if scope.holds(condition)]
    if rerolled:
        return Plan(last, scope, locals, fixed, rerolled, "")
    roll = MoveRoll(rolled, Scope(game, actor, locals), fixed, last.dice)
    if [each.count for each in roll.pools] != list(map(len, last.faces)):
        raise Refusal(OTHER_DICE)
    old, new = last.read.get("outcome"), roll.read(last.faces).scope.locals["outcome"]
    names: list[Value] = [*(each.name for each in rolled.outcomes), new, old]
    if revision.only_if_better and (not new or names.index(new) >= names.index(old)):
        raise Refusal(f"That would not better the {old}, so nothing is spent.")
    return Plan(last, scope, locals, fixed, [], str(new))


def _before(game: Game, last: LastRoll) -> dict[FieldOf, Stored]:
    """Each field without the roll's own changes. What others have done to it since is kept."""
    past: dict[FieldOf, Stored] = {}
    for each in reversed(last.changes):
        rules = game.rules_of(each.field) if isinstance(each, Written) else None
        if not (rules and isinstance(each, Written)):
            continue
        now = past.get(each.field, game.stored(each.field, rules))
        if isinstance(now, int) and isinstance(each.before, int) and isinstance(each.after, int):
            is_counted = rules.kind == "number"
            past[each.field] = now + each.before - each.after if is_counted else each.before
        elif isinstance(now, str) and isinstance(each.before, str):
            past[each.field] = each.before
    return past


def revise(run: Run, move: Move, actor: str, given: Mapping[str, Value]) -> None:
    assert run.turn
    if not run.turn.audience.table:
        raise Refusal("Everyone saw that roll, so change it without secret or blind.")
    game, made = run.game, plan(run.game, move, actor, given)
    last = made.last
    _take_back(run, actor, last)
    run.agenda.title = move.title
    for result in (*move.before, *move.results):
        run.carry_out(result, made.scope)
    last.locals, last.fixed, last.changes = made.locals, made.fixed, []
    rolled = game.book.moves[last.move]
    roll = MoveRoll(rolled, Scope(game, actor, made.locals), made.fixed)
    dice = [_again(run, roll, index, made) for index in range(len(roll.pools))]
    last.dice = roll.dice
    last.faces = [[e.face if isinstance(e, Die) else e for e in pool] for pool in dice]
    shown = [_shown(e, pool.fate) for pool, own in zip(roll.pools, dice, strict=True) for e in own]
    run.agenda.title = rolled.title
    with run.journalling(last):
        run.conclude(roll, last.faces, shown, last)


def _shown(die: Die | int, is_fate: bool) -> Die | str:
    """Kept dice are bare text, as in `Check.revise`, or `stats` would count them twice."""
    if isinstance(die, Die):
        return die
    return "−0+"[die + 1] if is_fate else str(die)


def _again(run: Run, roll: MoveRoll, index: int, made: Plan) -> list[Die | int]:
    assert run.turn
    pool, kept = roll.pools[index], made.last.faces[index : index + 1]
    is_kept = {"", roll.names[index]}.isdisjoint(made.rerolled)
    if is_kept and kept and len(kept[0]) == pool.count:
        return [*kept[0]]
    return list(run.turn.rolls(pool.count, pool.sides, roll.move.title, fate=pool.fate))


def _take_back(run: Run, actor: str, last: LastRoll) -> None:
    game, state, scope = run.game, run.game.state, Scope(run.game, actor)
    for each in reversed(last.changes):
        if isinstance(each, Added):
            if entry := game.present(each.id):
                game.take_out(entry)
        elif not isinstance(each, Written):
            each.put_back(state)
    game.note_a_change()
    for field, value in _before(game, last).items():
        if (rules := game.rules_of(field)) and (now := scope.stored(field, rules)) != value:
            run.writer.restore(scope, field, rules, now, value)
    state.questions = [each for each in state.questions if each.roll != last.id]
