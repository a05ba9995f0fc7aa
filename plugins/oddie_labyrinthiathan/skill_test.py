"""The `test` command: one throw outside a fight, and how it is told."""

from oddie import Aside, Who, arg, command
from oddie.parts import Check
from oddie_labyrinthiathan import cards, dice, fatigue
from oddie_labyrinthiathan.house import clock, defeat, rooms
from oddie_labyrinthiathan.state import Test, Turn, Verdict, View, Visit, actor
from oddie_labyrinthiathan.travellers.companions import AID
from oddie_labyrinthiathan.wording import circumstances, signed, subject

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


def _check(view: View, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> Check:
    difficulty = _difficulty(view, edge, flaw, modifier)
    if not view.characters:  # The Beast may ask the odds.
        return dice.check(difficulty)
    who = actor(view)
    label = f"{subject(who)} — {attempt}" if attempt else f"{subject(who)} tests"
    return dice.check(difficulty, view.setting(dice.ZERO) == "miss", label, f"{who}'s test")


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
)
def test(turn: Turn, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> None:
    house, character = turn.state, actor(turn)
    visit = house.open_visit if character.role == "traveller" else None
    hour, overdue = (visit.clock, clock.attack_is_due(turn, visit)) if visit else (0, False)
    check = _check(turn, edge, flaw, modifier, attempt)
    throw = cards.throw_and_draw(turn, check)
    result = check.report(turn, throw.dice).data
    verdict = Verdict(result["success"], result["degree"])
    tried = house.last = Test(character.name, throw, result["difficulty"], verdict)
    notes = circumstances(character, edge, flaw, modifier, character.aided_by)
    turn.tell(*_explained(tried, notes))
    turn.data["cards"] = throw.card_names
    character.aided_by = ""
    cards.turn_up(turn, character, throw)
    fatigue.grow(turn, [character])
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
