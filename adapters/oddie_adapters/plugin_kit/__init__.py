"""Finds, checks and scaffolds plugins."""
