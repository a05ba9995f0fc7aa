"""How the list of games shows this one, which it does without loading it."""

NAME = "palace-run"
TITLE = "Palace Run"
SUMMARY = "Slip into an endless palace, pocket what you can, and find the way out."
