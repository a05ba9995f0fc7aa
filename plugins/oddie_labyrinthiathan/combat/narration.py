"""Tells a round: its story first, then its dice as an aside, and last how everyone stands."""

from collections.abc import Iterator, Sequence

from oddie import Aside, Heading, Story, counted, listed
from oddie_labyrinthiathan import cards, dice, results
from oddie_labyrinthiathan.combat import actions, order, phrases
from oddie_labyrinthiathan.combat.story import ActionStory
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.state import Action, Declaration, Fight, House, Round, Turn
from oddie_labyrinthiathan.wording import circumstances, subject, wounds_of

_LESSONS_AT_ONCE = 2


def title(fight: Fight) -> Heading:
    return Heading(phrases.fixed(fight.form, "title"))


def declaration(house: House, name: str, declared: Declaration) -> str:
    actor, form = house.people[name], house.current_fight.form
    names = phrases.names(actor, *(house.people[target] for target in declared.targets))
    guard = "guard_intent_named" if declared.targets else "guard_intent"
    intent = {
        "attack": phrases.fixed(form, "intent", **names),
        "defend": phrases.fixed(form, guard, **names),
        "act": f"{subject(actor)} will try to {declared.text.rstrip('.')}",
        "flee": f"{subject(actor)} will try to get away",
    }.get(declared.kind, f"{subject(actor)} sits this round out")
    return f"{intent}{circumstances(actor, declared.edge, declared.flaw, declared.modifier)}."


def tell_round(turn: Turn, round: Round) -> None:
    """Tells the whole of it, as to a table that has heard none of it."""
    house, fight = turn.state, round.fight
    turn.tell(Heading(f"Round {fight.round}", minor=True))
    for name in fight.sitting_out:
        if name in round.health_left:
            names = phrases.names(house.people[name])
            turn.tell(phrases.varied(house, fight.form, "still_stunned", fight.round, **names))
    if not round.throws:
        turn.tell("Nobody moves.")
    tell_actions(turn, round, round.actions, afresh=True)


def tell_actions(turn: Turn, round: Round, told: Sequence[Action], *, afresh: bool = False) -> None:
    """Unless it is told `afresh`, a throw that has been shown keeps its cards to itself."""
    people = turn.state.people
    for action in told:
        throw = round.throw_of(action)
        about = f"{action.actor} on {action.target} with {throw.faces}"
        turn.tell(Story(ActionStory(turn, round, action).told().text, about=about))
        if (afresh or not throw.shown) and (turn.refereed or not action.came_to_nothing):
            cards.tell(turn, people[action.actor], throw)
    for action in told:
        throw, who = round.throw_of(action), subject(people[action.actor])
        results.tell_dice(turn, who, throw, list(_reading(turn, round, action)), afresh=afresh)
    for action in told:
        if not action.came_to_nothing:
            results.explain(turn, round.throw_of(action))
    teach(turn, *_lessons(told), most=_LESSONS_AT_ONCE)
    for action in told:
        results.risk_fatigue(turn, people[action.actor], round.throw_of(action))
    turn.tell(_standing(turn.state, round))


def _reading(turn: Turn, round: Round, action: Action) -> Iterator[str]:
    throw = round.throw_of(action)
    reading = dice.read(throw.faces)
    if action.free:
        yield "a free roll"
    elif _wins_a_tie(round, action.actor):
        yield f"speed {reading.speed} (wins the tie by declaring later)"
    else:
        yield f"speed {reading.speed}"
    if action.came_to_nothing:
        yield "too slow"
        return
    raised = f" (raised by {counted(action.hits_taken, 'hit')})" if action.hits_taken else ""
    yield f"quality {reading.quality} against {action.difficulty}{raised}"
    degree = results.degree(throw, dice.judge(throw.faces, action.difficulty, round.zero_misses))
    yield f"{degree}, less {action.parried} for the defence" if action.parried else degree
    if action.shares:
        people = turn.state.people
        yield listed(f"{points} against {people[name]}" for name, points in action.shares.items())


def _wins_a_tie(round: Round, name: str) -> bool:
    later = order.by_speed(round)
    speeds = [dice.read(round.throws[each].faces).speed for each in later[later.index(name) :][:2]]
    return len(speeds) == 2 and speeds[0] == speeds[1]


def _lessons(told: Sequence[Action]) -> list[Lesson]:
    """The rarest first, since its chance may not come again."""
    done = [each for each in told if not each.came_to_nothing]
    matters = {
        Lesson.STUN: any(each.fate == "stunned" for each in done),
        Lesson.DEFENCE: any(each.kind == "defend" for each in done),
        Lesson.WOUNDS: any(each.fate == "hit" for each in done),
        Lesson.SHAKEN: any(each.hits_taken for each in done),
    }
    return [lesson for lesson, applies in matters.items() if applies]


def _standing(house: House, round: Round) -> Aside:
    notes = {each.actor: "stunned" for each in round.actions if each.fate == "stunned"}
    notes |= {each.actor: "got away" for each in round.actions if actions.escapes(each)}
    return Aside(wounds_of((house.people[name] for name in round.health_left), notes))
