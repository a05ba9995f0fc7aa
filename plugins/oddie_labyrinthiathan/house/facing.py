"""What comes of a traveller's test in the House: its time, and its prize or its price."""

from oddie import Rule, Story, Styled, counted
from oddie_labyrinthiathan import dice, stand_ins
from oddie_labyrinthiathan.house import clock, prizes
from oddie_labyrinthiathan.house.state import Visit
from oddie_labyrinthiathan.state import Character, Test, Turn
from oddie_labyrinthiathan.travellers import trust
from oddie_labyrinthiathan.wording import downfall, sentences

_HOURS_AT_SPEED = {1: 2, 2: 1, 3: 1}
GOOD_DEGREE = 2
HIGHEST_PRICE = 2
_HOURS_WON = {"time": 1, "shortcut": 2}

STAKES_RULE = Rule(
    "House",
    "stand-in",
    f"A success wins its way's prize. At degree {GOOD_DEGREE} or more it also wins an hour back, "
    "unless the prize was time. A failure costs a wound or an hour for each degree, to "
    f"{HIGHEST_PRICE} at most; or a companion's trust; or it brings on the foe, which gives up "
    "the prize if it is beaten. Win or lose, a speed of 2 or 3 takes an hour, and a speed of 1 "
    "takes two.",
)


def face(turn: Turn, visit: Visit, test: Test, hour: int) -> None:
    """Applies a test, first giving back what it had cost before an amendment.

    `hour` is where the Beast's clock stood when the command began.
    """
    speed = dice.read(test.throw.faces).speed
    slow = _HOURS_AT_SPEED.get(speed, 0)
    hours = {f"At speed {speed}, it takes {counted(slow, 'hour')}.": slow} if slow else {}
    if test.faces_danger:
        hours |= _face_danger(turn, visit, test)
    before = max(0, visit.clock - test.hours)
    if not before and all(each < 0 for each in hours.values()):
        hours = {}  # There is no hour to win back.
    visit.clock = max(0, before + sum(hours.values()))
    test.hours = visit.clock - before
    if hours or visit.clock != hour:
        clock.tell_hour(turn, visit, *hours)


def _face_danger(turn: Turn, visit: Visit, test: Test) -> dict[str, int]:
    """Gives the hours that it takes or saves, each under the sentence that says why."""
    room, verdict = visit.room, test.verdict
    way = room.ways_to_face[test.way or 0]
    room.faced, room.roused = True, way.risk == "fight" and not verdict.success
    price = 0 if verdict.success else max(0, min(-verdict.degree, HIGHEST_PRICE))
    turn.tell(*outcome(turn, visit, test))
    wounds = price if way.risk == "wound" else 0
    if wounds != test.wounds:
        _wound(turn, visit, turn.state.people[test.name], wounds, instead_of=test.wounds)
        test.wounds = wounds
    grudge = min(price, 1) if way.risk == "trust" else 0
    if grudge != test.grudge:
        trust.change(turn, visit, room.companion, test.grudge - grudge)
        test.grudge = grudge
    if not verdict.success:
        delay = price if way.risk == "hour" else 0
        hours = {f"It costs {counted(delay, 'hour')}.": delay} if delay else {}
        if room.searched:  # A clue cannot be unread, so what an amendment unearns is paid for.
            hours["You keep what you won, at the price of an hour."] = 1
        return hours
    if way.prize not in _HOURS_WON and not room.searched:
        prizes.award(turn, visit, way.prize)
    saved = _HOURS_WON.get(way.prize, int(verdict.degree >= GOOD_DEGREE))
    return {f"You win back {counted(saved, 'hour')}.": -saved} if saved else {}


def outcome(turn: Turn, visit: Visit, test: Test) -> list[Story]:
    """The story of how a way went, unless that has been told. A player's own words have none."""
    verdict = test.verdict
    if test.way is None or test.told_as == verdict.success:
        return []
    way, test.told_as = visit.room.ways[test.way], verdict.success
    if not verdict.success and verdict.degree >= 0 and way.risk != "fight":
        text = stand_ins.line(turn, "house-near-things")
    else:
        text = way.won if verdict.success else way.lost
    return [Story(text, about=f"{visit.room.name} with {test.throw.faces}")] if text else []


def _wound(turn: Turn, visit: Visit, traveller: Character, wounds: int, instead_of: int) -> None:
    traveller.wounds = max(0, traveller.wounds + wounds - instead_of)
    cost = Styled(counted(wounds, "wound"), "bad") if wounds else "no wound"
    tally = f"({traveller.wounds} of {traveller.health})."
    rest = f" after all {tally}" if instead_of else f" {tally}"
    fate = downfall(traveller) if traveller.out else ""
    turn.tell(Story([f"It costs {traveller} ", cost, sentences(rest, fate)]))
    if wounds:
        visit.note("harm", f"{traveller} hurt")
