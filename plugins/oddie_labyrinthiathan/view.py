"""The game as the players know it."""

from msgspec.structs import replace

from oddie import Viewer
from oddie_labyrinthiathan.state import Fight, House


def view(house: House, viewer: Viewer) -> House:
    if viewer.secrets:
        return house
    return replace(
        house,
        people={name: replace(each, fatigue=None) for name, each in house.people.items()},
        fight=house.fight and _heard(house.fight),
        last=None,
        mystery=replace(house.mystery, truth=None),
    )


def _heard(fight: Fight) -> Fight:
    return replace(
        fight, declared={n: each.without_secrets() for n, each in fight.declared.items()}
    )
