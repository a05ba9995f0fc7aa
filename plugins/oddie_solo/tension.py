"""`tension`: how far events are out of hand, which makes twists and interruptions likelier."""

from typing import Any

from oddie import (
    REFEREE,
    Aside,
    Grid,
    Heading,
    Refusal,
    Rule,
    Step,
    Styled,
    Turn,
    Who,
    advice,
    arg,
    command,
)
from oddie.parts import Tension
from oddie_solo.state import KIT, tension_caption
from oddie_solo.wording import GROUP

RULE = Rule(
    "Tension",
    "ruling",
    "Tension is Oddie's own rule, and no game's. As a scene ends, raise it if events got away from "
    "you, or lower it if you had them in hand. The higher it is, the more often an answer brings a "
    "twist and a scene is interrupted.",
)

_LEVELS = {name: level for level, name in enumerate(Tension.names, 1)}
_NUMBERS = {str(level): level for level in _LEVELS.values()}
_STEPS = {"up": 1, "down": -1, "+1": 1, "-1": -1, "raise": 1, "lower": -1}
_ASKING = "Tension is {tension}. Raise it if events got away from you; lower it if you held them."
_FACES = range(1, 101)


@command(
    "Raise or lower the tension, which makes twists and interruptions likelier.",
    arg.Name("level", ["up", "down", *_LEVELS]),
    examples=["tension up", "tension down", "tension 2"],
    who=Who.REFEREE,
    alone="tensions",
    group=GROUP,
    gives_way=True,
)
def tension(turn: Turn[Any], level: str) -> None:
    if not turn.audience.table:
        raise Refusal("Everyone can see the tension. Send that without secret or blind.")
    new = turn.saved(KIT).tension = Tension(_level(level.lower(), Tension.of(turn)))
    twists, interruptions = _chances(new)
    odds = f". Twists come {twists}% of the time, and interruptions {interruptions}%."
    news = Aside(["Tension is ", Styled(tension_caption(new)), odds])
    if turn.behind_screen:
        turn.keep_private()
        turn.tell(news, advice("The table is not told, though `status` shows it."), to=REFEREE)
    else:
        turn.tell(news)
    turn.offer("scene")
    turn.data["tension"] = new.level


def _level(typed: str, now: Tension) -> int:
    if typed in _STEPS:
        if now.level + _STEPS[typed] not in _NUMBERS.values():
            raise Refusal(f"Tension is {tension_caption(now)} already, and goes no further.")
        return now.level + _STEPS[typed]
    if level := (_LEVELS | _NUMBERS).get(typed):
        return level
    raise Refusal(f"Type `tension up`, `tension down`, or a level from 1 to {len(_LEVELS)}.")


def _chances(at: Tension) -> tuple[int, int]:
    """In 100: of a twist, and that a scene at the usual likelihood is interrupted."""
    from oddie_solo.scene_odds import LIKELY, outcome_of

    outcomes = [outcome_of(face, at.scene_chance(LIKELY)) for face in _FACES]
    return sum(map(at.brings_a_twist, _FACES)), outcomes.count("interrupted")


@command("Show the tension, and the odds at each level.", reads=True, group=GROUP, gives_way=True)
def tensions(turn: Turn[Any]) -> None:
    now = Tension.of(turn)
    rows = [
        [f"{each.level} {each.name}{' ◂' if each == now else ''}"]
        + [f"{chance}%" for chance in _chances(each)]
        for each in map(Tension, _LEVELS.values())
    ]
    turn.tell(Heading(f"Tension is {tension_caption(now)}"))
    turn.tell(Grid(rows, ("Tension", "Twist", "Interruption")), Aside(RULE.text))
    turn.offer(*_steps(turn))
    turn.data["tension"] = now.level


def _steps(turn: Turn[Any]) -> list[str]:
    if turn.commands["tension"].provider != "oddie":  # A game has taken the word.
        return []
    level, names = Tension.of(turn).level, dict(enumerate(Tension.names, 1))
    return [
        Step(f"tension {way}", note=names[level + _STEPS[way]])
        for way in ("up", "down")
        if level + _STEPS[way] in names
    ]


def offer_a_change(turn: Turn[Any]) -> None:
    """As a scene ends. A seated referee's scenes are not the oracle's, so they are not asked."""
    if turn.audience.table and not turn.refereed and (steps := _steps(turn)):
        now = tension_caption(Tension.of(turn))
        turn.tell(Aside(_ASKING.format(tension=now), prompt=True))
        turn.offer(*steps)


COMMANDS = [tension, tensions]
