"""What to suggest in a fight: each player's own declarations, the most sensible first."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddie import Step, quote
from oddie_labyrinthiathan import cards, dice
from oddie_labyrinthiathan.combat import declaring, order, phrases, resolving
from oddie_labyrinthiathan.state import Character, Declaration, House, View, as_step

_TARGETS = 4
_IN_DANGER = 2
"""The health left at which someone who is wounded should run."""
_KINDS_OF_EDGE = {"physical": ("body",), "mental": ("nerve", "wits"), "social": ("heart",)}


def steps(view: View) -> Iterator[str]:
    if resolving.is_held(view):
        return  # The next round waits until the Beast has revealed this one.
    waiting, beast = declaring.awaited(view), view.refereed and view.powers
    mine = [each for each in waiting if _speaks_for(view, each)]
    if mine:
        yield from _declarations(view, mine[0])
    elif not waiting:
        yield Step("resolve", note="roll the round")
    else:
        if not beast:
            yield "waiting"
        yield f"skip {quote(waiting[0].name)}"
    if beast:
        yield "truce"


def _speaks_for(view: View, character: Character) -> bool:
    return character.name in view.characters or (view.powers and character.role != "traveller")


def _declarations(view: View, character: Character) -> Iterator[Step]:
    house = view.state
    enemies = sorted(order.enemies(house, character), key=lambda each: each.health_left)[:_TARGETS]
    edge = character.role == "beast" or _edge_suits(house, character)
    chance = cards.chance(view, dice.DIFFICULTY, degree=0)
    flee = as_step(view, character, "flee", f"{chance} to get away")
    if runs := _should_run(character, enemies):
        yield flee
    yield from (_attack(view, character, each, edge) for each in enemies)
    # Only its player knows when an Edge of their own making applies.
    if character.human and not character.edge.danger and _fights_alone(house, character):
        yield _attack(view, character, enemies[0], edge=True)
    yield as_step(view, character, "defend", "works if faster")
    if character.human and not runs:
        yield flee
    offered = [Declaration("attack", [each.name], edge=edge) for each in enemies]
    offered += [Declaration("defend"), Declaration("flee")]
    if _is_worth_repeating(house, character, offered):
        yield as_step(view, character, "same", "as last round")


def _attack(view: View, character: Character, target: Character, edge: bool) -> Step:
    house, line = view.state, f"attack {quote(target.name)}"
    line = f"{line} edge" if edge else line
    chance = cards.chance(view, dice.difficulty(edge, flaw=False, modifier=0), degree=1)
    note = phrases.fixed(house.current_fight.form, "odds", chance=chance)
    if edge and not _fights_alone(house, character):  # A bare line is for whoever presses it.
        return Step(f"as {quote(character.name)} {line}", note=note)
    return as_step(view, character, line, note)


def _edge_suits(house: House, character: Character) -> bool:
    return character.edge.danger in _KINDS_OF_EDGE[house.current_fight.form]


def _fights_alone(house: House, character: Character) -> bool:
    """A group shares its buttons, so each sees the steps that were meant for the others."""
    travellers = [each for each in order.standing(house).values() if each.role == "traveller"]
    return travellers == [character]


def _should_run(character: Character, enemies: list[Character]) -> bool:
    in_danger = character.wounds > 0 and character.health_left <= _IN_DANGER
    outmatched = any(each.role == "beast" and each.health_left > _IN_DANGER for each in enemies)
    return character.human and (in_danger or outmatched)


def _is_worth_repeating(house: House, character: Character, offered: list[Declaration]) -> bool:
    """Whether `same` would work, and say something that no other step does."""
    last = house.current_fight.previous.get(character.name)
    if last is None or not set(last.targets) <= order.standing(house).keys():
        return False
    return replace(last, held=True, automatic=False) not in offered
