"""Labyrinthiathan as one declaration."""

from pathlib import Path

from oddie import Aside, System
from oddie_labyrinthiathan import fights, lore, mystery, sheets, steps
from oddie_labyrinthiathan.commands import characters, combat, exploring, rulings, tests
from oddie_labyrinthiathan.rules import RULES
from oddie_labyrinthiathan.settings import PATIENCE, ZERO
from oddie_labyrinthiathan.state import House, Turn
from oddie_labyrinthiathan.view import view

EXPLORING, DECLARING, RESOLVING = "exploring", "declaring", "resolving"

_A_FIGHT = (DECLARING, RESOLVING)
_DECLARATIONS = ("attack", "defend", "act", "flee", "same")

PHASES: dict[str, dict[str, tuple[str, ...]]] = {
    EXPLORING: {
        "explore": _A_FIGHT,
        "test": _A_FIGHT,
        "aid": (),
        "rest": _A_FIGHT,
        "solve": (),
        "fight": _A_FIGHT,
        "amend": _A_FIGHT,
        "wound": (),
        "heal": (),
        "abandon": (),
        "generation": (),
    },
    DECLARING: {
        **dict.fromkeys(_DECLARATIONS, (RESOLVING,)),
        "skip": (RESOLVING,),
        "truce": (EXPLORING,),
        "amend": (EXPLORING, RESOLVING),
        "wound": (EXPLORING, RESOLVING),
        "heal": (RESOLVING,),
    },
    RESOLVING: {
        "resolve": (EXPLORING, DECLARING),
        "truce": (EXPLORING,),
        "amend": (EXPLORING, DECLARING),
        "wound": (EXPLORING,),
        "heal": (DECLARING,),
        # Only to overrule what a foe or companion has declared by itself.
        **dict.fromkeys(_DECLARATIONS, ()),
    },
}


def _phase(house: House) -> str:
    if house.fight is None:
        return EXPLORING
    return DECLARING if fights.undeclared(house) else RESOLVING


def _start(turn: Turn) -> None:
    natures, travellers = (list(lore.by_name(turn, id)) for id in ("natures", "travellers"))
    mystery.roll_truth(turn, natures, travellers)
    turn.tell(
        "Virginia, the wet autumn of 1863. The guns have been at it since noon, the ford is "
        "under water, and there is a light among the pines where no map shows a house. "
        "From the porch it looks to have six rooms.",
        Aside("Who knocks? Type join and any name. To be the Beast, type referee."),
    )


_SUBJECTS = (characters, tests, exploring, combat, rulings)
_TABLES = ("arcana", "hits", "people", "house")

LABYRINTHIATHAN = System(
    name="labyrinthiathan",
    title="Labyrinthiathan",
    summary="Civil War travellers, a house larger inside than out, and the Beast who keeps it.",
    credit="Labyrinthiathan is by CodexArcanum. Its deck, charts, travellers and House are ours.",
    state=House,
    phases=PHASES,
    phase=_phase,
    view=view,
    commands=[command for subject in _SUBJECTS for command in subject.COMMANDS],
    start=_start,
    steps=steps.steps,
    status=steps.status,
    waiting=steps.waiting,
    secrets=sheets.secrets,
    sheets=sheets.every_sheet,
    living=lambda house, name: name in house.people and not house.people[name].out,
    tables=[Path(__file__).parent / "tables" / f"{name}.toml" for name in _TABLES],
    settings=[ZERO, PATIENCE],
    rules=RULES,
)
