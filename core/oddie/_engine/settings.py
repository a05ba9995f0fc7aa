"""The settings that every game has."""

from oddie._declarations.setting import Setting

DICE = Setting(
    "dice",
    "auto",
    "auto: Oddie rolls unless you type faces. ask: it asks for real dice. locked: no typed faces.",
    choices=("auto", "ask", "locked"),
)
PACE = Setting(
    "pace",
    "players",
    "referee: a player's move is a proposal, which the referee accepts and then reveals.",
    choices=("players", "referee"),
)
