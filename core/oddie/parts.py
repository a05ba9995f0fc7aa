"""The parts from which games are put together. Each concept exists here once."""

from oddie._parts.turn_order import Declaration, TurnOrder

__all__ = ["Declaration", "TurnOrder"]
