"""Snowballs: each declares in joining order, and whoever is hit sits out a round."""

from msgspec import Struct, field

from oddie import Refusal, System, Who, arg, command, hookimpl, listed
from oddie.parts import Declaration, TurnOrder


class Aim(Declaration):
    target: str = ""


class Yard(Struct):
    turns: TurnOrder[Aim] = field(default_factory=TurnOrder)


@command("Join the snowball fight.", arg.Name("name"), examples=["join Ada"])
def join(turn, name):
    turn.join(name)
    turn.tell(f"{name} packs a snowball.")


@command("Take aim.", arg.Character("target"), examples=["aim Ada"], who=Who.CHARACTER)
def aim(turn, target):
    turn.state.turns.declare(turn.character, Aim(target))
    turn.hide_arguments()
    turn.tell(f"{turn.character} has decided.")
    for name, heard in turn.state.turns.announce(turn.cast).items():
        turn.tell(f"{name} aims at {heard.target}.")


def all_have_aimed(view):
    if waiting := view.state.turns.waiting(view.cast):
        raise Refusal(f"It is {waiting[0]}'s move. Type aim and a name.")


@command("Throw, all at once. A d6 of 4 or more hits.", guard=all_have_aimed)
def throw(turn):
    turns = turn.state.turns
    hit = sorted({each.target for each in turns.declared.values() if turn.roll(6).face >= 4})
    turn.tell(f"Hit in round {turns.round}: {listed(hit) or 'nobody'}.")
    turn.state.turns = turns.next_round(sitting_out=hit)


@hookimpl
def oddie_systems():
    about = {"name": "snowballs", "title": "Snowballs", "summary": "A snowball fight."}
    return [System(**about, state=Yard, commands=[join, aim, throw])]
