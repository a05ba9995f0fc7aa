"""Saves as data: a game, its log, its undo history, and where the store keeps each."""
