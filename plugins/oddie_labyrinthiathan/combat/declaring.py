"""Declaring: what each combatant will do this round."""

from typing import Any

from msgspec.structs import replace

from oddie import (
    REFEREE,
    Aside,
    CommandInfo,
    Refusal,
    Rule,
    Styled,
    Who,
    arg,
    command,
    fold,
    listed,
)
from oddie.parts import Check
from oddie_labyrinthiathan import dice, stand_ins
from oddie_labyrinthiathan.combat import narration, order
from oddie_labyrinthiathan.state import ActionKind, Character, Declaration, Turn, View, actor
from oddie_labyrinthiathan.travellers import sheets
from oddie_labyrinthiathan.wording import subject

_CIRCUMSTANCES = (dice.EDGE, dice.FLAW, dice.MODIFIER)
_WOUNDED_DEFEND_IN_SIX = 2


def _declare(turn: Turn, character: Character, declaration: Declaration) -> None:
    fight, name, who = turn.state.current_fight, character.name, subject(character)
    if name not in order.standing(turn.state):
        raise Refusal(f"{who} is not in this fight, and must wait for it to end.")
    if name in fight.sitting_out:
        raise Refusal(f"{who} is stunned, and neither declares nor rolls this round.")
    fight.declare(name, declaration)
    if name in declaration.targets:
        raise Refusal(f"{who} cannot be their own opponent. Name someone else.")
    heard = announce(turn)
    if fight.declared[name].held:
        turn.log_as("declare")
        held = Aside(f"{who} has decided. The table will hear it in turn.", prompt=True)
        if turn.refereed and not character.human:
            turn.tell(held, to=REFEREE)
            if not heard:
                return
        else:
            turn.tell(held)
    tell(turn, heard)


def announce(turn: Turn) -> dict[str, Declaration]:
    """Releases the declarations whose turn has come."""
    house = turn.state
    return house.current_fight.announce(order.standing(house), lambda name: _decide(turn, name))


def tell(turn: Turn, heard: dict[str, Declaration]) -> None:
    """Tells declarations, and then whose move it is."""
    turn.tell(
        *(Aside(narration.declaration(turn.state, *each), prompt=True) for each in heard.items())
    )
    round, waiting = turn.state.current_fight.round, awaited(turn)
    if not waiting:
        turn.tell(Aside([f"Round {round} is ready to ", Styled("resolve", "code"), "."]))
        return
    others = f" Still to declare: {listed(map(str, waiting[1:]))}." if waiting[1:] else ""
    turn.tell(Aside(f"Round {round}: what will {waiting[0]} do?{others}", prompt=True))


def awaited(view: View) -> list[Character]:
    """Those whom a person must declare for, in order.

    The turn never stops at anyone automatic, unless it stood there when the Beast resigned.
    """
    undeclared = order.undeclared(view.state)
    return undeclared[:1] + [each for each in undeclared[1:] if not is_automatic(view, each)]


AUTOMATIC_RULE = Rule(
    "Combat",
    "stand-in",
    "The physical, mental and social hit charts. Companions declare by themselves, and so do foes "
    "when there is no Beast.",
)


def is_automatic(view: View, character: Character) -> bool:
    return character.role == "companion" or not (character.human or view.refereed)


def _decide(turn: Turn, name: str) -> Declaration | None:
    """Attack; but the wounded, who have heard a blow coming, sometimes guard against it."""
    house, character = turn.state, turn.state.people[name]
    if name in turn.absent:
        return Declaration("skip")
    if not is_automatic(turn, character):
        return None
    threatened = any(e.attacks(name) for e in house.current_fight.declared.values() if not e.held)
    wary = stand_ins.chance(turn, _WOUNDED_DEFEND_IN_SIX)
    if wary and threatened and character.wounds:
        return Declaration("defend")
    target = turn.pick(order.enemies(house, character))
    return Declaration("attack", [target.name], edge=character.role == "beast")


def pass_over_the_absent(turn: Turn, command: CommandInfo) -> None:
    """The turn may stand at someone whose player has just gone."""
    if turn.absent and turn.audience.table:
        waiting = order.undeclared(turn.state)
        if waiting and waiting[0].name in turn.absent:
            tell(turn, announce(turn))


def _combatants(view: View) -> dict[str, str]:
    standing = order.standing(view.state).items()
    return {name: f"wounds {sheets.condition(view.state, each)}" for name, each in standing}


def _check(view: View, edge: bool, flaw: bool, modifier: int, **_: Any) -> Check:
    """For the odds of the degree as rolled, before any hit or defence."""
    return dice.check(dice.difficulty(edge, flaw, modifier))


@command(
    "Declare an attack.",
    arg.Choice("target", _combatants),
    *_CIRCUMSTANCES,
    aliases=["a"],
    examples=["attack Bo", "attack Bo edge"],
    who=Who.CHARACTER,
    check=_check,
    prominence=1,
)
def attack(turn: Turn, target: str, **circumstances: Any) -> None:
    _declare(turn, actor(turn), Declaration("attack", [target], **circumstances))


@command(
    "Declare a defence, against every slower attacker or those named.",
    arg.Choice("attacker", _combatants, many=True, optional=True),
    *_CIRCUMSTANCES,
    examples=["defend", "defend Bo"],
    who=Who.CHARACTER,
    check=_check,
)
def defend(turn: Turn, attacker: list[str], **circumstances: Any) -> None:
    _declare(turn, actor(turn), Declaration("defend", attacker, **circumstances))


@command(
    "Declare anything else. It is a test, resolved at its speed.",
    arg.Text("attempt"),
    *_CIRCUMSTANCES,
    examples=["act bar the door"],
    who=Who.CHARACTER,
    check=_check,
)
def act(turn: Turn, attempt: str, **circumstances: Any) -> None:
    kind: ActionKind = "flee" if fold(attempt).strip(".!").split()[:1] == ["flee"] else "act"
    _declare(turn, actor(turn), Declaration(kind, text=attempt, **circumstances))


@command(
    "Declare a run for it. A success leaves the fight.",
    *_CIRCUMSTANCES,
    who=Who.CHARACTER,
    check=_check,
)
def flee(turn: Turn, **circumstances: Any) -> None:
    _declare(turn, actor(turn), Declaration("flee", **circumstances))


@command("Declare what you declared last time.", who=Who.CHARACTER)
def same(turn: Turn) -> None:
    character = actor(turn)
    last = turn.state.current_fight.previous.get(character.name)
    if last is None:
        who = subject(character)
        raise Refusal(f"{who} has nothing to repeat yet. Type `attack`, `defend`, `act` or `flee`.")
    targets = [name for name in last.targets if name in order.standing(turn.state)]
    if last.targets and not targets:
        raise Refusal(f"{last.targets[0]} is no longer in the fight. Declare something new.")
    _declare(turn, character, replace(last, targets=targets))


@command(
    "Pass over someone who is away. They neither act nor roll this round.",
    arg.Choice("combatant", _combatants, optional=True),
    examples=["skip", "skip Bo"],
    who=Who.REFEREE,
)
def skip(turn: Turn, combatant: str | None) -> None:
    house = turn.state
    if combatant in house.current_fight.declared:
        raise Refusal(f"{combatant} has declared already. Type `waiting` to see who has not.")
    absent = house.people[combatant] if combatant else order.undeclared(house)[0]
    _declare(turn, absent, Declaration("skip"))
