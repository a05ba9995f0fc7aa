"""The rulings that a table can change."""

from oddie import Setting

FOE_STAT = Setting("foe-stat", 10, "The STAT that a foe starts with.", high=100)
LENGTH = Setting(
    "length", 0, "The exit comes by this room, and not in the first half.", low=2, high=1_000
)
