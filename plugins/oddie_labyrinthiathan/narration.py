"""Tells a round as a story: for each action, a line of dice and a sentence or two."""

from collections.abc import Iterable

from oddie import Roll, Span, Story, Styled, counted, listed
from oddie_labyrinthiathan import dice, lore, throws
from oddie_labyrinthiathan.state import Beat, Character, Declaration, House, Round, Turn
from oddie_labyrinthiathan.wording import (
    bracketed,
    circumstances,
    downfall,
    judged,
    sentences,
    subject,
)


def declaration(house: House, name: str, plan: Declaration) -> str:
    actor = house.people[name]
    targets = listed(str(house.people[target]) for target in plan.targets)
    intent = {
        "attack": f"will attack {targets}",
        "defend": f"will defend against {targets}" if targets else "will defend",
        "act": f"will try to {plan.text.rstrip('.')}",
        "flee": "will run for it",
    }.get(plan.deed, "sits this round out")
    notes = circumstances(actor, plan.edge, plan.flaw, plan.modifier)
    return f"{subject(actor)} {intent}{bracketed(notes)}."


def tell(turn: Turn, round: Round, beats: Iterable[Beat]) -> None:
    for beat in beats:
        actor, throw = turn.state.people[beat.actor], round.throw_of(beat)
        turn.tell(_dice(actor, round, beat), _story(turn, round, beat))
        throws.follow(turn, actor, throw)


def _dice(actor: Character, round: Round, beat: Beat) -> Roll:
    throw = round.throw_of(beat)
    reading = dice.read(throw.faces)
    label = f"{subject(actor)}, {'free attack' if beat.free else f'speed {reading.speed}'}"
    if beat.outcome in ("fallen", "too late"):
        return Roll(label, throws.spans(throw))
    raised = f" (raised by {counted(beat.shaken, 'hit')})" * bool(beat.shaken)
    why = "amended" if throw.amended else f"quality {reading.quality} vs {beat.difficulty}{raised}"
    less = f", less {beat.parried} for the defence" * bool(beat.parried)
    result = f"{why}: {judged(beat.verdict)}{less}"
    return Roll(label, throws.spans(throw), result, "good" if beat.verdict.success else "bad")


def _story(turn: Turn, round: Round, beat: Beat) -> Story:
    who = subject(turn.state.people[beat.actor])
    if beat.outcome == "fallen":
        return Story(f"{who} never gets the chance.")
    if beat.deed == "attack":
        return _attack(turn, round, beat)
    if beat.deed == "defend":
        return Story(f"{who} {_defence(turn.state, beat)}.")
    if beat.deed == "flee":
        fate = "finds a door, and is out of the fight" if beat.verdict.success else None
        return Story(f"{who} {fate or 'runs, but the door is not where it was'}.")
    attempt = round.fight.declared[beat.actor].text.rstrip(".")
    return Story(f"{who} {'manages' if beat.verdict.success else 'fails'} to {attempt}.")


def _defence(house: House, beat: Beat) -> str:
    if beat.shares:
        shares = (f"{points} against {house.people[name]}" for name, points in beat.shares.items())
        return f"is ready, and sets {listed(shares)}"
    if beat.verdict.degree > 0:
        return "is ready, but has no blow left to turn"
    return "puts up a guard that would stop nothing"


def _attack(turn: Turn, round: Round, beat: Beat) -> Story:
    actor, target = turn.state.people[beat.actor], turn.state.people[beat.target]
    who = subject(actor) + " seizes the opening and" * beat.free
    chart = lore.at(turn, f"hits-{round.fight.form}", round.throw_of(beat).faces[-1])
    location = chart.main("location")
    place, colour = f"{target}'s {location}", lore.named(turn, "blows", location)
    if beat.outcome == "hit" and beat.damage:
        wounds = Styled(counted(beat.damage, "wound"), "bad")
        end: list[Span] = [" ", Styled(downfall(target))] if beat.fells else []
        return Story([f"{who} strikes {place} for ", wounds, sentences(".", colour["hit"]), *end])
    if beat.outcome == "stunned":
        thrown = f"{subject(target)} throws the attack back, and {actor} is "
        return Story([thrown, Styled("stunned", "bad"), "."])
    blunder = "A mishap, for the Beast to tell." if turn.refereed else colour["miss"]
    return Story(
        {
            "hit": f"{who} grazes {place}: a hit, but no wound.",
            "parried": f"{who} goes for {place}, and is turned aside.",
            "mishap": sentences(f"{who} goes for {target} and blunders badly.", blunder),
            "too late": f"{who} turns on {target}, who is no longer in the fight.",
        }.get(beat.outcome, sentences(f"{who} misses {target}.", colour["miss"]))
    )
