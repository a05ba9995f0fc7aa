"""The rulings that a table can change."""

from oddie import Setting

ZERO = Setting(
    "zero", "hit", "Whether a success at degree 0 stands, or is denied.", choices=("hit", "miss")
)
PATIENCE = Setting(
    "patience", 6, "The hours on the Beast's clock for a lone traveller.", low=2, high=100
)
