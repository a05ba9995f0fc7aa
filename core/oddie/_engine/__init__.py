"""The way of a command: load, parse, authorise, run, commit, answer."""
