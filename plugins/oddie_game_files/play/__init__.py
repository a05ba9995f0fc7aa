"""Plays a rulebook: its state, its commands and its next steps."""
