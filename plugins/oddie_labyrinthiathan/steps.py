"""What to suggest next, the most sensible first, and what to show in the status bar."""

from collections.abc import Iterator, Mapping

from oddie import Status, quote
from oddie_labyrinthiathan import fights, haunting, people, sheets, throws
from oddie_labyrinthiathan.state import Character, House, View, Visit

_CHOICES = 3
_WORTH_A_GUESS = 4
_IN_DANGER = 2
"""The wounds to spare at which a traveller should rest, or run."""


def steps(view: View) -> Iterator[str]:
    house = view.state
    yield from throws.amends(house)
    if house.fight:
        yield from _fighting(view)
    elif house.lost or house.mystery.solved:
        yield from ["generation"] * house.lost
        yield from ["new labyrinthiathan"] * view.powers
        yield from ("clues", "log")
    else:
        yield from _exploring(view)


def _own(view: View) -> list[Character]:
    return [view.state.people[name] for name in view.characters]


def _as(view: View, character: Character, line: str) -> str:
    first = view.characters[:1] == [character.name]
    return line if first else f"as {quote(character.name)} {line}"


def _fighting(view: View) -> Iterator[str]:
    house, beast = view.state, view.refereed and view.powers
    waiting = fights.undeclared(house)
    mine = [e for e in waiting if e.name in view.characters or (beast and not e.human)]
    if not waiting:
        yield "resolve"
    for each in mine[:1]:
        yield from (_as(view, each, line) for line in _declarations(house, each))
    yield from (f"skip {quote(each.name)}" for each in waiting[:1] if each not in mine)
    yield from ["waiting"] * bool(waiting and not (mine or beast))
    yield "truce" if beast else "sheet"


def _declarations(house: House, character: Character) -> Iterator[str]:
    enemies = sorted(fights.enemies(house, character), key=lambda each: each.health - each.wounds)
    if character.human and (_in_danger(character) or any(e.role == "beast" for e in enemies)):
        yield "flee"
    yield from (f"attack {quote(each.name)}" for each in enemies[:_CHOICES])
    yield from ("defend", "flee", f"attack {quote(enemies[0].name)} edge")


def _in_danger(character: Character) -> bool:
    return character.wounds > 0 and character.health - character.wounds <= _IN_DANGER


def _exploring(view: View) -> Iterator[str]:
    house, beast = view.state, view.refereed and view.powers
    party = house.able("traveller")
    if not (view.characters or beast):
        names = people.free_names(view, "travellers", "strangers")
        names.sort(key=lambda name: any(name in line for line in house.history))
        yield from (f"join {quote(name)}" for name in names[:_CHOICES])
    if not party:
        yield "rest" if house.cast("traveller") else "rules"
    elif house.visit:
        yield from _in_the_house(view, house.visit)
    else:
        sides = fights.sides_among(house.able("traveller", "foe", "beast")).values()
        yield from ["fight"] * (bool(house.able("foe", "beast")) and len(set(sides)) > 1)
        yield from ("test", "explore") if view.refereed else ("explore", "test")
        yield from ["rest"] * any(each.wounds for each in house.cast("traveller"))
        yield "sheet"
    yield from ["peek"] * beast


def _in_the_house(view: View, visit: Visit) -> Iterator[str]:
    house, answers = view.state, view.state.mystery.answers_left
    guesses = [f"solve {quote(each.nature)} {quote(each.servant)}" for each in answers]
    doomed = not house.cast("companion") and visit.clock + haunting.REST_HOURS >= haunting.hours(
        view
    )
    if len(answers) == 1 or doomed:
        yield from guesses[:1]
    if haunting.is_stirring(view, visit):
        yield "explore"
        return
    if not visit.room.faced:
        yield from _facing(view, visit)
    elif visit.weary or any(map(_in_danger, house.cast("traveller"))):
        yield "rest"
    yield from ("explore", "rest", "clues")
    if len(answers) <= _WORTH_A_GUESS:
        yield from guesses


def _facing(view: View, visit: Visit) -> Iterator[str]:
    room = visit.room

    def trait(each: Character) -> str:
        if room.kind and each.edge.tried_by == room.kind:
            return "edge "
        return "flaw " * bool(room.kind and each.flaw.tried_by == room.kind)

    fittest = sorted(_own(view), key=lambda e: (["edge ", "", "flaw "].index(trait(e)), e.wounds))
    for each in fittest[:1]:
        if not each.aided_by and any(not c.has_aided for c in view.state.able("companion")):
            yield _as(view, each, "aid")
        yield _as(view, each, f"test {trait(each)}{room.attempt}".strip())
        if not each.edge.tried_by:  # Only its player knows when an Edge of their own applies.
            yield _as(view, each, f"test edge {room.attempt}".strip())


def waiting(view: View) -> list[str]:
    undeclared = fights.undeclared(view.state)
    return [each.name for each in undeclared if not fights.declares_itself(view, each)]


def status(view: View) -> Status:
    house, visit = view.state, view.state.haunting
    outcome = "won" if house.mystery.solved else "lost" if house.lost else None
    shown = fights.standing(house) or house.cast("traveller")
    fields = {
        "Outcome": outcome,
        "Round": house.fight and str(house.fight.round),
        "Room": visit and visit.room.name,
        "Wounds": " · ".join(f"{each.name} {sheets.condition(house, each)}" for each in shown),
        "Clock": visit and haunting.hour(view, visit),
        "Clues": visit and str(len(house.mystery.clues)),
    }
    details = {
        "To face": visit and not visit.room.faced and visit.room.attempt,
        "Companions": ", ".join(each.name for each in house.able("companion")),
        "Generation": house.generation > 1 and str(house.generation),
    }
    data = {
        "outcome": outcome,
        "round": house.fight.round if house.fight else None,
        "clock": visit.clock if visit else None,
        "rooms": house.visit.rooms if house.visit else 0,
        "clues": len(house.mystery.clues),
        "companions": [each.name for each in house.cast("companion")],
        "generation": house.generation,
    }
    return Status(_filled(fields), data, _filled(details))


def _filled(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value}
