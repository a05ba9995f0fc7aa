"""Each field is a flag, a variable such as ODDIE_WIRE_PORT, and a key under [wire] in the file."""

from dataclasses import dataclass

from oddie import Refusal
from oddie_chat import ChatSettings, setting

_SHORTEST_MESSAGE = 40


@dataclass(frozen=True, kw_only=True)
class Settings(ChatSettings):
    port: int = setting(4000, "The port on 127.0.0.1; 0 for any free one.")
    message_size: int = setting(2000, "The most characters in a message. Longer replies are split.")
    pace: int = setting(20, "Messages a second to each room or player; 0 for no limit.")

    def __post_init__(self) -> None:
        if self.message_size < _SHORTEST_MESSAGE:
            raise Refusal(f"message_size must be {_SHORTEST_MESSAGE} or more.")
