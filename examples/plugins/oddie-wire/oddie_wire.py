"""A chat network of plain TCP lines: `oddie wire 4000`, then `nc 127.0.0.1 4000`.

The first line that a client sends is its name. After that, a line is a command, or the number of
a next step. Anyone may give any name, so it listens on loopback only.
"""

import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import uuid4

import oddie

if TYPE_CHECKING:
    from socket import socket

ODDIE_API = 1

NETWORK = "wire"
ROOM = oddie.Place(f"{NETWORK}:room")
LONGEST_LINE = 100_000
SECONDS_BETWEEN_ROUNDS = 1


@dataclass(eq=False)
class Client:
    player: oddie.Player
    connection: "socket"
    steps: Sequence[str] = ()
    moment: oddie.Moment | None = None
    """When those steps were offered, so that Oddie can refuse a stale one."""

    def write(self, text: str) -> bool:
        try:
            self.connection.sendall(f"{text}\n".encode())
        except OSError:
            return False
        return True

    def show(self, letter: oddie.Letter) -> bool:
        message = letter.message
        if message.next:
            self.steps, self.moment = message.next, letter.moment
        buttons = "  ".join(f"[{n}] {step}" for n, step in enumerate(message.next, 1))
        parts = ["(to you alone)" if message.to else "", oddie.plain(message.blocks), buttons]
        return self.write("\n".join(filter(None, parts)))

    def request(self, line: str) -> oddie.Request:
        step = {str(n): each for n, each in enumerate(self.steps, 1)}.get(line)
        offered = self.moment if step else None
        # With a delivery id, the replies are saved in the outbox together with the change.
        return oddie.Request(self.player, ROOM, step or line, delivery=uuid4().hex, offered=offered)


class Room:
    def __init__(self, engine: oddie.Engine) -> None:
        self._engine = engine
        self._outbox = engine.outbox(NETWORK)
        self._clients: list[Client] = []
        self._sending = threading.Lock()

    def attend(self, connection: "socket") -> None:
        with suppress(OSError), connection, connection.makefile("rb") as incoming:
            connection.sendall(b"Your name?\n")
            read = iter(lambda: incoming.readline(LONGEST_LINE), b"")
            lines = filter(None, (line.decode(errors="replace").strip() for line in read))
            name = next(lines, "nobody")
            client = Client(oddie.Player(f"{NETWORK}:{name.casefold()}", name), connection)
            client.write(f"Welcome, {name}. Type help.")
            self._clients.append(client)
            try:
                self.deliver()
                for line in lines:
                    self._hear(client, line)
            finally:
                self._clients.remove(client)

    def _hear(self, client: Client, line: str) -> None:
        request = client.request(line)
        try:
            reply = self._engine.handle(request)
        except oddie.StoreError as error:
            client.write(str(error))
            return
        if request.offered and not reply.ok:  # A refused button posts no letter.
            client.write(oddie.plain(reply.messages[0].blocks))
        self.deliver()

    def deliver(self) -> None:
        """Sends what waits for those who are here. Anyone else's secrets go on waiting."""
        with self._sending, suppress(oddie.StoreError):
            here = list(self._clients)
            for address in (ROOM.id, *(client.player.id for client in here)):
                readers = [each for each in here if address in (ROOM.id, each.player.id)]
                for letter in self._outbox.letters(address):
                    shown = [reader.show(letter) for reader in readers]
                    if any(shown):
                        self._outbox.strike([letter])


def _run(host: oddie.Host, args: Sequence[str]) -> int:
    import socket

    try:
        (port,) = map(int, args)
        server = socket.create_server(("127.0.0.1", port))
    except (ValueError, OverflowError, OSError):
        raise oddie.Refusal("Give a free port, as in: oddie wire 4000") from None
    room = Room(host.engine)
    print(f"Listening on 127.0.0.1:{server.getsockname()[1]}", flush=True)
    server.settimeout(SECONDS_BETWEEN_ROUNDS)
    with server:
        while True:
            try:
                connection, _ = server.accept()
            except TimeoutError:
                room.deliver()  # A game shared with another network posts letters here too.
            else:
                threading.Thread(target=room.attend, args=[connection], daemon=True).start()


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [oddie.FrontEnd("wire", "Serve a table over plain TCP, on this machine.", _run)]
