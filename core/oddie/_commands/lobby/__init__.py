"""The games of a place: starting, loading, linking and erasing them."""

from oddie._commands.lobby import erasing, games, links, loading, updating

COMMANDS = [
    *games.COMMANDS,
    *updating.COMMANDS,
    *loading.COMMANDS,
    *links.COMMANDS,
    *erasing.COMMANDS,
]
