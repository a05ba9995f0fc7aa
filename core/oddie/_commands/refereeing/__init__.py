"""The seat, the players, secrets and settings."""

from oddie._commands.refereeing import pace, pings, seats, settings, wrappers

COMMANDS = [
    *seats.COMMANDS,
    *pings.COMMANDS,
    *wrappers.COMMANDS,
    *settings.COMMANDS,
    *pace.COMMANDS,
]
