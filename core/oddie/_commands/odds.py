from oddie._declarations.command import Command

COMMANDS: list[Command] = []
