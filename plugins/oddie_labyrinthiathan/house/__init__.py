"""The House as an opponent, which gives a game with no Beast a shape and an end."""
