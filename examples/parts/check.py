"""A dice pool for any game. One definition gives the reply, the data and the odds."""

from oddie import arg, command, hookimpl
from oddie.parts import Check, Outcome


def read(faces):
    hits = sum(faces)
    if hits >= 3:
        return Outcome("triumph", good=True, data={"hits": hits})
    return Outcome("success" if hits else "failure", good=hits > 0, data={"hits": hits})


def pool_of(view, dice):
    """Each 8, 9 or 10 counts as one hit."""
    return Check("Pool", dice, 10, read, pool=lambda face: int(face >= 8))


@command("Roll d10s for hits.", arg.Number("dice", high=20), examples=["pool 5"], check=pool_of)
def pool(turn, dice):
    pool_of(turn, dice).roll(turn)


@hookimpl
def oddie_commands():
    return [pool]
