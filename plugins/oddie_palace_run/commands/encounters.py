"""Fighting, talking and running away."""

from collections.abc import Callable

from oddie import Refusal, Story, Styled, Who, arg, command
from oddie_palace_run import entering, floorplan, foes, harm
from oddie_palace_run.commands.characters import actor, check_odds
from oddie_palace_run.commands.exploring import report_room
from oddie_palace_run.flavour import flavour
from oddie_palace_run.state import Character, Foe, Turn, View


def targets(view: View) -> dict[str, Character | Foe]:
    """Everyone here who can be hurt, by each name that they go by."""
    found: dict[str, Character | Foe] = {each.name: each for each in view.state.living}
    if foe := view.state.foe:
        found = {foe.kind: foe, "foe": foe} | found
    return found


def target_names(view: View) -> dict[str, str]:
    return {name: f"STAT {each.stat}" for name, each in targets(view).items()}


def present_foe(view: View) -> Foe:
    if view.state.foe is None:
        raise Refusal("There is no foe here. To turn on a companion, name them.")
    return view.state.foe


def _bonus(character: Character) -> int:
    return max((thing.damage for thing in character.things), default=0)


def _damage_odds(view: View, roll: Callable[[int], int], target: str | None) -> str:
    return str(roll(6) + _bonus(actor(view)))


@command(
    "Strike the foe, or someone named, for d6.",
    arg.Choice("target", target_names, optional=True),
    aliases=["a"],
    examples=["attack"],
    who=Who.CHARACTER,
    odds=_damage_odds,
)
def attack(turn: Turn, target: str | None) -> None:
    attacker = actor(turn)
    victim = targets(turn)[target] if target else present_foe(turn)
    if victim is attacker:
        raise Refusal(f"{attacker.name} cannot attack themselves. Name another target.")
    label = f"{attacker.name} strikes {victim.name}"
    turn.data["damage"] = harm.blow(turn, victim, label, _bonus(attacker))
    if isinstance(victim, Foe):
        victim.hostile = True
        foes.answer(turn, attacker)


@command(
    "Try to end the encounter peacefully, with a CHECK.",
    arg.Text("words", optional=True),
    examples=["talk", "talk We are here about the drains."],
    who=Who.CHARACTER,
    odds=check_odds,
)
def talk(turn: Turn, words: str | None) -> None:
    speaker, foe = actor(turn), present_foe(turn)
    if words:
        turn.tell(Story([Styled(f"{speaker.name}: "), f"“{words}”"]))
    turn.data["success"] = harm.passes(turn, speaker, "CHECK", "talking")
    if turn.data["success"]:
        turn.state.foe = None
        parting = "" if turn.refereed else flavour(turn, "partings", foe.mood)
        turn.tell(parting or "The encounter ends in peace.")
    elif foe.hostile:
        turn.tell("They are past listening.")
        foes.answer(turn, speaker)
    else:
        foe.hostile = True
        turn.tell("That was the wrong thing to say. They move to bar the doors.")


@command(
    "Run. You always get away, but fail a CHECK and you are lost.",
    who=Who.CHARACTER,
    paced=True,
    odds=check_odds,
)
def flee(turn: Turn) -> None:
    palace = turn.state
    turn.data["success"] = harm.passes(turn, actor(turn), "CHECK", "fleeing")
    if turn.data["success"]:
        way = palace.came_by or turn.pick(floorplan.ways(palace.room))
        turn.tell(f"You bolt {way}, and nothing follows.")
        entering.walk(turn, way)
    else:
        turn.tell(Story([flavour(turn, "flights"), " ", Styled("You are lost.", "bad")]))
        entering.lose_the_way(turn)
    report_room(turn)


COMMANDS = [attack, talk, flee]
