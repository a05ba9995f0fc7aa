"""Going deeper, resting, and what the travellers make of it all."""

from oddie import Aside, Heading, Refusal, Story, Styled, Who, arg, command, counted, listed
from oddie_labyrinthiathan import fatigue, haunting, lore, mystery, people
from oddie_labyrinthiathan.commands.characters import actor, everyone
from oddie_labyrinthiathan.state import Answer, Character, Clue, House, Turn, View
from oddie_labyrinthiathan.wording import subject, wounds_of

LEDGER_LINES = 1_000
_SWAYED_IN_SIX = 3


def _check_party(view: View) -> None:
    haunting.check_not_lost(view)
    if not view.state.cast("traveller"):
        raise Refusal("Someone must join first. Type join and a name.")


def _check_unsolved(view: View) -> None:
    _check_party(view)
    if view.state.mystery.solved:
        raise Refusal("The mystery is solved, and the House is gone. Start another with new.")


def _check_able(view: View) -> None:
    _check_unsolved(view)
    if not view.state.able("traveller"):
        raise Refusal("No traveller can walk. Rest first.", "rest")


def _check_inside(view: View) -> None:
    _check_unsolved(view)
    if view.state.visit is None:
        raise Refusal("It must be said inside the House. Go in with explore.", "explore")


@command(
    "Go on to another room, and meet what is in it.",
    aliases=["x"],
    who=Who.PARTY,
    paced=True,
    guard=_check_able,
)
def explore(turn: Turn) -> None:
    house = turn.state
    if house.visit and not house.visit.room.faced:
        house.visit.clock += 1
        turn.tell("You back out, and look for another way. It takes time.")
        haunting.tell_hour(turn, house.visit)
    visit = house.visit or haunting.enter(turn)
    haunting.stir(turn, visit)
    if not (house.fight or house.lost):
        haunting.next_room(turn, visit)
    haunting.take_stock(turn)


@command(
    "Rest: each heals a wound, and is less tired.", who=Who.PARTY, paced=True, guard=_check_party
)
def rest(turn: Turn) -> None:
    house, visit = turn.state, turn.state.haunting
    if visit and haunting.is_stirring(turn, visit):
        haunting.stir(turn, visit)
    if not (house.fight or house.lost):
        _rest(turn)
    haunting.take_stock(turn)


def _rest(turn: Turn) -> None:
    house, party = turn.state, turn.state.cast("traveller", "companion")
    turn.tell("You rest." if turn.refereed else lore.line(turn, "rests"))
    hurt = [each for each in party if each.wounds]
    for each in party:
        each.wounds, each.has_aided = max(0, each.wounds - 1), False
    if hurt:
        turn.tell(Aside(wounds_of(hurt)))
    fatigue.ease(turn, party)
    if visit := house.haunting:
        haunting.leave_room(turn, visit)
        visit.weary = False
        visit.clock += haunting.REST_HOURS
        haunting.tell_hour(turn, visit)
        haunting.stir(turn, visit)


@command(
    "Write a clue in the ledger, which outlasts the party.",
    arg.Text("text", verbatim=True),
    examples=["clue", "clue Every clock here stopped at ten past four."],
    who=Who.PARTY,
    alone="clues",
)
def clue(turn: Turn, text: str) -> None:
    found = turn.state.mystery.clues
    if len(found) >= LEDGER_LINES:
        raise Refusal(f"The ledger is full at {LEDGER_LINES:,} clues. Use note instead.")
    found.append(Clue(text))
    turn.tell(Story([Styled("In the ledger: "), text]))
    turn.data["clues"] = [each.text for each in found]


@command("Read the ledger: clues, accusations, and those who came before.", reads=True)
def clues(turn: Turn) -> None:
    known = turn.state.mystery
    turn.tell(*mystery.ledger(turn.state))
    turn.data |= {
        "clues": [each.text for each in known.clues],
        "natures": known.natures_left,
        "suspects": known.suspects_left,
    }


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
    verdict = "The accusation carries." if carried else "That is not a majority."
    names = f": {listed(ayes)}" * bool(ayes)
    turn.tell(Aside(f"{counted(len(ayes), 'vote')} of {len(voters)}{names}. {verdict}"))
    turn.data |= {"name": character, "votes": len(ayes), "voters": len(voters), "carried": carried}


def _is_swayed(turn: Turn, accused: Character) -> bool:
    """Companions go by the ledger and their nerves, so a vote betrays nothing of the truth."""
    cleared = any(each.not_servant == accused.name for each in turn.state.mystery.clues)
    return turn.roll(6, hand="program").face <= _SWAYED_IN_SIX and not cleared


@command(
    "Stake the party on what the House is, and who serves it.",
    arg.Choice("nature", lambda view: view.state.mystery.natures),
    arg.Choice("servant", lambda view: view.state.mystery.suspects),
    examples=["solve Grave Hester"],
    who=Who.PARTY,
    paced=True,
    guard=_check_inside,
)
def solve(turn: Turn, nature: str, servant: str) -> None:
    house, answer = turn.state, Answer(nature, servant)
    assert house.visit, "the guard has seen to it"
    haunting.leave_room(turn, house.visit)
    turn.tell(f"You say it aloud: “{mystery.stated(answer)}”")
    if answer == mystery.truth_of(house.mystery):
        house.mystery.solved = True
        unmasking = lore.named(turn, "travellers", servant)["unmasked"]
        ending = lore.named(turn, "natures", nature)["ending"]
        turn.tell(*filter(None, [unmasking, ending]), Heading("You are out of the House"))
        turn.tell(Aside(f"Solved in generation {house.generation}, {_extent(house)}."))
        turn.data["outcome"] = "won"
    else:
        house.mystery.wrong.append(answer)
        house.mystery.clues.append(Clue(f"Not this, whatever else: “{mystery.stated(answer)}”"))
        turn.tell("For a moment, nothing. Then, on every floor at once, the House laughs.")
        haunting.take_the_party(turn)
        haunting.take_stock(turn)


def _extent(house: House) -> str:
    return f"after {counted(house.visit.rooms if house.visit else 0, 'room')}"


@command("Retire the party into history. The clues and the truth remain.", who=Who.REFEREE)
def generation(turn: Turn) -> None:
    house = turn.state
    party = [each.name for each in house.cast("traveller")]
    if not (party or house.visit):
        raise Refusal("There is no party to retire. Type join and a name.")
    fate = "came out" if house.mystery.solved else "lost" if house.lost else "seen no more"
    extent = f" {_extent(house)}" * bool(house.visit)
    house.history.append(
        f"Generation {house.generation}: {listed(party) or 'all'}, {fate}{extent}."
    )
    for each in list(house.people.values()):
        people.remove(turn, each)
    house.visit, house.accusations = None, {}
    house.generation += 1
    turn.tell(Heading(f"Generation {house.generation}"), house.history[-1])
    turn.tell(
        "Years pass, outside. Then it rains again, and someone sees a light through the pines."
    )
    turn.tell(Aside(f"The ledger holds {counted(len(house.mystery.clues), 'clue')}. Who joins?"))
    turn.data["generation"] = house.generation


COMMANDS = [explore, rest, clue, clues, accuse, solve, generation]
