"""Random tables and decks, and the yes/no oracle."""
