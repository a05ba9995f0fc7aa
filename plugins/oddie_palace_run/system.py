"""Palace Run as one declaration.

The rules are under the author's headings: `characters`, `possessions`, `rooms` (with `features`
and `exploring`), `twists`, `encounters` (with `talking` and `flight`) and `referee` (with `prep`
and `overruling`). What stands in for a referee is in `errand`.
"""

from pathlib import Path

from oddie import System, advice, listed, parts
from oddie_palace_run import (
    NAME,
    SUMMARY,
    TITLE,
    characters,
    encounters,
    exploring,
    features,
    flight,
    maps,
    party,
    possessions,
    prep,
    referee,
    rooms,
    status,
    steps,
    talking,
    twists,
    using,
)
from oddie_palace_run.errand import bearings, gifts, listening, options, rules, stories, trying
from oddie_palace_run.party import PARTY
from oddie_palace_run.rulebook import authors_first
from oddie_palace_run.state import Errand, Palace, Turn, View

GATHERING, EXPLORING, ENCOUNTER, OVER = "gathering", "exploring", "encounter", "over"

_ANY_TIME: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("join", "check", "save", "give", "prep", "rename", "door", "place"), ()
)

PHASES: dict[str, dict[str, tuple[str, ...]]] = {
    GATHERING: {
        "begin": (EXPLORING,),
        "use": (),
        "hurt": (OVER,),
        "stat": (OVER,),
        "reroll": (),
        **_ANY_TIME,
    },
    EXPLORING: {
        "go": (ENCOUNTER, OVER),
        "listen": (ENCOUNTER, OVER),
        "search": (ENCOUNTER, OVER),
        "rest": (ENCOUNTER, OVER),
        "dawdle": (ENCOUNTER, OVER),
        "clamor": (ENCOUNTER, OVER),
        "escape": (OVER,),
        "take": (),
        "drop": (),
        "use": (ENCOUNTER, OVER),
        "try": (ENCOUNTER, OVER),
        "offer": (),
        "attack": (),
        "summon": (ENCOUNTER, OVER),
        "hurt": (OVER,),
        "stat": (OVER,),
        "reroll": (ENCOUNTER, OVER),
        **_ANY_TIME,
    },
    ENCOUNTER: {
        "attack": (EXPLORING, OVER),
        "talk": (EXPLORING, OVER),
        "flee": (EXPLORING, OVER),
        "offer": (EXPLORING,),
        "use": (EXPLORING,),
        "try": (),
        "go": (EXPLORING, OVER),
        "escape": (OVER,),
        "take": (),
        "drop": (),
        "strike": (OVER,),
        "dismiss": (EXPLORING,),
        "hurt": (EXPLORING, OVER),
        "stat": (EXPLORING, OVER),
        "reroll": (EXPLORING, OVER),
        **_ANY_TIME,
    },
    OVER: {},
}


def _phase(palace: Palace) -> str:
    if palace.escaped or (palace.party and not PARTY.living(palace)):
        return OVER
    if palace.here is None:
        return GATHERING
    return ENCOUNTER if palace.foe else EXPLORING


def _situation(palace: Palace) -> object:
    """A button is good in one room, while the same foe and the same obstacle are there or not."""
    errand = palace.errand
    obstacle = errand and (errand.botched, errand.reached)
    return palace.here, palace.explored, palace.foe and str(palace.foe), obstacle


def _validate(view: View) -> None:
    palace = view.state
    parts.check_sizes(palace)
    palace.validate()
    names = [character.name for character in palace.party]
    if len(set(names)) < len(names) or not set(names) <= set(view.cast):
        raise ValueError("the party does not match the cast")
    if any(character.stat < 0 for character in palace.party):
        raise ValueError("a character's STAT is below 0")
    if palace.foe and (palace.foe.stat < 1 or palace.here is None):
        raise ValueError("the foe is dead, or outside the palace")
    if {room.feature for room in palace.rooms} - {None, *features.FEATURES}:
        raise ValueError("a room has an unknown feature")
    if {room.twist for room in palace.rooms} - {None, *twists.TWISTS}:
        raise ValueError("a room has an unknown twist")
    if any(room.signs.keys() - room.doors.keys() for room in palace.rooms):
        raise ValueError("a sign is on no door")
    if palace.errand:
        _validate_errand(palace, palace.errand)


def _validate_errand(palace: Palace, errand: Errand) -> None:
    if errand.story not in stories.stories() or palace.here is None:
        raise ValueError("the errand is an unknown one, or has begun outside the palace")
    if not (0 <= errand.left <= errand.minutes and 0 <= errand.ahead <= errand.rooms > 0):
        raise ValueError("the errand's trail or hour is out of range")
    if errand.door and not (errand.ahead and 1 <= errand.door.room <= len(palace.rooms)):
        raise ValueError("the trail leads from no room")
    if sum(room.goal for room in palace.rooms) != (errand.ahead == 0):
        raise ValueError("the trail does not end in one room")
    if errand.watchword and not errand.friends:
        raise ValueError("a favour is owed by nobody")


def _start(turn: Turn) -> None:
    things = [name.lower() for name in possessions.entries(turn)]
    turn.tell(
        "The palace has more rooms than anyone has counted, and one way out. "
        "The gate stands open, and it will not for long.",
        advice(f"Who goes in? Type `join`, any name, and one of: {listed(things, 'or')}."),
    )


PALACE_RUN = System(
    name=NAME,
    title=TITLE,
    summary=SUMMARY,
    credit="Palace Run 0.2 is by Ian McDougall.",
    state=Palace,
    phases=PHASES,
    phase=_phase,
    marks_secret_arguments=True,
    party=PARTY,
    commands=[
        *(characters.join, party.sheet, characters.check, characters.save),
        *(exploring.begin, exploring.go, exploring.look, maps.map_, twists.search),
        *(listening.listen, trying.try_),
        *(encounters.rest, encounters.dawdle, encounters.clamor, twists.escape),
        *(encounters.attack, talking.talk, gifts.offer, flight.flee),
        *(possessions.take, using.use, possessions.give, possessions.drop),
        *(referee.strike, referee.hurt, referee.stat, referee.summon, referee.dismiss),
        *(prep.prep, prep.rename, prep.reroll, prep.door, prep.place),
    ],
    start=_start,
    steps=steps.steps,
    status=status.status,
    parts=bearings.clocks,
    secrets=maps.secrets,
    chart=maps.for_the_journal,
    validate=_validate,
    situation=_situation,
    tables=[
        *(possessions.TABLE, rooms.ROOMS_TABLE, rooms.EXITS_TABLE),
        *(encounters.TABLE, features.TREASURE, twists.TABLE),
        Path(__file__).with_name("scenery.toml"),
        twists.SIGHTS,
        Path(__file__).with_name("events.toml"),
        Path(__file__).with_name("errand") / "colour.toml",
    ],
    inspiration=["sparks"],
    settings=[encounters.FOE_STAT, twists.LENGTH, *options.SETTINGS],
    rules=[
        *authors_first(characters.RULES + using.RULES),
        *authors_first(rooms.RULES + exploring.RULES + features.RULES),
        *authors_first(twists.RULES),
        *authors_first(encounters.RULES + talking.RULES + flight.RULES),
        *authors_first(referee.RULES),
        *rules.RULES,
    ],
)
