"""Labyrinthiathan as one declaration."""

from pathlib import Path

from oddie import System, advice
from oddie_labyrinthiathan import (
    NAME,
    SUMMARY,
    TITLE,
    amending,
    cards,
    dice,
    fatigue,
    skill_test,
    stand_ins,
    status,
)
from oddie_labyrinthiathan.combat import actions, declaring, fights, order, resolving, truce
from oddie_labyrinthiathan.house import chart, clock, doors, exploring, facing, prizes, ways
from oddie_labyrinthiathan.mystery import evidence, generations, hints, ledger, truth
from oddie_labyrinthiathan.state import House, Turn
from oddie_labyrinthiathan.steps import steps
from oddie_labyrinthiathan.travellers import (
    accusing,
    characters,
    companions,
    talking,
    trust,
    wounds,
)
from oddie_labyrinthiathan.validation import validate

EXPLORING, DECLARING, RESOLVING = "exploring", "declaring", "resolving"

_A_FIGHT = (DECLARING, RESOLVING)
_DECLARATIONS = ("attack", "defend", "act", "flee", "same")

PHASES: dict[str, dict[str, tuple[str, ...]]] = {
    EXPLORING: {
        "explore": _A_FIGHT,
        "go": _A_FIGHT,
        "test": _A_FIGHT,
        "aid": (),
        "rest": _A_FIGHT,
        "talk": (),
        "hint": _A_FIGHT,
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
    return DECLARING if order.undeclared(house) else RESOLVING


def _situation(house: House) -> object:
    """A button is good in one room until it is faced, and in one round. `amend` is for one roll."""
    visit, fight = house.visit, house.fight
    room = visit and (visit.rooms, visit.plan.here, visit.room.faced)
    return house.generation, room, fight and (fight.round, list(fight.sides)), house.last


def _start(turn: Turn) -> None:
    natures, travellers = (list(stand_ins.by_name(turn, id)) for id in ("natures", "travellers"))
    truth.roll(turn, natures, travellers)
    turn.tell(
        "Virginia, the wet autumn of 1863. The guns have been at it since noon, the ford is "
        "under water, and there is a light among the pines where no map shows a house. "
        "From the porch it looks to have six rooms.",
        advice("Who knocks? Type `join` and any name. To be the Beast, type `referee`."),
    )


RULES = [
    *(dice.READING_RULE, dice.DEGREE_RULE, dice.DEGREE_RULING),
    *(cards.PAIRS_RULE, amending.AMEND_RULING, cards.DECK_RULE),
    *(fatigue.RISK_RULE, fatigue.GROWTH_RULE),
    *(order.ORDER_RULE, actions.ATTACK_RULE, order.ORDER_RULING, actions.DEFENCE_RULING),
    *(actions.STUN_RULING, fights.SIDES_RULING, declaring.AUTOMATIC_RULE),
    wounds.WOUNDS_RULE,
    *(doors.DOORS_RULE, ways.WAYS_RULE, facing.STAKES_RULE, prizes.PRIZES_RULE, clock.CLOCK_RULE),
    *(trust.TRUST_RULE, companions.AID_RULE, accusing.ACCUSING_RULE),
    *(truth.TRUTH_RULE, evidence.EVIDENCE_RULE, hints.HINT_RULE, generations.GENERATIONS_RULE),
]
COMMANDS = [
    *(characters.join, characters.sheet, characters.foe),
    *(skill_test.test, companions.aid, amending.amend),
    *(exploring.explore, exploring.go, exploring.look, chart.map_, exploring.rest),
    *(talking.talk, talking.companions, accusing.accuse, accusing.suspects),
    *(ledger.clue, ledger.clues, ledger.mark, ledger.marks, hints.hint),
    *(truth.solve, truth.theory, generations.generation),
    *(fights.fight, declaring.attack, declaring.defend, declaring.act, declaring.flee),
    *(declaring.same, declaring.skip, resolving.resolve, truce.truce),
    *(fatigue.fatigue, wounds.wound, wounds.heal, wounds.abandon),
]
_TABLES = ("arcana", "hits", "people", "house", "rooms", "ways", "mystery", "voices")

LABYRINTHIATHAN = System(
    name=NAME,
    title=TITLE,
    summary=SUMMARY,
    credit="Labyrinthiathan is by CodexArcanum. Its deck, charts, travellers and House are ours.",
    state=House,
    phases=PHASES,
    phase=_phase,
    commands=COMMANDS,
    start=_start,
    steps=steps,
    status=status.status,
    waiting=status.waiting,
    waits_in_order=True,
    situation=_situation,
    after=declaring.pass_over_the_absent,
    secrets=truth.secrets,
    chart=chart.chart,
    marks_secret_arguments=True,
    party=characters.PARTY,
    parts=clock.running,
    validate=validate,
    tables=[Path(__file__).parent / "tables" / f"{name}.toml" for name in _TABLES],
    settings=[dice.ZERO, clock.PATIENCE],
    rules=RULES,
)
