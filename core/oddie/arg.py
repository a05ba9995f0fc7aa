"""The kinds of argument that a command can declare."""

from oddie._language.arguments import Bonus, Character, Choice, Flag, Name, Number, Text

__all__ = ["Bonus", "Character", "Choice", "Flag", "Name", "Number", "Text"]
