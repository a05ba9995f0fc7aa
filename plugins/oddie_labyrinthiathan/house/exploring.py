"""Going deeper into the House, and resting."""

from oddie import Aside, Refusal, Story, Styled, Who, command, listed
from oddie_labyrinthiathan import fatigue, stand_ins
from oddie_labyrinthiathan.house import clock, defeat, rooms
from oddie_labyrinthiathan.mystery import truth
from oddie_labyrinthiathan.state import Room, Turn, View, Visit
from oddie_labyrinthiathan.travellers import characters
from oddie_labyrinthiathan.wording import a, sentences, wounds_of


def _require_able(view: View) -> None:
    defeat.require_unsolved(view)
    if not view.state.able("traveller"):
        raise Refusal("No traveller can walk. Rest first.", "rest")


@command(
    "Go on to another room, and meet what is in it.",
    aliases=["x"],
    who=Who.PARTY,
    paced=True,
    guard=_require_able,
)
def explore(turn: Turn) -> None:
    house = turn.state
    if house.visit and not house.visit.room.faced:
        house.visit.clock += 1
        turn.tell("You back out, and look for another way. It takes time.")
        clock.tell_hour(turn, house.visit)
    visit = house.visit = house.visit or _begin_visit(turn)
    clock.attack_if_due(turn, visit)
    if not (house.fight or house.lost):
        rooms.enter_next(turn, visit)
    defeat.check(turn)


def _begin_visit(turn: Turn) -> Visit:
    house = turn.state
    if not house.mystery.suspects:
        truth.fix_possible_answers(turn)
    names = [characters.unused_name(turn, name) for name in house.mystery.suspects]
    for name in names:
        characters.make(turn, name, "companion", stand_ins.named(turn, "travellers", name))
    introduce(turn)
    return Visit(Room(""))


def introduce(turn: Turn) -> None:
    """Tells of the companions and the mystery, as a visit begins."""
    house = turn.state
    met = house.with_role("companion")
    names = [each.name for each in met]
    if house.generation > 1:
        turn.tell(f"{listed(names)} wait in the hall, not a day older. None of them knows you.")
    else:
        turn.tell("Others have come in out of the same rain.")
        turn.tell(*(Story([Styled(each.name), sentences(".", each.about)]) for each in met))
    natures = listed(map(a, house.mystery.natures_left), "or")
    aim = "Find clues until you can solve both, before the Beast has had you all."
    turn.tell(Aside(f"One of these companions serves the House, which is {natures}. {aim}"))


@command(
    "Rest: each heals a wound, and is less tired.",
    who=Who.PARTY,
    paced=True,
    guard=defeat.require_party,
)
def rest(turn: Turn) -> None:
    house = turn.state
    if house.open_visit:
        clock.attack_if_due(turn, house.open_visit)
    if not (house.fight or house.lost):
        _rest(turn)
    defeat.check(turn)


def _rest(turn: Turn) -> None:
    party = turn.state.with_role("traveller", "companion")
    turn.tell("You rest." if turn.refereed else stand_ins.line(turn, "rests"))
    hurt = [each for each in party if each.wounds]
    for each in party:
        each.wounds, each.has_aided = max(0, each.wounds - 1), False
    if hurt:
        turn.tell(Aside(wounds_of(hurt)))
    fatigue.ease(turn, party)
    if visit := turn.state.open_visit:
        rooms.leave(turn, visit)
        visit.weary = False
        visit.clock += clock.REST_HOURS
        clock.tell_hour(turn, visit)
        clock.attack_if_due(turn, visit)
