"""Porters: a party with sheets. `join`, `sheet`, `@grit` and `track` come with the parts."""

from typing import Annotated

from msgspec import Struct

from oddie import System, Who, command, hookimpl
from oddie.parts import Party, Sheet, SheetField


class Porter(Sheet):
    grit: Annotated[int, SheetField()] = 2
    water: Annotated[int, SheetField(floor=0, ceiling=3, editable=True)] = 3

    @property
    def alive(self):
        return self.water > 0


class Road(Struct):
    porters: list[Porter] = []


PARTY = Party(lambda road: road.porters, names=["Wren", "Tam"])


def arrive(turn, name):
    turn.tell(f"{name} shoulders a pack.")
    return Porter(name)


@command("Cross a day of sand. Under 9, it costs water.", who=Who.CHARACTER)
def cross(turn):
    if not turn.roll_dice("2d6+@grit vs 9", tell=True).success:
        porter = PARTY.actor(turn)
        porter.set("water", porter.water - 2)


@hookimpl
def oddie_systems():
    about = {"name": "porters", "title": "Porters", "summary": "Cross the sand."}
    commands = [PARTY.join_command("Take up a pack.", arrive), PARTY.sheet_command(), cross]
    return [System(**about, state=Road, party=PARTY, commands=commands)]
