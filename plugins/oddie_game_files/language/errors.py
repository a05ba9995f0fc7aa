"""What can be wrong with a line of the language."""


class Misread(Exception):
    """It cannot be read. Its one argument gives the cause and the fix."""


class Misuse(Exception):
    """It was read, but cannot be worked out with these values, as when a text is added to."""
