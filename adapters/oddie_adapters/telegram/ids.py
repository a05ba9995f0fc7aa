"""Telegram's numbers as Oddie's ids, and back.

player     telegram:USER
place      telegram:CHAT, or telegram:CHAT/TOPIC. A private chat has its user's number.
delivery   BOT:CHAT:MESSAGE, with :CHECKSUM after it for an edit; any other starts with a word.
"""

from oddie import Place, Player
from oddie_adapters.telegram import NETWORK


def player(user: int, name: str) -> Player:
    return Player(f"{NETWORK}:{user}", name)


def place(chat: int | str, topic: int | None = None) -> Place:
    return Place(f"{NETWORK}:{chat}{f'/{topic}' if topic else ''}", is_private(int(chat)))


def is_private(chat: int) -> bool:
    return chat > 0


def is_ours(id: str) -> bool:
    return id.startswith(f"{NETWORK}:")


def numbers(id: str) -> tuple[int, int | None]:
    """The chat and the topic of a place, or the private chat of a player."""
    chat, _, topic = id.removeprefix(f"{NETWORK}:").partition("/")
    return int(chat), int(topic) if topic else None


def delivery(bot: int, chat: int, message: int) -> str:
    return f"{bot}:{chat}:{message}"


def message_in(delivery: str | None, bot: int, chat: int) -> int | None:
    """The message that a delivery stands for, if it is one in this chat."""
    start = f"{bot}:{chat}:"
    if delivery and delivery.startswith(start):
        return int(delivery.removeprefix(start).partition(":")[0])
    return None
