"""What the REPL, `oddie run` and the one-shot form share: one table, files and a screen."""
