"""Command lines: their words, and names matched by prefix."""
