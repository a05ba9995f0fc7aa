"""Writing in the log, reading it back, and exporting it."""

from oddie._commands.journal import exporting, writing

COMMANDS = [*writing.COMMANDS, *exporting.COMMANDS]
