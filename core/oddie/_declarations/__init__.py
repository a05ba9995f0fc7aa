"""What a command is declared with, and the `View` and `Turn` that its handler is given."""
