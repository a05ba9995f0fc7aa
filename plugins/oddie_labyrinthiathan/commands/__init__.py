"""The commands of Labyrinthiathan, by subject."""
