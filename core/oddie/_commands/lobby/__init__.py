"""The games of a place: starting, loading, linking and erasing them."""

from oddie._commands.lobby import erasing, games, links, loading

COMMANDS = [*games.COMMANDS, *loading.COMMANDS, *links.COMMANDS, *erasing.COMMANDS]
