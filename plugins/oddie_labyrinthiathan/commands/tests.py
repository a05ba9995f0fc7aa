"""The test, a friend's aid with it, and the cards' last word on it."""

from collections.abc import Callable
from typing import Any

from oddie import Aside, Refusal, Roll, Who, arg, command, counted, listed
from oddie_labyrinthiathan import dice, fatigue, fights, haunting, resolving, throws
from oddie_labyrinthiathan.commands.characters import actor, everyone
from oddie_labyrinthiathan.settings import ZERO
from oddie_labyrinthiathan.state import Beat, Character, Round, Test, Turn, Verdict, View
from oddie_labyrinthiathan.wording import bracketed, circumstances, judged, signed, subject

MOST_DEGREE = 100
EDGE, FLAW, MODIFIER = arg.Flag("edge"), arg.Flag("flaw"), arg.Bonus("modifier")

_MEANINGS = {
    -3: "A turning point, for the worse.",
    -2: "A mishap, which costs a turn.",
    0: "Nothing more comes of it.",
    2: "It goes better than hoped.",
    3: "A turning point.",
}


def _difficulty(character: Character, edge: bool, flaw: bool, modifier: int) -> int:
    return dice.difficulty(edge, flaw, modifier) - dice.AID * bool(character.aided_by)


def degree_odds(roll: Callable[[int], int], difficulty: int) -> str:
    return str(dice.read([roll(dice.SIDES) for _ in range(3)]).verdict(difficulty).degree)


def _odds(
    view: View, roll: Callable[[int], int], edge: bool, flaw: bool, modifier: int, **_: Any
) -> str:
    if not view.characters:
        return degree_odds(roll, dice.difficulty(edge, flaw, modifier))
    return degree_odds(roll, _difficulty(actor(view), edge, flaw, modifier))


@command(
    "Try something on 3d10, the odd die last. +N makes it harder.",
    EDGE,
    FLAW,
    arg.Text("attempt", optional=True),
    MODIFIER,
    aliases=["t"],
    examples=["test", "test edge pick the lock", "test +1 cross the rafters rolled 2 7 9"],
    who=Who.CHARACTER,
    odds=_odds,
)
def test(turn: Turn, edge: bool, flaw: bool, modifier: int, attempt: str | None) -> None:
    house, character = turn.state, actor(turn)
    visit = house.haunting if character.role == "traveller" else None
    clock, overdue = (visit.clock, haunting.is_stirring(turn, visit)) if visit else (0, False)
    difficulty = _difficulty(character, edge, flaw, modifier)
    notes = circumstances(character, edge, flaw, modifier)
    notes += [f"aid from {character.aided_by}"] * bool(character.aided_by)
    character.aided_by = ""

    throw = throws.throw(turn, f"{character}'s test")
    verdict = dice.read(throw.faces).verdict(difficulty, turn.setting(ZERO) == "miss")
    tried = house.last = Test(character.name, throw, difficulty, verdict)
    label = f"{subject(character)}{f' — {attempt}' if attempt else ' tests'}"
    turn.tell(
        Roll(label, throws.spans(throw), judged(verdict), "good" if verdict.success else "bad")
    )
    turn.tell(*_explained(tried, notes))
    throws.follow(turn, character, throw)
    fatigue.grow(turn, [character])
    turn.data |= _data(tried)
    if visit:
        tried.faces_danger = not visit.room.faced
        _answer_to_the_house(turn, tried, clock, patient=not overdue)
        haunting.take_stock(turn)
    throws.offer_amends(turn)


def _explained(tried: Test, notes: list[str]) -> list[Aside]:
    reading, verdict = dice.read(tried.throw.faces), tried.verdict
    met = reading.quality >= tried.difficulty
    result = "success" if met else "failure"
    if reading.triple:
        why = f"{signed(verdict.degree)} for {result} on a triple"
    else:
        place = {1: "+1 as the odd die is highest", -1: "−1 as the odd die is lowest"}
        shift = place.get(reading.shift, "nothing as the odd die is in the middle")
        why = f"{signed(1 if met else -1)} for {result}, {shift}"
    meaning = _MEANINGS.get(verdict.degree, "")
    if met and not verdict.success:
        meaning = "At this table, a success at 0 is denied."
    return [
        Aside(
            f"Low die: speed {reading.speed} (time {reading.time}). "
            f"Middle: quality {reading.quality} against difficulty {tried.difficulty}"
            f"{bracketed(notes)}. High: endurance {reading.endurance}."
        ),
        Aside(f"Degree: {why}. {meaning}".strip()),
    ]


def _data(tried: Test) -> dict[str, Any]:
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


def _answer_to_the_house(turn: Turn, tried: Test, clock: int, *, patient: bool) -> None:
    """While cards are unread, a patient House waits to see how they turn the result."""
    visit = turn.state.haunting
    assert visit, "only a test in the House is answered"
    haunting.charge(turn, visit, tried)
    if visit.clock != clock:
        haunting.tell_hour(turn, visit)
    if not (patient and tried.throw.unread):
        haunting.stir(turn, visit)


@command(
    "Set the result of the last test, or of one action in the last round.",
    arg.Character(options=everyone, optional=True),
    arg.Number("degree", low=-MOST_DEGREE, high=MOST_DEGREE),
    arg.Choice("result", ("success", "failure"), optional=True),
    arg.Choice("against", everyone, option=True),
    examples=["amend 2", "amend Ada 0 success"],
    who=Who.REFEREE,
)
def amend(
    turn: Turn, character: str | None, degree: int, result: str | None, against: str | None
) -> None:
    last = turn.state.last
    if last is None:
        raise Refusal("There is no test or round to amend now. To go further back, use undo.")
    if isinstance(last, Test):
        if against or character not in (None, last.name):
            raise Refusal(f"The last roll was {last.name}'s test. Type amend and a degree.")
        name, throw, was = last.name, last.throw, last.verdict
    else:
        beat = _action_of(last, character, against)
        name, throw, was = beat.actor, last.throw_of(beat), beat.verdict
    by_sign = degree > 0 if degree else was.success
    verdict = Verdict(result == "success" if result else by_sign, degree)
    throws.amend(throw, was, verdict)
    turn.tell(Aside(f"The result turns for {turn.state.people[name]}: {judged(verdict)}."))
    if isinstance(last, Test):
        _retest(turn, last, verdict)
    else:
        resolving.play_out(turn, last)
    haunting.take_stock(turn)
    turn.data |= {"name": name, "success": verdict.success, "degree": degree}
    throws.offer_amends(turn)


def _action_of(round: Round, name: str | None, against: str | None) -> Beat:
    """A declared action, or with `against` a free attack. Cards single one out if no name does."""
    beats = [b for b in round.beats if (b.free and b.target == against if against else not b.free)]
    if name:
        found = [beat for beat in beats if beat.actor == name]
    else:
        found = [beat for beat in beats if round.throw_of(beat).cards] or beats
    if len(found) == 1:
        return found[0]
    if not beats:
        raise Refusal(f"The last round had no such {'free attack' if against else 'action'}.")
    names = listed((beat.actor for beat in beats), "or")
    raise Refusal(f"Say whose action of the last round to amend: {names}.")


def _retest(turn: Turn, tried: Test, verdict: Verdict) -> None:
    house, fighting = turn.state, turn.state.fight
    tried.verdict = verdict
    turn.data |= _data(tried)
    if (details := abs(verdict.degree) - 1) > 0 and turn.refereed:
        kind = "good" if verdict.degree > 0 else "bad"
        turn.tell(Aside(f"That is the result itself, and {counted(details, f'{kind} detail')}."))
    if house.haunting and house.people[tried.name].role == "traveller":
        _answer_to_the_house(turn, tried, house.haunting.clock, patient=True)
    if fighting:
        fights.carry_on(turn)


@command(
    "Have a companion aid your next test, or aid another traveller's: 1 off its difficulty.",
    arg.Character(options=everyone, optional=True),
    examples=["aid", "aid Bo"],
    who=Who.CHARACTER,
)
def aid(turn: Turn, character: str | None) -> None:
    speaker = actor(turn)
    other = turn.state.people[character] if character else _partner(turn, speaker)
    helper, helped = (other, speaker) if other.role == "companion" else (speaker, other)
    if helper is helped:
        raise Refusal(f"{subject(helper)} cannot be their own help. Name someone else.")
    if other.out:
        raise Refusal(f"{subject(other)} is out, and needs rest before anything else.")
    if helped.aided_by:
        raise Refusal(f"{subject(helped)} has {helped.aided_by}'s aid already. Make the test.")
    if helper.has_aided:
        raise Refusal(f"{subject(helper)} has no more to give until you rest. Ask someone else.")
    helper.has_aided = helper.role == "companion"
    helped.aided_by = helper.name
    turn.tell(Aside(f"{subject(helper)} stands by {helped}: {dice.AID} off the next difficulty."))
    turn.data |= {"name": helped.name, "helper": helper.name}


def _partner(turn: Turn, speaker: Character) -> Character:
    house = turn.state
    fresh = [each for each in house.able("companion") if not each.has_aided]
    if fresh and speaker.role == "traveller":
        return fresh[0]
    others = [each for each in house.able("traveller") if each is not speaker]
    if len(others) == 1:
        return others[0]
    if others:
        raise Refusal(f"Say whom to aid: {listed(map(str, others), 'or')}.")
    raise Refusal("There is nobody to give aid. Companions come with explore, and revive on rest.")


COMMANDS = [test, aid, amend]
