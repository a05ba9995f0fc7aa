"""Rumours for any game. One made under `secret` stays with those who heard it."""

from msgspec import Struct

from oddie import Aside, Saved, arg, command, hookimpl
from oddie.parts import Access, Known


class Rumour(Known, kw_only=True):
    noun = "rumour"


class Gossip(Struct):
    rumours: list[Rumour] = []


GOSSIP = Saved("gossip", Gossip)


@command("Start a rumour.", arg.Text("words"), examples=["rumour The well is dry"])
def rumour(turn, words):
    access = Access(turn)
    access.add(turn.saved(GOSSIP).rumours, access.make(Rumour, words))
    turn.tell(f"They say: {words}.")


@command("List the rumours.", reads=True)
def rumours(turn):
    turn.tell("The talk of the town:", *(Aside(each.label) for each in turn.saved(GOSSIP).rumours))


@hookimpl
def oddie_commands():
    return [rumour, rumours]


@hookimpl
def oddie_saved():
    return [GOSSIP]
