"""The `test` command: one throw outside a fight."""

from msgspec import Struct

from oddie import Who, arg, command
from oddie.parts import Check
from oddie_labyrinthiathan import cards, dice, fatigue, results
from oddie_labyrinthiathan.house import clock, defeat, facing, ways
from oddie_labyrinthiathan.house.state import Visit
from oddie_labyrinthiathan.state import Character, Test, Turn, View, actor
from oddie_labyrinthiathan.travellers import companions
from oddie_labyrinthiathan.wording import circumstances


class Terms(Struct, frozen=True):
    difficulty: int
    notes: str
    """What has moved the difficulty."""
    way: int | None


def terms(
    view: View,
    who: Character,
    attempt: str | None,
    edge: bool = False,
    flaw: bool = False,
    modifier: int = 0,
) -> Terms:
    """A way to face a room brings in its own Edge or Flaw, so one button serves a whole group."""
    visit, helps = _visit_of(view, who), []
    if visit and (index := ways.chosen(visit, attempt)) is not None:
        way = visit.room.ways[index]
        edge, flaw = edge or who.fit(way.kind) > 0, flaw or who.fit(way.kind) < 0
        helps = ways.helps(visit, way)
    difficulty = dice.difficulty(edge, flaw, modifier) - ways.EASIER * len(helps)
    if who.aided_by:
        difficulty -= companions.AID
        helps.append(f"aid from {who.aided_by}")
    notes = circumstances(who, edge, flaw, modifier, *helps)
    return Terms(difficulty, notes, ways.chosen(visit, attempt))


def _visit_of(view: View, who: Character) -> Visit | None:
    return view.state.open_visit if who.role == "traveller" else None


def _check(view: View, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> Check:
    if not view.characters:  # The Beast may ask the odds.
        return dice.check(dice.difficulty(edge, flaw, modifier))
    who = actor(view)
    difficulty = terms(view, who, attempt, edge, flaw, modifier).difficulty
    return dice.check(difficulty, dice.zero_misses(view), why=f"{who}'s test")


@command(
    "Try something on 3d10, the odd die last. +N makes it harder.",
    dice.EDGE,
    dice.FLAW,
    arg.Text("attempt", optional=True),
    dice.MODIFIER,
    aliases=["t"],
    examples=["test", "test edge pick the lock", "test +1 cross the rafters rolled 2 7 9"],
    who=Who.CHARACTER,
    check=_check,
    prominence=1,
)
def test(turn: Turn, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> None:
    house, character = turn.state, actor(turn)
    visit, helper = _visit_of(turn, character), character.aided_by
    hour, overdue = (visit.clock, clock.attack_is_due(turn, visit)) if visit else (0, False)
    throw = cards.throw_and_draw(turn, _check(turn, edge, flaw, modifier, attempt))
    set_at = terms(turn, character, attempt, edge, flaw, modifier)
    verdict = cards.verdict(throw, set_at.difficulty, dice.zero_misses(turn))
    tried = house.last = Test(character.name, throw, set_at.difficulty, verdict, way=set_at.way)
    character.aided_by = ""
    story = facing.outcome(turn, visit, tried) if visit else []
    results.tell_test(turn, tried, attempt, set_at.notes, *story)
    fatigue.grow(turn, [character])
    if visit:
        tried.faces_danger = not visit.room.faced
        companions.maybe_betray(turn, visit, tried, helper)
        settle(turn, visit, tried, hour, wait_for_cards=not overdue)
        defeat.check(turn)
    cards.offer_amendments(turn)


def settle(turn: Turn, visit: Visit, tried: Test, hour: int, *, wait_for_cards: bool) -> None:
    """Has the House answer a traveller's test. `hour` is where its clock stood before."""
    facing.face(turn, visit, tried, hour)
    if not (wait_for_cards and tried.throw.unread):
        clock.attack_if_due(turn, visit)
