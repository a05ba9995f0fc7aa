"""The kinds of argument that a command can declare."""

from oddie._declarations.arguments import (
    Argument,
    Bonus,
    Character,
    Choice,
    Flag,
    Name,
    Number,
    Text,
)

__all__ = ["Argument", "Bonus", "Character", "Choice", "Flag", "Name", "Number", "Text"]
