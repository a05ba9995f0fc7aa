"""The lines of `oddie run` and of transcripts: `bob: check` speaks as the player bob."""

import re

from oddie._engine.request import Place, Player, Request

NETWORK = "terminal"
YOU = Player(f"{NETWORK}:you", "you")
TERMINAL = Place(f"{NETWORK}:local")

_SPEAKER = re.compile(r"\s*([^\W\d][\w.-]{0,39})\s*:\s*(.*)", re.DOTALL)


def player_called(name: str) -> Player:
    return YOU if name.casefold() == YOU.name else Player(f"{NETWORK}:{name.casefold()}", name)


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def speaker_of(line: str) -> str | None:
    found = _SPEAKER.fullmatch(line)
    return found[1] if found else None


def spoken(line: str) -> Request:
    """A line as a request at the terminal's table, which its own user runs."""
    found = _SPEAKER.fullmatch(line)
    player, text = (player_called(found[1]), found[2]) if found else (YOU, line)
    return Request(player, TERMINAL, text, is_admin=lambda: player == YOU, lookup=player_called)
