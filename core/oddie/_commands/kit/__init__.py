"""A solo player's kit, for every game: scenes, lists, clocks, sheets, saved rolls and decks."""

from oddie._commands.kit import clocks, decks, hands, lists, macros, packs, scenes, sheets

_SUBJECTS = (scenes, lists, clocks, sheets, macros, decks, hands)

COMMANDS = [command for subject in _SUBJECTS for command in subject.COMMANDS]
TABLES = [*scenes.TABLES, *packs.TABLES]
