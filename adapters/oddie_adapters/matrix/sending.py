"""Carries letters to Matrix. A letter addressed to a user goes only to a private room."""

import logging
from collections.abc import Sequence
from http import HTTPStatus

from oddie import Engine, File
from oddie_adapters.matrix import media, rendering
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.events import Json
from oddie_adapters.matrix.homeserver import LoggedOut, Rejected, Unavailable
from oddie_adapters.matrix.marks import Delivery, Offer
from oddie_adapters.matrix.places import Places
from oddie_adapters.matrix.rooms import Room, is_user, theirs
from oddie_chat import contents
from oddie_chat.carrier import Closed, Later, Letter, Undeliverable
from oddie_chat.desk import Desk
from oddie_chat.pacing import Pace
from oddie_chat.recent import Recent

_log = logging.getLogger(__name__)

Part = Json | File


class MatrixCarrier:
    desk: Desk
    directs: DirectRooms
    places: Places

    def __init__(self, client: Client, engine: Engine) -> None:
        self._client = client
        self._engine = engine
        self._uploaded: Recent[Json] = Recent()

    def parts(self, letter: Letter) -> Sequence[Part]:
        """The words follow the files, so that the next steps end up at the bottom."""
        files = [*contents.pictures(letter), *contents.documents(letter)]
        offer = Offer(*contents.steps(letter, self._engine))
        pings = [rendering.ping(letter.pings)] if letter.pings else []
        return [*files, *rendering.notices(list(contents.lines(letter)), offer), *pings]

    def paces(self, letter: Letter) -> Sequence[Pace]:
        """Each homeserver has its own limit, and tells it with a 429."""
        return ()

    async def send(self, letter: Letter, part: Part, number: int) -> None:
        asked = Delivery.read(letter.answers)
        reader = theirs(letter.address) if is_user(letter.address) else None
        once = f"{letter.id}-{number}"
        try:
            room = await (self._private(reader, asked) if reader else self._room(letter.address))
            content = await self._upload(room, part, once) if isinstance(part, File) else part
            quoting = number == 0 and reader is None
            relation = asked.relation(quoting=quoting) if asked.room == room.id else {}
            try:
                await self._client.send(room, content | relation, once, reader)
            except Rejected as error:
                if not (relation and error.status == HTTPStatus.BAD_REQUEST):
                    raise
                await self._client.send(room, content, once, reader)  # It is no fit thread.
        except Unavailable as error:
            raise Later(str(error), error.wait) from None
        except LoggedOut:
            raise Later("logged out") from None
        except Rejected as error:
            if reader and error.status == HTTPStatus.FORBIDDEN:
                raise Closed from None
            raise Undeliverable(str(error)) from None
        self._uploaded.forget(once)

    async def held(self, letter: Letter) -> None:
        """Only a new letter brings a new invitation, so one that is declined is not repeated."""
        try:
            invited = await self.directs.invite(theirs(letter.address))
        except (Rejected, Unavailable) as error:
            _log.warning("%s could not be invited to a direct room: %s", letter.address, error)
            return
        if invited and letter.message.to and letter.known_at:
            await self.desk.tell(
                letter.known_at,
                f"{letter.message.to.name}, I have something for your eyes only. "
                "Accept my invitation to a private room, and it will be there.",
                once=f"held:{letter.id}",
            )

    async def _private(self, reader: str, asked: Delivery) -> Room:
        room = await self.directs.open_to(reader, asked.room)
        if room is None:
            raise Closed
        return room

    async def _room(self, place: str) -> Room:
        room = self._client.rooms.get(await self.places.room(place))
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
            self._uploaded.set(once, content)
        return content
