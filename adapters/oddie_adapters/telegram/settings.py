"""The settings of `oddie telegram`."""

import hmac
import re
from dataclasses import dataclass

from oddie import Refusal
from oddie_chat import ChatSettings, setting


@dataclass(frozen=True, kw_only=True)
class Settings(ChatSettings):
    token: str = setting("", "the bot's token, from @BotFather.", secret=True)
    api_url: str = setting("https://api.telegram.org", "The Bot API server's root, without /bot.")
    allowed_chats: tuple[str, ...] = setting((), "Serve only these chats' ids, and their members.")
    pacing: bool = setting(True, "Keep under Telegram's limits on sending.")
    webhook_url: str = setting("", "Have Telegram send updates to this address, and do not poll.")
    listen: str = setting("127.0.0.1:8080", "The webhook's own HOST:PORT, behind your proxy.")
    webhook_secret: str = setting(
        "", "proves that a call is Telegram's. By default it is made from the token.", secret=True
    )

    def __post_init__(self) -> None:
        if not self.token.strip():
            raise Refusal("Set ODDIE_TELEGRAM_TOKEN to the token that @BotFather gave your bot.")
        if not re.fullmatch(r"[\w:-]+", self.token.strip(), re.ASCII):
            raise Refusal("That Telegram token has stray characters. Copy it from @BotFather anew.")
        for name, url in (("api_url", self.api_url), ("webhook_url", self.webhook_url)):
            if url and not re.fullmatch(r"https?://[^\s/]\S*", url):
                raise Refusal(f"{name} must be an address that starts with https:// or http://.")
        for chat in self.allowed_chats:
            if not re.fullmatch(r"-?[0-9]+", chat):
                raise Refusal(f"allowed_chats takes ids such as -1001234567890, and not “{chat}”.")
        if not re.fullmatch(r"[\w-]{0,256}", self.webhook_secret, re.ASCII):
            raise Refusal("webhook_secret takes up to 256 of A-Z, a-z, 0-9, _ and -.")
        if not re.fullmatch(r"\S+:[0-9]{1,5}", self.listen):
            raise Refusal("listen must be a host and a port, such as 127.0.0.1:8080.")

    @property
    def secret_token(self) -> str:
        """The webhook's secret. Every worker with the same token makes the same one."""
        return self.webhook_secret or hmac.new(self.token.encode(), b"hook", "sha256").hexdigest()

    @property
    def secrets(self) -> list[str]:
        return [self.token.strip(), self.secret_token]
