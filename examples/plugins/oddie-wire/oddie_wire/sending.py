"""The way out. The runtime takes each letter from the outbox, in order, and calls this."""

import asyncio
import re
from pathlib import Path

from oddie import File, Letter, printable
from oddie_chat import (
    ChatRuntime,
    Line,
    RetryLater,
    SendLimit,
    Unreachable,
    letter_documents,
    letter_lines,
    letter_pictures,
    ping_text,
    split_lines,
    text_of,
)
from oddie_wire import NETWORK
from oddie_wire.clients import Client
from oddie_wire.settings import Settings


class WireSender:
    def __init__(self, runtime: ChatRuntime, settings: Settings, clients: list[Client]) -> None:
        self._runtime = runtime
        self._settings = settings
        self._clients = clients

    def parts(self, letter: Letter) -> list[str | File]:
        lines = list(letter_lines(letter))
        if letter.pings:
            lines.append([ping_text(player.name for player in letter.pings)])
        if steps := letter.message.next:
            lines.append([f"[{number}] {step}  " for number, step in enumerate(steps, 1)])
        pages = split_lines(lines, self._settings.message_size, lambda span: len(text_of(span)))
        return [*letter_pictures(letter), *letter_documents(letter), *map(_text, pages)]

    def limits(self, letter: Letter) -> list[SendLimit]:
        pace = self._settings.pace
        return [SendLimit(letter.address, pace, seconds=1)] if pace else []

    async def send(self, letter: Letter, part: str | File, index: int) -> None:
        if isinstance(part, File):
            path = await asyncio.to_thread(self._save, part, f"{letter.id}-{index}")
            part = f"File: {path}"
        readers = [
            each for each in self._clients if letter.address in (each.room.id, each.player.id)
        ]
        if not readers:
            raise Unreachable  # The letter waits, until `requeue` says that someone has come.
        for client in readers:
            if letter.message.next:
                client.steps, client.moment = letter.message.next, letter.moment
            client.write(part)

    async def on_unreachable(self, letter: Letter) -> None:
        await self._runtime.announce_secret(letter, "Connect again, and it will be there.")

    def _save(self, file: File, prefix: str) -> Path:
        """Stands in for a network's upload. The name is a player's text, so it is made safe."""
        name = re.sub(r"[^\w.-]", "_", file.name, flags=re.ASCII)[-80:]
        path = self._runtime.host.home / NETWORK / f"{prefix}-{name}"
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(file.data)
        except OSError as error:  # The runtime tries again, and keeps later messages behind it.
            raise RetryLater(f"{path.parent} cannot be written: {error.strerror}.") from None
        return path


def _text(page: list[Line]) -> str:
    """A network with markup would escape each span here, and add its style."""
    text = "\n".join("".join(map(text_of, line)) for line in page)
    return "\n".join(printable(row) for row in text.splitlines() if row.strip())
