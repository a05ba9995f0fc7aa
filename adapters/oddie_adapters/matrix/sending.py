"""Sends letters to Matrix. A letter addressed to a user goes only to a private room."""

import logging
from collections.abc import Sequence
from http import HTTPStatus

from cachetools import LRUCache

from oddie import File, Letter
from oddie_adapters.matrix import media, rendering
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.events import Json
from oddie_adapters.matrix.homeserver import LoggedOut, Rejected, Unavailable
from oddie_adapters.matrix.marks import Delivery, Offer
from oddie_adapters.matrix.places import Places
from oddie_adapters.matrix.rooms import Room, is_user, theirs
from oddie_chat import (
    ChatRuntime,
    RetryLater,
    SendLimit,
    Undeliverable,
    Unreachable,
    letter_documents,
    letter_lines,
    letter_pictures,
    letter_steps,
)

_log = logging.getLogger(__name__)

Part = Json | File


class MatrixSender:
    def __init__(
        self, client: Client, runtime: ChatRuntime, directs: DirectRooms, places: Places
    ) -> None:
        self._client = client
        self._engine = runtime.host.engine
        self._runtime = runtime
        self._directs = directs
        self._places = places
        self._uploaded: LRUCache[str, Json] = LRUCache(10_000)

    def parts(self, letter: Letter) -> Sequence[Part]:
        """The words follow the files, so that the next steps end up at the bottom."""
        files = [*letter_pictures(letter), *letter_documents(letter)]
        offer = Offer(*letter_steps(letter, self._engine))
        pings = [rendering.ping(letter.pings)] if letter.pings else []
        return [*files, *rendering.notices(list(letter_lines(letter)), offer), *pings]

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        """Each homeserver has its own limit, and tells it with a 429."""
        return ()

    async def send(self, letter: Letter, part: Part, index: int) -> None:
        asked = Delivery.read(letter.answers)
        reader = theirs(letter.address) if is_user(letter.address) else None
        once = f"{letter.id}-{index}"
        try:
            room = await (self._private(reader, asked) if reader else self._room(letter.address))
            content = await self._upload(room, part, once) if isinstance(part, File) else part
            quoting = index == 0 and reader is None
            relation = asked.relation(quoting=quoting) if asked.room == room.id else {}
            try:
                await self._client.send(room, content | relation, once, reader)
            except Rejected as error:
                if not (relation and error.status == HTTPStatus.BAD_REQUEST):
                    raise
                await self._client.send(room, content, once, reader)  # It is no fit thread.
        except LoggedOut:
            raise RetryLater("logged out") from None
        except Rejected as error:
            if reader and error.status == HTTPStatus.FORBIDDEN:
                raise Unreachable from None
            raise Undeliverable(str(error)) from None
        self._uploaded.pop(once, None)

    async def on_unreachable(self, letter: Letter) -> None:
        """Only a new letter brings a new invitation, so one that is declined is not repeated."""
        try:
            invited = await self._directs.invite(theirs(letter.address))
        except (Rejected, Unavailable) as error:
            _log.warning("%s could not be invited to a direct room: %s", letter.address, error)
            return
        if invited and letter.message.to and letter.known_at:
            await self._runtime.post(
                letter.known_at,
                f"{letter.message.to.name}, I have something for your eyes only. "
                "Accept my invitation to a private room, and it will be there.",
                delivery=f"held:{letter.id}",
            )

    async def _private(self, reader: str, asked: Delivery) -> Room:
        room = await self._directs.open_to(reader, asked.room)
        if room is None:
            raise Unreachable
        return room

    async def _room(self, place: str) -> Room:
        room = self._client.rooms.get(await self._places.room(place))
        if room is None:
            raise Undeliverable("the bot is no longer in that room")
        return room

    async def _upload(self, room: Room, file: File, once: str) -> Json:
        """A file goes up once, however often the message that shows it has to be tried."""
        encrypt, content = await self._client.is_encrypted(room), self._uploaded.get(once)
        if content is None or ("file" in content) != encrypt:
            try:
                content = await media.upload(self._client.server, file, encrypt=encrypt)
            except Rejected as error:
                apology = f"The homeserver would not take {file.name}: {error}"
                return rendering.notices([[apology]], Offer((), None))[0]
            self._uploaded[once] = content
        return content
