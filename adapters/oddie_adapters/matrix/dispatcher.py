"""Turns one event into one request: a command, a numbered step, talk, or a leaving."""

import time
from functools import partial

from msgspec.structs import replace

from oddie import Origin, Place, Player, Request
from oddie_adapters.matrix import media
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.command_lines import PREFIX, Words, words_in
from oddie_adapters.matrix.delivery import Delivery
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.events import MESSAGE, REACTION, Event, text_at
from oddie_adapters.matrix.ids import engine_id, is_room, is_user, localpart, sent_message
from oddie_adapters.matrix.inbox_items import WITHHELD
from oddie_adapters.matrix.place_ids import PlaceIds
from oddie_adapters.matrix.rooms import Room
from oddie_adapters.matrix.settings import Settings
from oddie_adapters.matrix.step_picker import StepPicker
from oddie_chat import ChatRuntime, greet

_HOW_TO_STEP = f"To take a numbered step, send {PREFIX}1 or react with its digit."
_HOW_TO_SPEAK = "To speak in character, reply to me. To act, start that reply with /me."


class Dispatcher:
    def __init__(
        self,
        client: Client,
        runtime: ChatRuntime,
        direct_rooms: DirectRooms,
        places: PlaceIds,
        settings: Settings,
    ) -> None:
        self._client = client
        self._runtime = runtime
        self._direct_rooms = direct_rooms
        self._places = places
        self._settings = settings
        self._steps = StepPicker(client, runtime)

    async def dispatch(self, room: Room, event: Event) -> None:
        if event.type in (MESSAGE, WITHHELD):
            await self._on_message(room, event)
        elif event.type == REACTION:
            await self._on_reaction(room, event)
        elif event.leaver:
            await self._on_leaving(room, event)
        elif event.is_join_of(self._client.user) and room.creation.sender != self._client.user:
            await self._welcome(room, event)

    async def report_undecryptable(self, room: Room, event: Event) -> None:
        """Tells the room only once for each key, since most messages are not commands."""
        key = text_at(event.content, "session_id")[:64]
        delivery = Delivery(room.id, f"{event.sender} {key}", event.thread)
        request = await self._request(room, event.sender, delivery)
        if await self._admit(request, event):
            await self._runtime.post(
                request.place.id,
                f"I could not decrypt a message from {request.player.name}. If it was for me, "
                "send it again, after /discardsession if your app has that.",
                delivery=request.delivery,
            )

    async def refuse(self, room: Room, event: Event, reason: str) -> None:
        delivery = Delivery(room.id, event.event_id, event.thread)
        request = await self._request(room, event.sender, delivery)
        await self._runtime.refuse(request.place, reason, delivery.id, event.sent)

    async def _welcome(self, room: Room, join: Event) -> None:
        greeted = next(iter(room.others_than(self._client.user)), join.sender)
        request = await self._request(room, greeted, Delivery(room.id, join.event_id))
        advice = [] if request.place.private else [_HOW_TO_SPEAK]
        await greet(self._runtime, request, PREFIX, *advice, about_steps=_HOW_TO_STEP)

    async def _on_leaving(self, room: Room, event: Event) -> None:
        """Leaving a room that has been upgraded is not leaving its game."""
        user = event.leaver
        if not (room.tombstone or room.has_joined(user)):
            name = text_at(event.unsigned, "prev_content", "displayname").strip()
            player = Player(engine_id(user), name or localpart(user))
            place = Place(await self._places.place_of(room.id))
            await self._runtime.member_left(player, place, Delivery(room.id, event.event_id).id)

    async def _on_message(self, room: Room, event: Event) -> None:
        words = self._words_in(room, event)
        if words.kind != "command" and not self._direct_rooms.is_private(room, event.sender):
            await self._on_talk(room, event)
        elif whole := await self._whole(room, event):
            await self._on_words(room, whole)

    async def _on_talk(self, room: Room, event: Event) -> None:
        """In a group, what is no command counts if it replies to the bot, or is to be journaled."""
        request = await self._request(room, event.sender, Delivery.of(room.id, event))
        original = await self._original(room, event)
        is_reply = bool(original and await self._answered(room, original))
        is_wanted = is_reply or (original is event and await self._runtime.overhears(request.place))
        if not is_wanted or (whole := await self._whole(room, event)) is None:
            return
        words = self._words_in(room, whole)
        if is_reply and words.kind == "talk":
            await self._on_words(room, whole)
        elif original is event and words.text and words.kind in ("talk", "emote"):
            emote = words.kind == "emote"
            await self._runtime.handle(
                replace(request, text=words.text, form="overheard", emote=emote)
            )

    async def _on_words(self, room: Room, event: Event) -> None:
        """Words that are meant for the bot, and get an answer."""
        words = self._words_in(room, event)
        if words.is_empty or (original := await self._original(room, event)) is None:
            return
        first = Delivery.of(room.id, original)
        request = await self._request(room, event.sender, replace(first, event=event.event_id))
        answered = await self._answered(room, original)
        request = replace(
            request,
            text=words.text,
            corrects=None if original is event else first.id,
            form="command" if words.kind != "talk" else "reply" if answered else "plain",
            origin=await self._origin(room, request, original, answered),
            emote=words.kind == "emote",
        )
        if pick := await self._steps.typed(request, room, original, answered):
            if await self._admit(request, event):
                await self._steps.take(request, pick)
            return
        may_attach = not request.emote and (request.place.private or words.kind == "command")
        attached = await self._attachment(room, original, request) if may_attach else None
        await self._run_command(
            replace(request, form="command") if attached else request, event, attached
        )

    def _words_in(self, room: Room, event: Event) -> Words:
        return words_in(event, self._client.user, room.names_of(self._client.user))

    async def _whole(self, room: Room, event: Event) -> Event | None:
        return (
            await self._client.event(room.id, event.event_id) if event.type == WITHHELD else event
        )

    async def _answered(self, room: Room, event: Event) -> Event | None:
        """The message of the bot's that this one replies to."""
        replied = await self._client.event(room.id, event.replies_to) if event.replies_to else None
        return replied if replied and replied.sender == self._client.user else None

    async def _origin(
        self, room: Room, request: Request, event: Event, answered: Event | None
    ) -> Origin | None:
        if not event.replies_to:
            return None
        message = sent_message(room.id, event.replies_to)
        text = text_at(answered and answered.content, "body")
        return await self._runtime.origin(request.player, request.place, message, text)

    async def _original(self, room: Room, event: Event) -> Event | None:
        """The message that an edit corrects, if that is the editor's own, and recent."""
        if not (edited := event.related("m.replace")):
            return event
        original = await self._client.event(room.id, edited)
        if original is None or original.sender != event.sender or original.related("m.replace"):
            return None
        return original if original.sent >= self._settings.catch_up_from(time.time()) else None

    async def _on_reaction(self, room: Room, event: Event) -> None:
        if pick := await self._steps.reacted(room, event):
            delivery = Delivery(room.id, event.event_id, pick.thread)
            request = await self._request(room, event.sender, delivery)
            if await self._admit(request, event):
                await self._steps.take(request, pick)

    async def _attachment(
        self, room: Room, event: Event, request: Request
    ) -> media.Attachment | None:
        """The file that the command captions, or the one it replies to if it takes a file."""
        own = media.attachment_of(event)
        if own or not (event.replies_to and await self._runtime.file_command(request)):
            return own
        replied = await self._client.event(room.id, event.replies_to)
        if replied is None or (replied.sender == self._client.user and media.is_picture(replied)):
            return None  # To answer a map or a handout is not to attach it.
        return media.attachment_of(replied)

    async def _run_command(
        self, request: Request, event: Event, attached: media.Attachment | None
    ) -> None:
        if not await self._admit(request, event, attached.size if attached else 0):
            return
        if attached is None:
            await self._runtime.handle(request)
        else:
            fetch = partial(media.download, self._client.server, attached, self._settings)
            await self._runtime.handle_with_file(request, attached.size, fetch)

    async def _request(self, room: Room, user: str, delivery: Delivery) -> Request:
        """A player's private rooms are all one place, which goes by that player's id."""
        private = self._direct_rooms.is_private(room, user)
        return Request(
            room.player(user),
            Place(engine_id(user) if private else await self._places.place_of(room.id), private),
            "",
            delivery=delivery.id,
            is_admin=lambda: private or room.is_admin(user),
            is_in=partial(self._is_in, user),
            lookup=partial(room.find, bot=self._client.user),
        )

    def _is_in(self, user: str, place: str) -> bool:
        if is_user(place):
            return place == engine_id(user)
        if not is_room(place):
            return True  # This bot cannot see who is in another network's place.
        room = self._client.rooms.get(self._places.room_of_blocking(place))
        return room is not None and room.has_joined(user)

    async def _admit(self, request: Request, event: Event, upload: int = 0) -> bool:
        delivery = request.delivery or ""
        return await self._runtime.admit(
            request.player, request.place, delivery, event.sent, upload
        )
