"""Rolls a round and makes it so; or, after an `amend`, makes it otherwise."""

from typing import Any

from oddie import Aside, Heading
from oddie_labyrinthiathan import dice, fatigue, fights, narration, rounds, throws
from oddie_labyrinthiathan.settings import ZERO
from oddie_labyrinthiathan.state import Beat, Fight, House, Round, Throw, Turn
from oddie_labyrinthiathan.wording import wounds_of


def roll(turn: Turn) -> None:
    house, fight = turn.state, fights.present(turn.state)
    everyone = fights.standing(house)
    rollers = [e for e in fights.declarers(house) if fight.declared[e.name].deed != "skip"]
    round = house.last = Round(
        fight,
        strength={each.name: each.health - each.wounds for each in everyone},
        throws={each.name: throws.throw(turn, str(each)) for each in rollers},
        zero_misses=turn.setting(ZERO) == "miss",
    )
    house.fight = None
    turn.tell(Heading(f"Round {fight.round}"))
    if not rollers:
        turn.tell("Nobody moves.")
    play_out(turn, round)
    fatigue.grow(turn, everyone)


def play_out(turn: Turn, round: Round) -> None:
    """Applies and tells whatever differs from how the round last came out."""
    house, before = turn.state, round.beats

    def free_throw(defender: str, attacker: str) -> Throw:
        if attacker not in round.free_throws:
            round.free_throws[attacker] = throws.throw(turn, f"{defender}'s free attack")
        return round.free_throws[attacker]

    round.beats = rounds.work_out(round, free_throw)
    narration.tell(turn, round, (beat for beat in round.beats if beat not in before))
    was, now = rounds.harm(before), rounds.harm(round.beats)
    for name in round.strength:
        character = house.people[name]
        character.wounds = max(0, character.wounds + now[name] - was[name])
    if was != now:
        hurt = (house.people[name] for name in round.strength if was[name] or now[name])
        turn.tell(Aside(wounds_of(hurt)))
    _next_round(house, round)
    turn.data |= _data(round)
    fights.carry_on(turn)


def _next_round(house: House, round: Round) -> None:
    old, begun = round.fight, house.fight
    fled = {beat.actor for beat in round.beats if rounds.escapes(beat)}
    sides = old.sides | (begun.sides if begun else {})
    fight = house.fight = Fight(
        old.form,
        sides={name: side for name, side in sides.items() if name not in fled},
        round=old.round + 1,
        stunned=[beat.actor for beat in round.beats if beat.outcome == "stunned"],
        previous=old.previous | {name: old.declared[name] for name in round.throws},
    )
    if begun:
        # What was declared before the amendment stands, if it still can.
        here = {each.name for each in fights.standing(house)}
        fight.declared = {
            name: plan
            for name, plan in begun.declared.items()
            if here.issuperset([name, *plan.targets]) and name not in fight.stunned
        }


def _data(round: Round) -> dict[str, Any]:
    acted = [beat for beat in round.beats if beat.outcome != "fallen"]
    return {
        "order": [beat.actor for beat in acted if not beat.free],
        "actions": [_action(round, beat) for beat in acted],
    }


def _action(round: Round, beat: Beat) -> dict[str, Any]:
    throw = round.throw_of(beat)
    return {
        "name": beat.actor,
        "action": "free attack" if beat.free else beat.deed,
        "target": beat.target or None,
        "speed": dice.read(throw.faces).speed,
        "difficulty": beat.difficulty,
        "success": beat.verdict.success,
        "degree": beat.verdict.degree,
        "hit": beat.outcome == "hit",
        "damage": beat.damage,
        "cards": [card.name for card in throw.cards],
    }
