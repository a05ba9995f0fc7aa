"""Accuser: how travellers turn on one another, and what comes of it in the House."""

from oddie import (
    Aside,
    Refusal,
    Rule,
    Step,
    Story,
    Styled,
    Who,
    arg,
    command,
    counted,
    listed,
    quote,
)
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.house import clock
from oddie_labyrinthiathan.house.state import Bond, Visit
from oddie_labyrinthiathan.mystery import evidence, solver
from oddie_labyrinthiathan.state import Character, Turn, actor, everyone
from oddie_labyrinthiathan.travellers import characters, trust
from oddie_labyrinthiathan.wording import prompt, subject

_SWAYED_IN_SIX = 3

ACCUSING_RULE = Rule(
    "Companions",
    "stand-in",
    "An accusation goes to a vote. Against a companion, the others vote with you if the evidence "
    "leaves no other suspect; or only one other, if they trust you; or two, if they are friends. "
    "An unmasked servant flees, and the Beast's clock empties and grows by "
    f"{clock.UNGUIDED_HOURS}. An innocent who is cast out is lost for good, and the rest trust you "
    "less. If the vote fails, the accused resents you.",
)


@command(
    "Accuse someone, or add your vote to an accusation. Companions vote too.",
    arg.Character(options=everyone),
    arg.Text("charge", optional=True, verbatim=True),
    examples=["accuse Bo", "accuse Bo You knew which door it would be.", "accuse"],
    who=Who.CHARACTER,
    alone="suspects",
    prominence=1,
)
def accuse(turn: Turn, character: str, charge: str | None) -> None:
    house, accuser, accused = turn.state, actor(turn), turn.state.people[character]
    if accuser is accused:
        raise Refusal(f"{subject(accuser)} cannot accuse themselves. Name someone else.")
    turn.tell(f"{subject(accuser)} accuses {accused}{f': “{charge}”' if charge else '.'}")
    visit = house.open_visit if character in house.mystery.suspects and not house.lost else None
    swayed = _convinced(turn, visit, character) if visit else _swayed(turn, accused)
    votes = house.accusations.setdefault(character, [])
    votes[:] = dict.fromkeys([*votes, *swayed, accuser.name])
    voters = [each.name for each in house.able("traveller", "companion") if each is not accused]
    ayes = [name for name in voters if name in votes]
    carried = 2 * len(ayes) > len(voters)
    tally = f"{counted(len(ayes), 'vote')} of {len(voters)}"
    verdict = "The accusation carries." if carried else "That is not a majority."
    turn.tell(Aside(f"{tally}: {listed(ayes)}. {verdict}" if ayes else f"{tally}. {verdict}"))
    turn.data |= {"name": character, "votes": len(ayes), "voters": len(voters), "carried": carried}
    travellers = {each.name for each in house.able("traveller")}
    undecided = travellers - {*ayes, *turn.characters, character}
    if undecided and not carried:
        turn.offer(Step(f"accuse {quote(character)}", note="add your vote"))
    if visit and not carried:
        trust.say(turn, visit, character, "accused")
        if visit.bond(character).trust > trust.RESENTS:
            trust.change(turn, visit, character, trust.RESENTS - trust.CONFIDES)
        turn.tell(prompt("Companions vote by the `clues`, and sooner if they trust you."))
    elif visit and house.fight:
        turn.tell(Aside("Nothing can be done about it in a fight. Accuse again when it is over."))
    elif visit:
        _turn_out(turn, visit, accused)


def _convinced(turn: Turn, visit: Visit, accused: str) -> list[str]:
    """Companions go by the ledger, the servant too, so a vote betrays nothing of the truth."""
    suspects = solver.possible(turn.state.mystery, "servant")
    others = [each.name for each in turn.state.able("companion") if each.name != accused]
    if accused not in suspects:
        return []
    return [name for name in others if len(suspects) <= 1 + max(0, visit.bond(name).trust)]


def _swayed(turn: Turn, accused: Character) -> list[str]:
    """Of anyone but a suspect the ledger says nothing, so companions go by their nerves, once."""
    if accused.name in turn.state.accusations:
        return []
    others = [each.name for each in turn.state.able("companion") if each is not accused]
    return [name for name in others if stand_ins.chance(turn, _SWAYED_IN_SIX)]


def _turn_out(turn: Turn, visit: Visit, accused: Character) -> None:
    house, mystery, name = turn.state, turn.state.mystery, accused.name
    characters.remove(turn, accused)
    del house.accusations[name]
    turn.data["unmasked"] = name == mystery.answer.servant
    if name == mystery.answer.servant:
        mystery.unmasked, visit.clock = name, 0
        mystery.struck = [each for each in mystery.struck if each not in mystery.suspects]
        mystery.struck += [each for each in mystery.suspects if each != name]
        turn.tell(*filter(None, [stand_ins.person(turn, name)["unmasked"]]))
        fled = f"A panel opens that nobody had noticed, and {name} steps back into it."
        turn.tell(Story([Styled("Unmasked. ", "good"), fled]))
        evidence.enter(turn, evidence.among(f"{name} is unmasked as the servant.", [name]))
        clock.tell_hour(turn, visit, "The Beast has lost its guide.")
        visit.note("foe", f"{name} unmasked")
        return
    trust.say(turn, visit, name, "parting")
    visit.bonds.setdefault(name, Bond()).fate = "cast out"
    cleared = evidence.clearing(turn, name)
    turn.tell(Story([Styled("You find it too late. ", "bad"), cleared.text]))
    evidence.enter(turn, cleared)
    for each in house.with_role("companion"):
        trust.change(turn, visit, each.name, -1, quietly=True)
    turn.tell(Aside(f"The others trust you less. {clock.toll(house, visit)}"))
    visit.note("death", f"{name} cast out")


@command("List those who can be accused.", reads=True, gives_way=True)
def suspects(turn: Turn) -> None:
    house, mystery = turn.state, turn.state.mystery
    if house.open_visit and mystery.unmasked:
        turn.tell(Aside(f"{mystery.unmasked} has been unmasked. Nobody else serves the House."))
        return
    stakes = "To unmask the servant sets the Beast back; to be wrong costs a friend."
    if accusable := house.with_role("companion"):
        turn.tell(
            Aside(f"Whom do you accuse? The others will want evidence. {stakes}", prompt=True)
        )
    else:
        accusable = [each for each in house.people.values() if each.name not in turn.characters]
        turn.tell(prompt("Whom do you accuse? Type `accuse` and a name."))
    for each in sorted(accusable, key=lambda each: each.name in mystery.struck):
        note = "ruled out" if each.name in mystery.struck else mystery.traits("servant", each.name)
        turn.offer(Step(f"accuse {quote(each.name)}", note=note))
    turn.offer("clues")
