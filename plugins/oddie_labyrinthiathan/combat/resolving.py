"""The `resolve` command: rolls a round, and applies what comes of it."""

from collections import Counter
from typing import Any

from oddie import Aside, Who, command
from oddie_labyrinthiathan import cards, dice, fatigue
from oddie_labyrinthiathan.combat import actions, fights, narration, order
from oddie_labyrinthiathan.house import defeat
from oddie_labyrinthiathan.state import Action, House, Round, Throw, Turn, View


@command(
    "Roll the round: 3d10 each, in declaration order.",
    examples=["resolve", "resolve rolled 3 6 9 3 7 9"],
    who=Who.PARTY,
    prominence=1,
)
def resolve(turn: Turn) -> None:
    house, fight = turn.state, turn.state.current_fight
    standing = order.standing(house)
    rollers = [name for name in fight.taking_part(standing) if fight.declared[name].kind != "skip"]
    round = house.last = Round(
        fight,
        health_left={name: each.health_left for name, each in standing.items()},
        throws={name: _throw(turn, str(standing[name])) for name in rollers},
        zero_misses=dice.zero_misses(turn),
    )
    house.fight = None
    _work_out(turn, round)
    if cards.amendments(house):
        turn.hold(
            Aside(
                f"Round {fight.round} is rolled, and the Beast is reading its cards.", prompt=True
            )
        )
    narration.tell_round(turn, round)
    _go_on(turn, round)
    fatigue.grow(turn, standing.values())
    defeat.check(turn)
    cards.offer_amendments(turn)


def _throw(turn: Turn, why: str) -> Throw:
    return cards.throw_and_draw(turn, dice.check(why=why))


def is_held(view: View) -> bool:
    """Whether the last round is one that the Beast has yet to reveal."""
    last = view.state.last
    if not isinstance(last, Round):
        return False
    known = view.for_the_table().state.fight
    return known is not None and known.round == last.fight.round


def revise(turn: Turn, round: Round) -> None:
    """Works an amended round out again, and tells what differs, unless all is yet to be told."""
    before, held = round.actions, is_held(turn)
    _work_out(turn, round)
    if not held:
        narration.tell_actions(turn, round, [e for e in round.actions if e not in before])
    _go_on(turn, round, quietly=held)


def _work_out(turn: Turn, round: Round) -> None:
    """Deals the round's wounds, in place of any that it had dealt before."""
    was = _damage(round.actions)

    def free_throw(defender: str, attacker: str) -> Throw:
        if attacker not in round.free_throws:
            round.free_throws[attacker] = _throw(turn, f"{defender}'s free roll")
        return round.free_throws[attacker]

    round.actions = list(actions.work_out(round, free_throw))
    now = _damage(round.actions)
    for name in round.health_left:
        each = turn.state.people[name]
        each.wounds = max(0, each.wounds + now[name] - was[name])


def _go_on(turn: Turn, round: Round, *, quietly: bool = False) -> None:
    _start_next_round(turn.state, round)
    acted = [each for each in round.actions if each.fate != "fallen"]
    turn.data["order"] = [each.actor for each in acted if not each.free]
    turn.data["actions"] = [_data(round, each) for each in acted]
    fights.carry_on(turn, quietly=quietly)


def _damage(done: list[Action]) -> Counter[str]:
    return sum((Counter({each.target: each.damage}) for each in done), Counter())


def _start_next_round(house: House, round: Round) -> None:
    old, begun = round.fight, house.fight
    fled = {each.actor for each in round.actions if actions.escapes(each)}
    sides = old.sides | (begun.sides if begun else {})
    stunned = [each.actor for each in round.actions if each.fate == "stunned"]
    fight = house.fight = old.next_round(sitting_out=stunned)
    fight.sides = {name: side for name, side in sides.items() if name not in fled}
    fight.previous = old.previous | {name: old.declared[name] for name in round.throws}
    if begun:  # What was declared before an amendment stands, if it still can.
        here = set(order.standing(house))
        for name, declaration in begun.declared.items():
            if here.issuperset([name, *declaration.targets]) and name not in stunned:
                fight.declared[name] = declaration


def _data(round: Round, action: Action) -> dict[str, Any]:
    throw = round.throw_of(action)
    rolled = throw.amended or dice.judge(throw.faces, action.difficulty, round.zero_misses)
    return {
        "name": action.actor,
        "action": "free attack" if action.free else action.kind,
        "target": action.target or None,
        "speed": dice.read(throw.faces).speed,
        "difficulty": action.difficulty,
        "success": rolled.success,
        "degree": rolled.degree,
        "final_success": action.verdict.success,
        "final_degree": action.verdict.degree,
        "hit": action.fate == "hit",
        "damage": action.damage,
        "cards": throw.card_names,
    }
