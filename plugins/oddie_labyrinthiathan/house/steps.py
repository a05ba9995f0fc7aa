"""What to suggest in the House, the most sensible first.

No step says which names the evidence allows: that is for the players to work out.
"""

from collections.abc import Iterator

from oddie import Step, quote
from oddie_labyrinthiathan import cards, skill_test
from oddie_labyrinthiathan.house import clock, doors
from oddie_labyrinthiathan.house.state import EVIDENCE, Promise, Visit, Way
from oddie_labyrinthiathan.mystery import evidence
from oddie_labyrinthiathan.state import Character, View, as_step
from oddie_labyrinthiathan.travellers import companions, trust

_IN_DANGER = 2
"""The health left at which a traveller should rest."""
_WITNESSES = 2
_WORTH_AID = 0.7
_PRIZES = {
    "house": "clue",
    "servant": "clue",
    "keepsake": "keepsake",
    "mend": "healing",
    "rescue": "rescue",
    "remains": "leavings",
    "shortcut": "short cut",
    "trust": "trust",
    "time": "time",
}
_PROMISES = _PRIZES | {"house": "House clue", "servant": "servant clue"}


def steps(view: View, visit: Visit) -> Iterator[str]:
    house = view.state
    yield from _conclusions(view, visit)
    if clock.attack_is_due(view, visit):
        yield "explore"
        return
    yield from _talks(view, visit)
    if not visit.room.faced:
        yield from _facing(view, visit)
        yield Step("explore", note="back out: an hour")
    else:
        party = house.with_role("traveller")
        rest = Step("rest", note=f"{clock.REST_HOURS} hours")
        if _needs_rest(view, visit):
            yield rest
        yield from _doors(view, visit)
        if visit.weary or any(each.wounds for each in party):
            yield rest
        yield from ("clues", "map", "companions")
    yield "clues"


def _needs_rest(view: View, visit: Visit) -> bool:
    """Even the fittest is badly hurt, and the rest would not bring the Beast."""
    fittest = max(view.state.able("traveller"), key=lambda each: each.health_left)
    has_time = visit.clock + clock.REST_HOURS < clock.of(view, visit).segments
    return has_time and fittest.wounds > 0 and fittest.health_left <= _IN_DANGER


def _conclusions(view: View, visit: Visit) -> Iterator[str]:
    """What the players' own marks come to, and a last chance to answer."""
    house, mystery = view.state, view.state.mystery
    natures, suspects = mystery.unstruck("house"), mystery.unstruck("servant")
    if len(natures) == len(suspects) == 1:
        yield Step(f"solve {quote(natures[0])} {quote(suspects[0])}", note="by your marks")
    elif clock.hours_to_live(view, visit) <= 1:
        yield Step("solve", note="time is nearly up")
    elif not evidence.unsettled(mystery):
        yield Step("solve", note="you have seen enough")
    elif len(suspects) == 1 and suspects[0] in house.people:
        voted = set(view.characters) & set(house.accusations.get(suspects[0], ()))
        if not voted:
            yield Step(f"accuse {quote(suspects[0])}", note="by your marks")


def _talks(view: View, visit: Visit) -> Iterator[str]:
    able = [each.name for each in view.state.able("companion")]
    quarrel = [name for name in visit.room.quarrel if name in able]
    with_news = [name for name in able if trust.has_news(visit, name) and name not in quarrel]
    for name in with_news[:_WITNESSES]:
        yield Step(f"talk {quote(name)}", note="has news")
    for name in sorted(quarrel, key=lambda name: visit.bond(name).confidences):
        yield Step(f"talk {quote(name)}", note="take this side")


def _facing(view: View, visit: Visit) -> Iterator[str]:
    house = view.state
    own = [house.people[name] for name in view.characters]
    if not (own := [each for each in own if each.role == "traveller"]):
        return
    options = []
    for way in visit.room.ways_to_face:
        who = max(own, key=lambda each: (each.fit(way.kind), -each.wounds))
        options.append((way, who, _odds(view, way, who)))
    options.sort(key=lambda each: -_worth(view, visit, *each))
    best, leader, odds = options[0]
    helper = None if leader.aided_by else companions.next_helper(house)
    aid = [as_step(view, leader, "aid", f"{helper} helps you")] if helper else []
    if odds < _WORTH_AID and best.prize in (*EVIDENCE, "rescue", "remains"):
        yield from aid
    others = [each for each in house.able("traveller") if each.name not in view.characters]
    for way, who, odds in options:
        # A bare line is a test for whoever presses it, so its odds must cover the other players.
        theirs = [_odds(view, way, each) for each in others if who.name == view.characters[0]]
        note = f"{_span([odds, *theirs])} {_PRIZES[way.prize]}"
        yield as_step(view, who, f"test {way.attempt}".strip(), note)
    # Only its player knows when an Edge of their own applies, and a group shares its buttons.
    if not (leader.edge.danger or others):
        yield as_step(view, leader, f"test edge {best.attempt}".strip(), "if your Edge fits")
    yield from aid


def _odds(view: View, way: Way, who: Character) -> float:
    return cards.probability(view, skill_test.terms(view, who, way.attempt).difficulty, degree=0)


def _span(odds: list[float]) -> str:
    least, most = f"{min(odds):.0%}", f"{max(odds):.0%}"
    return most if least == most else f"{least.removesuffix('%')}–{most}"


def _worth(view: View, visit: Visit, way: Way, who: Character, odds: float) -> float:
    """A rough count in hours of what a way is likely to win or lose."""
    hurt = max(each.wounds for each in view.state.with_role("traveller"))
    gains = {
        "keepsake": 2.5,
        "mend": 1.5 * min(hurt, 3),
        "trust": 1 if any(trust.would_tell(visit, e) for e in view.state.people) else 2.5,
        "time": min(visit.clock, 1),
        "shortcut": min(visit.clock, 2),
    }
    wound = 3 if who.health_left <= _IN_DANGER else 1.5
    losses = {"wound": wound, "fight": wound, "hour": 1, "trust": 0.5}
    return odds * gains.get(way.prize, 6) - (1 - odds) * losses[way.risk]


def _doors(view: View, visit: Visit) -> Iterator[str]:
    ways = doors.best_first(view, visit)
    if not ways:
        yield "explore"
        return
    here = visit.plan.room.prospects
    yield from (Step(f"go {way}", note=_promised(view, here[way])) for way in ways)
    offered = {each.prize for each in here.values()}
    for way, room in visit.plan.destinations().items():
        for promise in room.prospects.values() if room else ():
            if promise.prize in (*EVIDENCE, "rescue") and promise.prize not in offered:
                yield Step(f"go {way}", note=f"an hour back: {_PROMISES[promise.prize]}")
                return


def _promised(view: View, promise: Promise) -> str:
    fit = max(each.fit(promise.kind) for each in view.state.able("traveller"))
    calls_for = "a foe" if promise.foe else promise.kind + {1: " (Edge)", -1: " (Flaw)", 0: ""}[fit]
    return f"{promise.captive or _PROMISES[promise.prize]}, {calls_for}"
