"""The terminal's table, and the lines of `oddie run` and of transcripts."""

import re

from oddie._engine.request import Place, Player, Request
from oddie._patterns import lazy_pattern

TERMINAL = Place("terminal:local")
"""The place at which the REPL, `oddie run` and `testing.Session` play."""
TERMINAL_USER = Player("terminal:you", "you")
"""The terminal's own user, who runs that place. Replies call them "you"."""

_SPEAKER = lazy_pattern(r"\s*([^\W\d][\w.-]{0,39})\s*:\s*(.*)", re.DOTALL)


def terminal_player(name: str) -> Player:
    if name.casefold() == TERMINAL_USER.name:
        return TERMINAL_USER
    return Player(f"terminal:{name.casefold()}", name)


def terminal_request(line: str) -> Request:
    """A line as a request at the terminal. `bob: check` speaks as the player bob."""
    found = _SPEAKER.fullmatch(line)
    player, text = (terminal_player(found[1]), found[2]) if found else (TERMINAL_USER, line)
    return Request(
        player, TERMINAL, text, is_admin=lambda: player == TERMINAL_USER, lookup=terminal_player
    )
