"""Ids and codes that nobody can guess. They never come from the dice, which may be seeded."""

from random import SystemRandom

_HEX = "0123456789abcdef"


def token(length: int, letters: str = _HEX) -> str:
    number = SystemRandom().randrange(len(letters) ** length)
    return "".join(letters[number // len(letters) ** n % len(letters)] for n in range(length))
