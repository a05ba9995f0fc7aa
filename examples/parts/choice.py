"""A sealed vote for any game. Nobody learns an answer until all are in."""

from msgspec import Struct

from oddie import Fields, Refusal, Saved, Who, arg, command, hookimpl
from oddie.parts import Choice


class Box(Struct):
    vote: Choice | None = None


BOX = Saved("ballot-box", Box)


@command("Put aye or nay to every character.")
def poll(turn):
    turn.saved(BOX).vote = Choice(list(turn.cast), ["aye", "nay"], sealed=True)
    turn.tell("The box goes round.")


@command("Vote.", arg.Name("answer"), examples=["ballot aye"], who=Who.CHARACTER)
def ballot(turn, answer):
    vote = turn.saved(BOX).vote
    if vote is None:
        raise Refusal("There is no vote yet. Type poll.", "poll")
    turn.tell(f"{vote.answer(turn, answer)} has voted.")
    if not vote.waiting:
        turn.tell(Fields(vote.answers))


@hookimpl
def oddie_commands():
    return [poll, ballot]


@hookimpl
def oddie_saved():
    return [BOX]
