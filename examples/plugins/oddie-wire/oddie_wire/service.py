"""Puts the network together, and runs it."""

import asyncio
import logging

from oddie import Host, Refusal
from oddie.limits import MEGABYTE
from oddie_chat import ChatRuntime, run_until
from oddie_wire import NETWORK
from oddie_wire.clients import Client
from oddie_wire.receiving import Receiver
from oddie_wire.sending import WireSender
from oddie_wire.settings import Settings

_log = logging.getLogger(__name__)


async def serve(host: Host, settings: Settings, stop: asyncio.Event) -> None:
    clients: list[Client] = []
    runtime = ChatRuntime(host, NETWORK, settings)
    receiver = Receiver(runtime, clients)

    async def on_connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await run_until(stop, receiver.attend(reader, writer))

    # Leaving this block finishes the queued commands, and sends their replies.
    async with runtime.running(WireSender(runtime, settings, clients)):
        longest_line = 2 * settings.upload_bytes + MEGABYTE
        try:
            # Anyone may give any name, so it listens on loopback only.
            server = await asyncio.start_server(
                on_connection, "127.0.0.1", settings.port, limit=longest_line
            )
        except (OSError, OverflowError):
            raise Refusal(
                f"Port {settings.port} cannot be used. Choose another with --port."
            ) from None
        _log.info("Wire is listening on 127.0.0.1:%s", server.sockets[0].getsockname()[1])
        await stop.wait()
        server.close()
    for client in clients:
        client.writer.close()
