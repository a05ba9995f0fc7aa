"""Remembers odds, since `moves NAME` is a common tap and works out those of each way."""

from collections.abc import Hashable

from oddie import CommandOdds
from oddie_game_files.language import tree
from oddie_game_files.play.rolling import MoveRoll
from oddie_game_files.play.scope import Scope
from oddie_game_files.rules.model import Move

_KEPT = 256


def odds_of(roll: MoveRoll, scope: Scope, work: int) -> CommandOdds:
    key = _key(roll.move, scope, work)
    if key is None:
        return roll.odds(work)
    known = scope.game.book.known_odds
    if (found := known.get(key)) is None:
        if len(known) >= _KEPT:
            known.clear()
        found = known[key] = roll.odds(work)
    return found


def _key(move: Move, scope: Scope, work: int) -> Hashable | None:
    """All that the odds depend on. None unless that is only numbers that are no secret."""
    named = [
        *((name, formula, None) for name, formula in move.roll.items()),
        *((each.name, each.when, each.shown) for each in move.flags),
        *((each.name, each.when, tuple(each.ranges)) for each in move.outcomes),
    ]
    values: dict[str, int] = {}
    own = {"dice"}
    for name, formula, _ in named:
        for node in formula.node.walk() if formula else ():
            if isinstance(node, tree.Name) and (node.name in scope.locals or node.name not in own):
                value = scope.locals.get(node.name)
                if not isinstance(value, int) or node.name in scope.hidden:
                    return None
                values[node.name] = value
        if name in move.roll or any(name == each.name for each in move.flags):
            own.add(name)
    rules = tuple((name, formula and formula.node, more) for name, formula, more in named)
    return rules, tuple(values.items()), work
