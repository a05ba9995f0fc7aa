"""How a foe is rolled, foreshadowed and met."""

from typing import Literal

from oddie import REFEREE, Aside, Heading, Result, Roll, Story, Styled
from oddie_palace_run import harm
from oddie_palace_run.flavour import flavour
from oddie_palace_run.settings import FOE_STAT
from oddie_palace_run.state import Character, Foe, Turn

ENCOUNTER_IN_SIX = 2
_HUNGRY, _ANGRY = 5, 6


def foe_of(mood: str, mood_number: int, kind: str) -> Foe:
    return Foe(mood, kind, hostile=mood_number in (_HUNGRY, _ANGRY), angry=mood_number == _ANGRY)


def roll_foe(turn: Turn, hand: Literal["player", "referee", "program"]) -> tuple[Foe, list[Result]]:
    mood, kind = (turn.roll_on("encounters", column, hand) for column in ("Mood", "Encounter"))
    return foe_of(mood.text, mood.number, kind.text), [mood, kind]


def glint(turn: Turn) -> None:
    """A clue to the next encounter, which is rolled in secret unless it has been already."""
    palace = turn.state
    if palace.omen is None:
        palace.omen = roll_foe(turn, "program")[0]
    clue = flavour(turn, "clues", palace.omen.kind) or f"There are signs of {palace.omen.kind}."
    turn.tell(Story([Styled("A glint: "), clue]))
    turn.tell(Aside(f"The glint points to {palace.omen}, the next encounter."), to=REFEREE)


def risk_encounter(turn: Turn) -> bool:
    """Dawdling, resting and clamor all bring one, 2 times in 6."""
    die = turn.roll(6, f"an encounter ({ENCOUNTER_IN_SIX} or under brings one)")
    comes = die.face <= ENCOUNTER_IN_SIX
    outcome = "someone comes" if comes else "nobody comes"
    turn.tell(Roll("Encounter", ["d6 [", die, "]"], outcome, "bad" if comes else "good"))
    if comes:
        meet(turn, next_foe(turn))
    return comes


def next_foe(turn: Turn, lurking: Foe | None = None) -> Foe:
    """What the glints foretold, else what was rolled with the room, else a new roll."""
    foe, turn.state.omen = turn.state.omen or lurking, None
    if foe is None:
        foe, (mood, kind) = roll_foe(turn, "player")
        turn.tell(Roll("Mood and kind", [*mood.dice, ", ", *kind.dice]))
    return foe


def meet(turn: Turn, foe: Foe) -> None:
    foe.stat = turn.setting(FOE_STAT)
    turn.state.foe = foe
    turn.tell(Heading(str(foe)))
    if not turn.refereed:
        scene = f"{flavour(turn, 'strangers', foe.kind)} {flavour(turn, 'wants', foe.mood)}".strip()
        turn.tell(*filter(None, [scene]))
    stance = "They bar the doors." if foe.hostile else "They will let you pass."
    turn.tell(Aside(f"STAT {foe.stat}. {stance}"))
    if foe.angry:
        answer(turn, _whoever_brought_it(turn))


def answer(turn: Turn, target: Character) -> None:
    """With no referee to decide, a foe that has cause strikes."""
    if turn.state.foe and not turn.refereed:
        strike(turn, turn.state.foe, target)


def strike(turn: Turn, foe: Foe, target: Character) -> int:
    foe.hostile = True
    return harm.blow(turn, target, f"{target.name} is struck by {foe.name}")


def _whoever_brought_it(turn: Turn) -> Character:
    return turn.state.character(turn.characters[0]) if turn.characters else turn.state.living[0]
