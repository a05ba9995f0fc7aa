"""Where ballots are kept.

The game's state says only who has voted. Each ballot is in its player's own record, which no
save, peek or undo can reach, and it is destroyed when the votes are counted.
"""

from typing import Any
from zlib import crc32

from msgspec import Struct

from oddie import Saved, Turn, View, limits
from oddie.parts import Choice


class Vote(Struct, omit_defaults=True):
    opened: float
    """When it was put, which tells it from any other."""
    asker: str
    question: str
    choice: Choice
    """Every answer in it is None."""


class Ballots(Struct, omit_defaults=True):
    options: dict[int, int] = {}
    """The index of the option chosen, by `_key`. The oldest make way, as some are never counted."""


_BALLOTS = Saved("referee-ballots", Ballots)


def _key(vote: Vote, name: str) -> int:
    return crc32(f"{vote.opened} {vote.question} {name}".encode())


def ballots_in(view: View[Any], vote: Vote) -> dict[str, int]:
    """After `undo` or `load`, someone's may be gone. They are then asked again."""
    played = {name for each in view.players for name in (*each.characters, *each.spare)}
    voters = (name for name in vote.choice.answers if name in played)
    found = {n: view.player_record(_BALLOTS, n).options.get(_key(vote, n)) for n in voters}
    options = range(len(vote.choice.options))
    return {name: index for name, index in found.items() if index is not None and index in options}


def seal(turn: Turn[Any], vote: Vote, name: str) -> None:
    """Moves an answer that has just been given out of the game's state."""
    choice, kept = vote.choice, turn.player_record(_BALLOTS, name).options
    kept[_key(vote, name)] = choice.options.index(choice.answers[name] or "")
    choice.answers[name] = None
    for oldest in list(kept)[: -limits.CAST]:
        del kept[oldest]


def take_ballots(turn: Turn[Any], vote: Vote) -> list[str]:
    """Destroys the ballots, and gives the option on each."""
    names = ballots_in(turn, vote)
    taken = (turn.player_record(_BALLOTS, name).options.pop(_key(vote, name)) for name in names)
    return [vote.choice.options[index] for index in taken]
