"""Dice: where faces come from, and the notation that people type."""
