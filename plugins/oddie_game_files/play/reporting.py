"""What is made known of a move's roll: its line, and its data for scripts. Neither has a secret."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from oddie import Roll, Span, Viewer
from oddie_game_files.language import meanings, tree
from oddie_game_files.language.values import (
    Dice,
    EntryId,
    Faces,
    FieldOf,
    Several,
    Someone,
    Value,
    Word,
    World,
)
from oddie_game_files.play.rolling import MoveRoll, Reading
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.telling import Teller
from oddie_game_files.rules.model import Formula
from oddie_game_files.rules.moves import TOTAL


def tell_roll(
    teller: Teller, roll: MoveRoll, reading: Reading, dice: Sequence[Span], secrets: int
) -> None:
    """If more than `secrets` have been read, the table gets no sums, and no secret label."""
    scope, outcome = reading.scope, roll.named(reading)
    before_label = len(scope.game.secrets_read)
    label = roll.label(scope)
    is_label_open = teller.audience_since(before_label).table
    line = Roll(label, roll.spans(scope, dice), outcome.text or "")
    if outcome.good is not None:
        line = replace(line, style="good" if outcome.good else "bad")
    to = teller.audience_since(secrets)
    if to.table or not reading.outcome:
        teller.tell(line, to=to)
    else:
        if not is_label_open:
            label = f"{scope.actor} · {roll.move.title}" if scope.actor else roll.move.title
        teller.tell(replace(line, label=label, dice=roll.spans(scope, dice, bare=True)))


def data_of(teller: Teller, roll: MoveRoll, reading: Reading, viewer: Viewer) -> dict[str, Any]:
    move, scope = roll.move, reading.scope
    data: dict[str, Any] = {flag.name: flag in reading.flags for flag in move.flags}
    if reading.outcome and (roll.pools or not move.hidden):
        data["outcome"] = reading.outcome.name
    total = {TOTAL: Formula(tree.Name(TOTAL), move.path, 1)} if TOTAL in move.roll else {}
    for name, formula in (total | move.data).items():
        secrets = len(scope.game.secrets_read)
        value = scope.work_out(formula, _for_scripts)
        if teller.audience_since(secrets).admits(viewer):
            data[name] = bool(value) if _is_a_condition(formula.node, scope) else value
    return data


def _is_a_condition(node: tree.Node, scope: Scope) -> bool:
    if isinstance(node, tree.Name | tree.Attribute):
        field = node.value(scope)
        rules = scope.game.rules_of(field) if isinstance(field, FieldOf) else None
        return rules is not None and rules.kind == "flag"
    return isinstance(node, tree.Comparison | tree.Logic | tree.Not)


def _for_scripts(value: Value, world: World) -> Any:
    value = meanings.content(value, world)
    if isinstance(value, Several):
        return [_for_scripts(each, world) for each in meanings.members(value, world)]
    if isinstance(value, Dice | Someone | EntryId):
        return meanings.text(value, world)
    return meanings.number(value, world) if isinstance(value, Faces | Word) else value
