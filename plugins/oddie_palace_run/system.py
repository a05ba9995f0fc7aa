"""Palace Run as one declaration."""

from pathlib import Path

from oddie import Aside, System
from oddie_palace_run import charting, steps, telling
from oddie_palace_run.commands import (
    architecture,
    characters,
    encounters,
    exploring,
    rulings,
    things,
)
from oddie_palace_run.rules import RULES
from oddie_palace_run.settings import FOE_STAT, LENGTH
from oddie_palace_run.state import Palace, Turn
from oddie_palace_run.view import view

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


_SUBJECTS = (characters, exploring, encounters, things, rulings, architecture)

PALACE_RUN = System(
    name="palace-run",
    title="Palace Run",
    summary="Slip into an endless palace, pocket what you can, and find the way out.",
    credit="Palace Run 0.2 is by Ian McDougall.",
    state=Palace,
    phases=PHASES,
    phase=_phase,
    view=view,
    commands=[command for subject in _SUBJECTS for command in subject.COMMANDS],
    start=_start,
    steps=steps.steps,
    status=steps.status,
    secrets=lambda view: charting.secrets(view.state),
    chart=charting.whole_chart,
    sheets=lambda view: map(telling.sheet, view.state.party),
    living=lambda palace, name: any(each.name == name for each in palace.living),
    tables=[Path(__file__).with_name(name) for name in ("tables.toml", "flavour.toml")],
    settings=[FOE_STAT, LENGTH],
    rules=RULES,
)
