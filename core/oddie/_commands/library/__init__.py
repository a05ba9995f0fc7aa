"""Rolling on tables, importing them, and renaming, removing or replacing them."""

from oddie._commands.library import tables, upkeep

COMMANDS = [*tables.COMMANDS, *upkeep.COMMANDS]
