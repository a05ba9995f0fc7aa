"""Exact odds. `walk` reads a roll twice: once to price the work, and once to do it."""
