"""Companion and accuser: how travellers help, and turn on, one another."""

from oddie import Aside, Refusal, Rule, Who, arg, command, counted, listed
from oddie_labyrinthiathan.state import Character, House, Turn, actor, everyone
from oddie_labyrinthiathan.wording import subject

AID = 1
_SWAYED_IN_SIX = 3

AID_RULE = Rule(
    "Travellers",
    "stand-in",
    f"Aid takes {AID} off one test's difficulty; each companion gives it once between rests. An "
    "accusation goes on the record, with the votes of players and companions.",
)


@command(
    "Have a companion aid your next test, or aid another traveller's: 1 off its difficulty.",
    arg.Character(options=everyone, optional=True),
    examples=["aid", "aid Bo"],
    who=Who.CHARACTER,
)
def aid(turn: Turn, character: str | None) -> None:
    speaker = actor(turn)
    other = turn.state.people[character] if character else _partner(turn.state, speaker)
    helper, helped = (other, speaker) if other.role == "companion" else (speaker, other)
    if helper is helped:
        raise Refusal(f"{subject(helper)} cannot aid themselves. Name someone else.")
    if other.out:
        raise Refusal(f"{subject(other)} is out, and can neither give nor take aid. Rest first.")
    if helped.aided_by:
        raise Refusal(f"{subject(helped)} has {helped.aided_by}'s aid already. Make the test.")
    if helper.has_aided:
        raise Refusal(f"{subject(helper)} cannot aid again until you rest. Ask someone else.")
    helper.has_aided = helper.role == "companion"
    helped.aided_by = helper.name
    turn.tell(Aside(f"{subject(helper)} stands by {helped}: {AID} off the next difficulty."))
    turn.data |= {"name": helped.name, "helper": helper.name}


def _partner(house: House, speaker: Character) -> Character:
    fresh = [each for each in house.able("companion") if not each.has_aided]
    if fresh and speaker.role == "traveller":
        return fresh[0]
    others = [each for each in house.able("traveller") if each is not speaker]
    if len(others) == 1:
        return others[0]
    if others:
        raise Refusal(f"Say whom to aid: {listed(map(str, others), 'or')}.")
    raise Refusal("Nobody can give aid now. Companions join on explore, and aid again after rest.")


@command(
    "Accuse someone, or add your vote to an accusation. Companions vote too.",
    arg.Character(options=everyone),
    arg.Text("charge", optional=True, verbatim=True),
    examples=["accuse Bo", "accuse Bo You knew which door it would be."],
    who=Who.CHARACTER,
)
def accuse(turn: Turn, character: str, charge: str | None) -> None:
    house, accuser, accused = turn.state, actor(turn), turn.state.people[character]
    if accuser is accused:
        raise Refusal(f"{subject(accuser)} cannot accuse themselves. Name someone else.")
    turn.tell(f"{subject(accuser)} accuses {accused}{f': “{charge}”' if charge else '.'}")
    if character not in house.accusations:
        others = (each for each in house.able("companion") if each is not accused)
        house.accusations[character] = [e.name for e in others if _is_swayed(turn, accused)]
    votes = house.accusations[character]
    votes[:] = dict.fromkeys([*votes, accuser.name])
    voters = [each.name for each in house.able("traveller", "companion") if each is not accused]
    ayes = [name for name in voters if name in votes]
    carried = 2 * len(ayes) > len(voters)
    tally = f"{counted(len(ayes), 'vote')} of {len(voters)}"
    verdict = "The accusation carries." if carried else "That is not a majority."
    turn.tell(Aside(f"{tally}: {listed(ayes)}. {verdict}" if ayes else f"{tally}. {verdict}"))
    turn.data |= {"name": character, "votes": len(ayes), "voters": len(voters), "carried": carried}


def _is_swayed(turn: Turn, accused: Character) -> bool:
    """Companions go by the ledger and their nerves, so a vote betrays nothing of the truth."""
    cleared = any(each.not_servant == accused.name for each in turn.state.mystery.clues)
    return turn.roll(6, hand="program").face <= _SWAYED_IN_SIX and not cleared
