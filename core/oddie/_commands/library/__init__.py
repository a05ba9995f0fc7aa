"""Rolling on tables, importing them, and looking after them."""

from oddie._commands.library import tables, upkeep

COMMANDS = [*tables.COMMANDS, *upkeep.COMMANDS]
