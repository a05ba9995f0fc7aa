"""Palace Run as one declaration.

The rules are under the author's headings: `characters`, `possessions`, `rooms` (with `features`
and `exploring`), `twists`, `encounters` (with `flight`) and `referee` (with `prep`).
"""

from pathlib import Path

from msgspec.structs import replace

from oddie import Aside, System
from oddie_palace_run import (
    characters,
    encounters,
    exploring,
    features,
    flight,
    maps,
    possessions,
    prep,
    referee,
    rooms,
    steps,
    twists,
)
from oddie_palace_run.state import Palace, Turn

GATHERING, EXPLORING, ENCOUNTER, OVER = "gathering", "exploring", "encounter", "over"

_ANY_TIME = {
    "join": (),
    "check": (),
    "save": (),
    "use": (),
    "give": (),
    "prep": (),
    "rename": (),
    "door": (),
    "place": (),
}

PHASES: dict[str, dict[str, tuple[str, ...]]] = {
    GATHERING: {
        "begin": (EXPLORING,),
        "hurt": (OVER,),
        "stat": (OVER,),
        "reroll": (),
        **_ANY_TIME,
    },
    EXPLORING: {
        "go": (ENCOUNTER, OVER),
        "search": (ENCOUNTER, OVER),
        "rest": (ENCOUNTER, OVER),
        "dawdle": (ENCOUNTER, OVER),
        "clamor": (ENCOUNTER, OVER),
        "escape": (OVER,),
        "take": (),
        "drop": (),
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
    if palace.escaped or (palace.party and not palace.living):
        return OVER
    if palace.here is None:
        return GATHERING
    return ENCOUNTER if palace.foe else EXPLORING


def _start(turn: Turn) -> None:
    turn.tell(
        "The palace has more rooms than anyone has counted, and one way out. "
        "The gate stands open, and it will not for long.",
        Aside("Who goes in? Type join and any name. For a short run, first set length 12."),
    )


_HEADINGS = (
    characters,
    possessions,
    rooms,
    exploring,
    features,
    twists,
    encounters,
    flight,
    referee,
)
_TOPICS = list(dict.fromkeys(heading.RULES.topic for heading in _HEADINGS))

PALACE_RUN = System(
    name="palace-run",
    title="Palace Run",
    summary="Slip into an endless palace, pocket what you can, and find the way out.",
    credit="Palace Run 0.2 is by Ian McDougall.",
    state=Palace,
    phases=PHASES,
    phase=_phase,
    view=lambda palace, viewer: (
        palace if viewer.secrets else replace(palace.without_secrets(), omen=None)
    ),
    commands=[
        *(characters.join, characters.sheet, characters.check, characters.save),
        *(exploring.begin, exploring.go, exploring.look, maps.map_, twists.search),
        *(encounters.rest, encounters.dawdle, encounters.clamor, twists.escape),
        *(encounters.attack, encounters.talk, flight.flee),
        *(possessions.take, possessions.use, possessions.give, possessions.drop),
        *(referee.strike, referee.hurt, referee.stat, referee.summon, referee.dismiss),
        *(prep.prep, prep.rename, prep.reroll, prep.door, prep.place),
    ],
    start=_start,
    steps=steps.steps,
    status=steps.status,
    secrets=maps.secrets,
    chart=maps.for_the_journal,
    sheets=lambda view: map(characters.sheet_block, view.state.party),
    living=lambda palace, name: any(each.name == name for each in palace.living),
    tables=[
        *(possessions.TABLE, *rooms.TABLES, encounters.TABLE, features.TREASURE, twists.TABLE),
        Path(__file__).with_name("scenery.toml"),
        twists.SIGHTS,
        Path(__file__).with_name("events.toml"),
    ],
    settings=[encounters.FOE_STAT, twists.LENGTH],
    rules=sorted(
        (rule for heading in _HEADINGS for rule in heading.RULES),
        key=lambda rule: (_TOPICS.index(rule.topic), rule.kind != "rule"),
    ),
)
