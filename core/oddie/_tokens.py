"""Ids and codes that nobody can guess. They never come from the dice, which may be seeded."""

from random import SystemRandom

_HEX = "0123456789abcdef"


def token(length: int, letters: str = _HEX) -> str:
    return "".join(SystemRandom().choices(letters, k=length))
