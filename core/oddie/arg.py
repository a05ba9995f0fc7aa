"""The kinds of argument that a command can declare, and their reader."""

from oddie._declarations.argument_reader import read_arguments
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

__all__ = [
    "Argument",
    "Bonus",
    "Character",
    "Choice",
    "Flag",
    "Name",
    "Number",
    "Text",
    "read_arguments",
]
