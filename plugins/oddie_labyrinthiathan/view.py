"""The game as the players know it."""

from msgspec.structs import replace

from oddie import Viewer
from oddie_labyrinthiathan.state import Declaration, Fight, House


def view(house: House, viewer: Viewer) -> House:
    if viewer.secrets:
        return house
    return replace(
        house,
        people={name: replace(each, fatigue=None) for name, each in house.people.items()},
        fight=house.fight and _heard(house.fight),
        last=None,  # It may have been rolled under `secret` or `blind`.
        mystery=replace(house.mystery, truth=None),
    )


def _heard(fight: Fight) -> Fight:
    plans = fight.declared.items()
    return replace(fight, declared={n: Declaration("unheard") if p.held else p for n, p in plans})
