"""Starting a fight, declaring, and resolving."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from oddie import Refusal, Who, arg, command, fold
from oddie_labyrinthiathan import dice, fights, haunting, resolving, sheets, throws
from oddie_labyrinthiathan.commands.characters import actor, everyone
from oddie_labyrinthiathan.commands.tests import EDGE, FLAW, MODIFIER, degree_odds
from oddie_labyrinthiathan.state import Declaration, Deed, Turn, View
from oddie_labyrinthiathan.wording import subject

_CIRCUMSTANCES = (EDGE, FLAW, MODIFIER)


def _combatants(view: View) -> dict[str, str]:
    house = view.state
    return {e.name: f"wounds {sheets.condition(house, e)}" for e in fights.standing(house)}


def _odds(
    view: View, roll: Callable[[int], int], edge: bool, flaw: bool, modifier: int, **_: Any
) -> str:
    """The degree as rolled, before any hit or defence."""
    return degree_odds(roll, dice.difficulty(edge, flaw, modifier))


@command(
    "Start a fight among those named, or everyone who is not out.",
    arg.Choice("combatant", everyone, many=True, optional=True),
    arg.Choice("form", fights.FORMS, option=True, default=fights.FORMS[0]),
    examples=["fight", "fight Ada Bo form=social"],
    who=Who.REFEREE,
)
def fight(turn: Turn, combatant: list[str], form: str) -> None:
    house = turn.state
    named = [house.people[name] for name in combatant]
    for each in named:
        if each.out:
            raise Refusal(f"{subject(each)} is out, and cannot fight until healed.")
    fights.begin(turn, named or [each for each in house.people.values() if not each.out], form)
    if house.visit and house.visit.room.foe in fights.present(house).sides:
        house.visit.room.faced, house.visit.room.roused = True, False


@command(
    "Declare an attack.",
    arg.Choice("target", _combatants),
    *_CIRCUMSTANCES,
    aliases=["a"],
    examples=["attack Bo", "attack Bo edge"],
    who=Who.CHARACTER,
    odds=_odds,
)
def attack(turn: Turn, target: str, **circumstances: Any) -> None:
    fights.declare(turn, actor(turn), Declaration("attack", [target], **circumstances))


@command(
    "Declare a defence, against every slower attacker or those named.",
    arg.Choice("attacker", _combatants, many=True, optional=True),
    *_CIRCUMSTANCES,
    examples=["defend", "defend Bo"],
    who=Who.CHARACTER,
    odds=_odds,
)
def defend(turn: Turn, attacker: list[str], **circumstances: Any) -> None:
    fights.declare(turn, actor(turn), Declaration("defend", attacker, **circumstances))


@command(
    "Declare anything else. It is a test, resolved at its speed.",
    arg.Text("attempt"),
    *_CIRCUMSTANCES,
    examples=["act bar the door"],
    who=Who.CHARACTER,
    odds=_odds,
)
def act(turn: Turn, attempt: str, **circumstances: Any) -> None:
    deed: Deed = "flee" if fold(attempt).strip(".!").split()[:1] == ["flee"] else "act"
    fights.declare(turn, actor(turn), Declaration(deed, text=attempt, **circumstances))


@command(
    "Declare a run for it. A success leaves the fight.",
    *_CIRCUMSTANCES,
    who=Who.CHARACTER,
    odds=_odds,
)
def flee(turn: Turn, **circumstances: Any) -> None:
    fights.declare(turn, actor(turn), Declaration("flee", **circumstances))


@command("Declare what you declared last time.", who=Who.CHARACTER)
def same(turn: Turn) -> None:
    character = actor(turn)
    plan = fights.present(turn.state).previous.get(character.name)
    if plan is None:
        raise Refusal(
            f"{subject(character)} has nothing to repeat yet. Attack, defend, act or flee."
        )
    targets = [name for name in plan.targets if name in _combatants(turn)]
    if plan.targets and not targets:
        raise Refusal(f"{plan.targets[0]} is no longer in the fight. Declare something new.")
    fights.declare(turn, character, replace(plan, targets=targets, held=True, automatic=False))


@command(
    "Pass over someone who is away. They neither act nor roll this round.",
    arg.Choice("combatant", _combatants, optional=True),
    examples=["skip", "skip Bo"],
    who=Who.REFEREE,
)
def skip(turn: Turn, combatant: str | None) -> None:
    house = turn.state
    if combatant in fights.present(house).declared:
        raise Refusal(f"{combatant} has declared already. Type waiting to see who has not.")
    absent = house.people[combatant] if combatant else fights.undeclared(house)[0]
    fights.declare(turn, absent, Declaration("skip"))


@command(
    "Roll the round: 3d10 each, in declaration order.",
    examples=["resolve", "resolve rolled 3 6 9 3 7 9"],
    who=Who.PARTY,
)
def resolve(turn: Turn) -> None:
    resolving.roll(turn)
    haunting.take_stock(turn)
    throws.offer_amends(turn)


@command("End the fight where it stands.", who=Who.REFEREE)
def truce(turn: Turn) -> None:
    turn.state.fight = turn.state.last = None
    turn.tell("Nobody strikes the next blow. The fight is over.")
    haunting.take_stock(turn)


COMMANDS = [fight, attack, defend, act, flee, same, skip, resolve, truce]
