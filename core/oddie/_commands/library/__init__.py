"""Rolling on tables, importing them, and looking after them."""

from oddie._commands.library import shelving, tables

COMMANDS = [*tables.COMMANDS, *shelving.COMMANDS]
