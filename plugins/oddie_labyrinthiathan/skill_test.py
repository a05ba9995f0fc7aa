"""The `test` command: one throw outside a fight, and how it is told."""

from collections.abc import Callable
from typing import Any

from oddie import Aside, Roll, Who, arg, command
from oddie_labyrinthiathan import cards, dice, fatigue
from oddie_labyrinthiathan.house import clock, defeat, rooms
from oddie_labyrinthiathan.state import Test, Turn, View, Visit, actor
from oddie_labyrinthiathan.travellers.companions import AID
from oddie_labyrinthiathan.wording import circumstances, judged, signed, subject

_SHIFTS = {
    1: "+1 as the odd die is highest",
    0: "nothing as the odd die is in the middle",
    -1: "−1 as the odd die is lowest",
}
_MEANINGS = {
    -3: "A turning point, for the worse.",
    -2: "A mishap, which costs a turn.",
    0: "Nothing more comes of it.",
    2: "It goes better than hoped.",
    3: "A turning point.",
}


def _difficulty(view: View, edge: bool, flaw: bool, modifier: int) -> int:
    aided = view.characters and actor(view).aided_by
    return dice.difficulty(edge, flaw, modifier) - (AID if aided else 0)


def _odds(
    view: View, roll: Callable[[int], int], edge: bool, flaw: bool, modifier: int, **_: Any
) -> str:
    return dice.degree_odds(roll, _difficulty(view, edge, flaw, modifier))


@command(
    "Try something on 3d10, the odd die last. +N makes it harder.",
    dice.EDGE,
    dice.FLAW,
    arg.Text("attempt", optional=True),
    dice.MODIFIER,
    aliases=["t"],
    examples=["test", "test edge pick the lock", "test +1 cross the rafters rolled 2 7 9"],
    who=Who.CHARACTER,
    odds=_odds,
)
def test(turn: Turn, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> None:
    house, character = turn.state, actor(turn)
    visit = house.open_visit if character.role == "traveller" else None
    hour, overdue = (visit.clock, clock.attack_is_due(turn, visit)) if visit else (0, False)
    difficulty = _difficulty(turn, edge, flaw, modifier)
    notes = circumstances(character, edge, flaw, modifier, character.aided_by)
    character.aided_by = ""

    throw = cards.throw_and_draw(turn, f"{character}'s test")
    verdict = dice.judge(throw.faces, difficulty, turn.setting(dice.ZERO) == "miss")
    tried = house.last = Test(character.name, throw, difficulty, verdict)
    label = f"{subject(character)} — {attempt}" if attempt else f"{subject(character)} tests"
    turn.tell(Roll(label, dice.spans(throw), judged(verdict), "good" if verdict.success else "bad"))
    turn.tell(*_explained(tried, notes))
    cards.turn_up(turn, character, throw)
    fatigue.grow(turn, [character])
    turn.data |= data(tried)
    if visit:
        tried.faces_danger = not visit.room.faced
        settle(turn, visit, tried, hour, wait_for_cards=not overdue)
        defeat.check(turn)
    cards.offer_amendments(turn)


def settle(turn: Turn, visit: Visit, tried: Test, hour: int, *, wait_for_cards: bool) -> None:
    """Has the House answer a traveller's test. `hour` is where its clock stood before."""
    rooms.face(turn, visit, tried)
    if visit.clock != hour:
        clock.tell_hour(turn, visit)
    if not (wait_for_cards and tried.throw.unread):
        clock.attack_if_due(turn, visit)


def _explained(tried: Test, notes: str) -> list[Aside]:
    reading, verdict = dice.read(tried.throw.faces), tried.verdict
    met = reading.quality >= tried.difficulty
    result = "success" if met else "failure"
    if reading.triple:
        why = f"{signed(verdict.degree)} for {result} on a triple"
    else:
        why = f"{signed(1 if met else -1)} for {result}, {_SHIFTS[reading.shift]}"
    meaning = _MEANINGS.get(verdict.degree, "")
    if met and not verdict.success:
        meaning = "At this table, a success at 0 is denied."
    return [
        Aside(
            f"Low die: speed {reading.speed} (time {reading.time}). "
            f"Middle: quality {reading.quality} against difficulty {tried.difficulty}{notes}. "
            f"High: endurance {reading.endurance}."
        ),
        Aside(f"Degree: {why}. {meaning}".strip()),
    ]


def data(tried: Test) -> dict[str, Any]:
    reading = dice.read(tried.throw.faces)
    return {
        "speed": reading.speed,
        "quality": reading.quality,
        "endurance": reading.endurance,
        "odd": reading.odd,
        "difficulty": tried.difficulty,
        "success": tried.verdict.success,
        "degree": tried.verdict.degree,
        "time": reading.time,
        "cards": [card.name for card in tried.throw.cards],
    }
