"""The settings of `oddie discord`."""

import re
from dataclasses import dataclass
from importlib.util import find_spec

from oddie import Refusal
from oddie_chat import ChatSettings, setting


@dataclass(frozen=True, kw_only=True)
class Settings(ChatSettings):
    token: str = setting("", "the bot's token, from the developer portal.", secret=True)
    api_url: str = setting("https://discord.com/api/v10", "The root of the REST API.")
    allowed_chats: tuple[str, ...] = setting(
        (), "Serve only these servers, channels and users, by id, and their members."
    )
    pacing: bool = setting(True, "Keep under Discord's limit on all calls together.")

    def __post_init__(self) -> None:
        # Without it, the rest of this package cannot even be imported.
        if find_spec("discord") is None:
            raise Refusal(
                "Discord needs the library discord.py, which is not installed. Install Oddie "
                "with its discord extra. From a clone, that is: pip install '.[discord]'"
            )
        if not self.token.strip():
            raise Refusal(
                "Set ODDIE_DISCORD_TOKEN to the token from the Bot page of your app in "
                "Discord's developer portal."
            )
        if not re.fullmatch(r"[!-~]+", self.token.strip()):
            raise Refusal("That Discord token has stray characters. Copy it from the portal anew.")
        if not re.fullmatch(r"https?://[^\s/{}][^\s{}]*", self.api_url):
            raise Refusal("api_url must be an address that starts with https:// or http://.")
        for chat in self.allowed_chats:
            if not re.fullmatch(r"[0-9]{1,20}", chat):
                raise Refusal(
                    f"allowed_chats takes ids such as 123456789012345678, and not “{chat}”."
                )

    @property
    def secrets(self) -> list[str]:
        return [self.token.strip()]
