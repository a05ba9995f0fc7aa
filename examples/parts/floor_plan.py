"""Burrow: each tunnel that you follow is dug as you go, and mushrooms hide a secret one."""

from oddie import System, arg, command, hookimpl, listed
from oddie.parts import WALLS, FloorPlan, Room


class Den(Room):
    mushrooms: bool = False


class Burrow(FloorPlan[Den]):
    room_type = Den


def dig(turn):
    burrow, den = turn.state, turn.state.room
    den.name, den.mushrooms = f"Den {den.id}", turn.roll(6).face == 6
    blank = [way for way in WALLS if burrow.can_add_door(den, way)]
    if blank:
        burrow.add_door(den, turn.pick(blank), secret=den.mushrooms)


def start(turn):
    turn.state.begin()
    turn.state.room.name = "Porch"
    turn.state.add_door(turn.state.room, "north")


@command(
    "Follow a tunnel.", arg.Choice("way", lambda view: view.state.room.ways), examples=["go n"]
)
def go(turn, way):
    if turn.state.go(way, turn.pick) == "new":
        dig(turn)
    turn.tell(f"{turn.state.room.name}. Tunnels lead {listed(turn.state.room.ways)}.")


@command("Sniff out any secret tunnel here.")
def sniff(turn):
    for way in turn.state.room.secret_ways:
        turn.state.uncover(turn.state.room, way)
    turn.tell(f"Tunnels lead {listed(turn.state.room.ways)}.")


@command("Draw what you have explored.", reads=True)
def map_(turn):
    turn.tell(turn.state.map("The burrow", mark=lambda den: "caps" if den.mushrooms else ""))
    turn.data |= turn.state.map_data()


@hookimpl
def oddie_systems():
    about = {"name": "burrow", "title": "Burrow", "summary": "Follow the tunnels."}
    return [System(**about, state=Burrow, start=start, commands=[go, sniff, map_])]
