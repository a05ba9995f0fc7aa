"""Command lines: words, names matched by prefix, and typed arguments."""
