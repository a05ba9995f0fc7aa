"""Turns one event into one request: a command, an edit of one, or a numbered step."""

import time
from functools import partial

from msgspec.structs import replace

from oddie import Aside, Engine, File, Place, Request, counted
from oddie_adapters.matrix import media, reading
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.events import MESSAGE, REACTION, Event, text_at
from oddie_adapters.matrix.marks import Delivery, Offer
from oddie_adapters.matrix.places import Places
from oddie_adapters.matrix.rooms import Room, is_room, is_user, ours
from oddie_adapters.matrix.settings import Settings
from oddie_chat import ChatRuntime, welcome

_HOW_TO_STEP = f"To take a numbered step, send {reading.PREFIX}1 or react with its digit."
_UNFETCHABLE = "I could not fetch that file. Send it again."


class Playing:
    def __init__(
        self,
        client: Client,
        engine: Engine,
        runtime: ChatRuntime,
        directs: DirectRooms,
        places: Places,
        settings: Settings,
    ) -> None:
        self._client = client
        self._engine = engine
        self._runtime = runtime
        self._directs = directs
        self._places = places
        self._settings = settings

    async def hear(self, room: Room, event: Event) -> None:
        if event.type == MESSAGE:
            await self._on_message(room, event)
        elif event.type == REACTION:
            await self._on_reaction(room, event)
        elif event.is_arrival_of(self._client.user) and room.creation.sender != self._client.user:
            await self._welcome(room, event)

    async def apologise(self, room: Room, event: Event) -> None:
        """Says that a message stayed unreadable: once for each key, as most of them are talk."""
        key = text_at(event.content, "session_id")[:64]
        once = Delivery(room.id, f"{event.sender} {key}", event.thread)
        request = await self._request(room, event.sender, once)
        if await self._admit(request, event):
            await self._tell(
                request,
                f"I could not decrypt a message from {request.player.name}. If it was for me, "
                "send it again, after /discardsession if your app has that.",
            )

    async def _welcome(self, room: Room, arrival: Event) -> None:
        greeted = next((user for user in room.names if user != self._client.user), arrival.sender)
        request = await self._request(room, greeted, Delivery(room.id, arrival.event_id))
        glance = await self._runtime.run_blocking(
            self._engine.glance, request.player, request.place
        )
        blocks, steps = welcome(glance, request.place, reading.PREFIX)
        blocks += [Aside(_HOW_TO_STEP)] if steps else []
        await self._runtime.post(
            request.place.id, *blocks, next=steps, delivery=request.delivery, moment=glance.moment
        )

    async def _on_message(self, room: Room, event: Event) -> None:
        bot, private = self._client.user, self._directs.is_private(room, event.sender)
        line = reading.command_in(event, bot, room.names_of(bot), private=private)
        original = await self._original(room, event) if line is not None else None
        if line is None or original is None:
            return
        first = Delivery.of(room.id, original)
        request = await self._request(room, event.sender, replace(first, event=event.event_id))
        request = replace(request, text=line, corrects=None if original is event else first.id)
        number = reading.step_typed(line)
        if number is None:
            await self._run(request, event, await self._attachment(room, original, request))
        elif await self._admit(request, event):
            await self._step(request, await self._offer_for(room, original), number)

    async def _original(self, room: Room, event: Event) -> Event | None:
        """The message that an edit corrects, if that is the editor's own, and recent."""
        if not (edited := event.related("m.replace")):
            return event
        original = await self._client.event(room.id, edited)
        if original is None or original.sender != event.sender or original.related("m.replace"):
            return None
        return original if original.sent >= self._settings.oldest(time.time()) else None

    async def _on_reaction(self, room: Room, event: Event) -> None:
        number, target = reading.step_reacted(event), event.related("m.annotation")
        message = await self._client.event(room.id, target) if number and target else None
        if number and message and (offer := self._offer_in(message)):
            delivery = Delivery(room.id, event.event_id, message.thread)
            request = await self._request(room, event.sender, delivery)
            if await self._admit(request, event):
                await self._step(request, offer, number)

    async def _offer_for(self, room: Room, typed: Event) -> Offer | None:
        """The steps of the message replied to, or else the latest in that thread or at its root."""
        replied = await self._client.event(room.id, typed.replies_to) if typed.replies_to else None
        if replied and (offer := self._offer_in(replied)):
            return offer
        for message in await self._client.own_messages_before(room.id, typed.event_id):
            in_sight = typed.thread in (message.thread, message.event_id)
            if in_sight and (offer := self._offer_in(message)):
                return offer
        return None

    def _offer_in(self, message: Event) -> Offer | None:
        return Offer.of(message) if message.sender == self._client.user else None

    async def _step(self, request: Request, offer: Offer | None, number: int) -> None:
        if offer is None or not 1 <= number <= len(offer.steps):
            there = f"That list has {counted(len(offer.steps), 'step')}" if offer else ""
            await self._tell(request, f"There is no step {number}. {there or 'None is on offer'}.")
            return
        step = replace(request, text=offer.steps[number - 1], offered=offer.moment)
        reply = await self._runtime.handle(step)
        if step.offered and not reply.ok:  # The engine posts nothing for a refused step.
            refusal = reply.messages[0]
            await self._runtime.post(
                refusal.to.id if refusal.to else request.place.id,
                *refusal.blocks,
                next=refusal.next,
                delivery=request.delivery,
                moment=reply.moment,
            )

    async def _attachment(
        self, room: Room, event: Event, request: Request
    ) -> media.Attachment | None:
        """The file of which the command is the caption, or to which it replies if it takes one."""
        own = media.attachment_of(event)
        if own or not (event.replies_to and await self._runtime.file_command(request)):
            return own
        replied = await self._client.event(room.id, event.replies_to)
        return media.attachment_of(replied) if replied else None

    async def _run(self, request: Request, event: Event, attached: media.Attachment | None) -> None:
        limit = self._settings.upload_bytes
        file: File | None = None
        if not await self._admit(request, event, attached.size if attached else 0):
            return
        try:
            file = await media.download(self._client.server, attached, limit) if attached else None
        except media.Unfetchable:
            await self._tell(request, _UNFETCHABLE)
            return
        if file is None or len(file.data) <= limit:
            await self._runtime.handle(replace(request, attachment=file))
        else:
            await self._admit(request, event, len(file.data))

    async def _request(self, room: Room, user: str, delivery: Delivery) -> Request:
        """A player's private rooms are all one place, which goes by that player's id."""
        private = self._directs.is_private(room, user)
        return Request(
            room.player(user),
            Place(ours(user) if private else await self._places.of(room.id), private),
            "",
            delivery=delivery.id,
            is_admin=lambda: private or room.is_admin(user),
            is_in=partial(self._is_in, user),
            lookup=partial(room.find, bot=self._client.user),
        )

    def _is_in(self, user: str, place: str) -> bool:
        if is_user(place):
            return place == ours(user)
        if not is_room(place):
            return True  # Another network answers for its own.
        room = self._client.rooms.get(self._places.room_at_once(place))
        return room is not None and room.has(user)

    async def _admit(self, request: Request, event: Event, upload: int = 0) -> bool:
        delivery = request.delivery or ""
        return await self._runtime.admit(
            request.player, request.place, delivery, event.sent, upload
        )

    async def _tell(self, request: Request, words: str) -> None:
        await self._runtime.post(request.place.id, words, delivery=request.delivery)
