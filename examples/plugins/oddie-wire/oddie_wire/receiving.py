"""The way in. A client's first line is `NAME` or `NAME ROOM`, and each later one is

a command, such as            roll 2d6
the number of a next step     1
a file and its command        +file inns.txt BASE64 import
"""

import asyncio
import re
import time
from base64 import b64decode
from contextlib import suppress
from functools import partial
from uuid import uuid4

from oddie import File, Place, Player, Request, plain
from oddie_chat import ChatRuntime, welcome
from oddie_wire import NETWORK
from oddie_wire.clients import Client

_HELLO = re.compile(r"(\w{1,30})(?: +(\w{1,30}))?")
_UPLOAD = re.compile(r"\+file +(\S+) +(\S+) +(.+)")


class Receiver:
    def __init__(self, runtime: ChatRuntime, clients: list[Client]) -> None:
        self._runtime = runtime
        self._clients = clients

    async def attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Serves one connection until it ends."""
        writer.write(b"Your name, and a room if you like?\n\n")
        if hello := _HELLO.fullmatch(await _next_line(reader)):
            player = Player(f"{NETWORK}:{hello[1].casefold()}", hello[1])
            client = Client(player, Place(f"{NETWORK}:#{(hello[2] or 'hall').casefold()}"), writer)
            self._clients.append(client)
            self._runtime.enqueue(client.room.id, partial(self._greet, client))
            while line := await _next_line(reader):
                # A room's jobs run in order. A client waits for its own, so it cannot pile them up.
                job = self._runtime.enqueue(client.room.id, partial(self._handle, client, line))
                await asyncio.wait([job])
            self._clients.remove(client)
        else:
            writer.write(b"A name is one word, and so is a room. Connect again.\n\n")
        writer.close()

    async def _greet(self, client: Client) -> None:
        runtime, room = self._runtime, client.room
        glance = await runtime.run_blocking(runtime.host.engine.glance, client.player, room)
        blocks, steps = welcome(glance, room, prefix="")
        await runtime.post(room.id, *blocks, next=steps, moment=glance.moment)
        await runtime.requeue(client.player.id)  # Secrets may have been waiting for them.

    async def _handle(self, client: Client, line: str) -> None:
        # A network that can deliver a message twice gives its own id here, so that it acts once.
        delivery, file, offered = uuid4().hex, None, None
        if upload := _UPLOAD.fullmatch(line):
            try:
                file, line = File(upload[1], b64decode(upload[2], validate=True)), upload[3]
            except ValueError:
                client.write("That file is not in base64. Send: +file NAME BASE64 COMMAND")
                return
        elif step := {str(number): each for number, each in enumerate(client.steps, 1)}.get(line):
            line, offered = step, client.moment
        size = len(file.data) if file else 0
        if await self._runtime.admit(client.player, client.room, delivery, time.time(), size):
            request = Request(client.player, client.room, line, file, delivery, offered=offered)
            reply = await self._runtime.handle(request)
            if offered and not reply.ok:  # A refused step posts no letter.
                client.write(plain(reply.messages[0].blocks))


async def _next_line(reader: asyncio.StreamReader) -> str:
    """The next line with anything on it, or "" if the connection ends or the line is too long."""
    with suppress(OSError, ValueError):
        async for line in reader:
            if text := line.decode(errors="replace").strip():
                return text
    return ""
