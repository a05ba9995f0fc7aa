"""Those who are connected."""

from asyncio import StreamWriter
from collections.abc import Sequence
from dataclasses import dataclass

from oddie import Moment, Place, Player
from oddie.limits import MEGABYTE


@dataclass(eq=False)
class Client:
    player: Player
    room: Place
    writer: StreamWriter
    steps: Sequence[str] = ()
    """The next steps that they were last shown."""
    moment: Moment | None = None
    """When those steps were offered, so that Oddie can refuse a stale one."""

    def write(self, text: str) -> None:
        """Sends one message, which a blank line ends. One who has stopped reading is cut off."""
        self.writer.write(f"{text}\n\n".encode())
        if self.writer.transport.get_write_buffer_size() > MEGABYTE:
            self.writer.transport.abort()
