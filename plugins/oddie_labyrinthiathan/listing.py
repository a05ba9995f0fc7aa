"""How the list of games shows this one, which it does without loading it."""

NAME = "labyrinthiathan"
TITLE = "Labyrinthiathan"
SUMMARY = "Civil War travellers, a house larger inside than out, and the Beast who keeps it."
