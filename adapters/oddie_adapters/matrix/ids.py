"""Matrix's ids of users and rooms as the engine's ids, and back."""

from oddie_adapters.matrix import NETWORK


def engine_id(matrix_id: str) -> str:
    return f"{NETWORK}:{matrix_id}"


def matrix_id(engine_id: str) -> str:
    return engine_id.removeprefix(f"{NETWORK}:")


def is_user(id: str) -> bool:
    return id.startswith(engine_id("@"))


def is_room(id: str) -> bool:
    return id.startswith(engine_id("!"))


def localpart(user: str) -> str:
    """The `ada` of `@ada:example.org`."""
    return user[1:].partition(":")[0]


def server_of(user: str) -> str:
    return user.partition(":")[2]
