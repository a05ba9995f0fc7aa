"""Discord's numbers as Oddie's ids, and back.

player     discord:USER
place      discord:SERVER/CHANNEL; a thread is a channel. Direct messages have their user's id.
delivery   used:USER:… for an interaction, and typed:MESSAGE for a message, with more for an edit
message    CHANNEL:MESSAGE, for one that the bot has sent
"""

from oddie import Place, Player, printable
from oddie_adapters.discord import NETWORK


def player(user: int, name: str = "") -> Player:
    return Player(f"{NETWORK}:{user}", printable(name))


def place(server: int | None, channel: int, user: int) -> Place:
    return Place(f"{NETWORK}:{server}/{channel}") if server else Place(player(user).id, True)


def is_discord(id: str) -> bool:
    return id.startswith(f"{NETWORK}:")


def is_user(id: str) -> bool:
    """Whether an address is a player's, which is also the place of their direct messages."""
    return "/" not in id


def number_of(id: str) -> int:
    """The user of a player, or the channel of a place."""
    return int(id.removeprefix(f"{NETWORK}:").rpartition("/")[2])


def server_of(place: str) -> int | None:
    return None if is_user(place) else int(place.removeprefix(f"{NETWORK}:").partition("/")[0])


def interaction_delivery(user: int, what: int | str) -> str:
    return f"used:{user}:{what}"


def message_delivery(message: int) -> str:
    return f"typed:{message}"


def user_of(delivery: str | None) -> int | None:
    """Whose interaction a delivery is, if it is one."""
    return _first_number(delivery, "used")


def message_of(delivery: str | None) -> int | None:
    """The message that a delivery stands for, if it is one."""
    return _first_number(delivery, "typed")


def _first_number(delivery: str | None, kind: str) -> int | None:
    return int(delivery.split(":")[1]) if delivery and delivery.startswith(f"{kind}:") else None


def sent_message(channel: int, message: int) -> str:
    return f"{channel}:{message}"


def channel_and_message(sent: str) -> tuple[int, int]:
    channel, _, message = sent.partition(":")
    return int(channel), int(message)
