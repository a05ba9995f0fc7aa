"""The command for whatever stands in the errand's way: a slow door, or the last obstacle."""

from collections.abc import Callable

from oddie import Who, arg, command
from oddie_palace_run import characters, encounters
from oddie_palace_run.errand import bearings, doors, obstacle, snags
from oddie_palace_run.party import PARTY
from oddie_palace_run.prose import narrate
from oddie_palace_run.state import Turn, View


def _ways(view: View) -> dict[str, str]:
    if not snags.is_here(view):
        return obstacle.ways(view)
    encounters.refuse_if_barred(view)
    return {snags.RUSHING: "a CHECK at half STAT"}


def _outcome(view: View, roll: Callable[[int], int], way: str) -> str:
    story = obstacle.faced(view)
    is_chancy = story is None or way == story.bold.name
    fails = is_chancy and roll(20) > characters.half_stat(PARTY.actor(view))
    return "failure" if fails else "success"


@command(
    "Take a way past a slow door, or the errand's last obstacle.",
    arg.Choice("way", _ways),
    who=Who.CHARACTER,
    guard=_ways,
    odds=_outcome,
    gives_way=True,
)
def try_(turn: Turn, way: str) -> None:
    if way != snags.RUSHING:
        obstacle.attempt(turn, way)
    elif characters.hard_check(turn, way).roll(turn).good:
        doors.wipe(turn.state.room, "slow")
        narrate(turn, "rushed", "The way is clear.")
        bearings.show(turn, doors=True)
    else:
        encounters.draw_attention(turn, "tangled", "It goes wrong, loudly.")
