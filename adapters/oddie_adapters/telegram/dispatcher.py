"""Turns events into requests: each chat's in order, and each of them once."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from telegram import Bot
from telegram.error import TelegramError

from oddie import Place, Reply, Request, plain
from oddie_adapters.telegram import ids
from oddie_adapters.telegram.api import BRIEFLY
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.downloads import Downloads
from oddie_adapters.telegram.events import (
    BaseEvent,
    ButtonPress,
    ChatMessage,
    ChatMoved,
    Event,
    MemberLeft,
)
from oddie_adapters.telegram.greetings import Greetings
from oddie_adapters.telegram.members import Members
from oddie_adapters.telegram.menus import Menus
from oddie_adapters.telegram.rendering import pop_up_text
from oddie_adapters.telegram.usernames import Usernames
from oddie_chat import AllowList, ChatRuntime, deferred, line_and_file, press, retry

_ANONYMOUS = "I cannot tell anonymous admins or channels apart. Send that as yourself."


class Dispatcher:
    def __init__(
        self,
        bot: Bot,
        runtime: ChatRuntime,
        chats: Chats,
        members: Members,
        allow_list: AllowList,
        menus: Menus,
        downloads: Downloads,
    ) -> None:
        self._bot = bot
        self._runtime = runtime
        self._chats = chats
        self._members = members
        self._allow_list = allow_list
        self._menus = menus
        self._downloads = downloads
        self._greetings = Greetings(runtime, chats, bot.username)
        self._usernames = Usernames(runtime)

    def enqueue(self, event: Event) -> asyncio.Task[bool]:
        return self._runtime.enqueue(f"{event.chat}/{event.topic}", partial(self._dispatch, event))

    async def wanted(self, events: Iterable[Event]) -> list[Event]:
        """Drops a group's talk before any of it is stored, unless that group journals it."""
        overhears: dict[tuple[int, int | None], bool] = {}
        kept = []
        for event in events:
            is_talk = isinstance(event, ChatMessage) and event.overheard
            chat = event.chat, event.topic
            if is_talk and chat not in overhears:
                place = await self._runtime.run_blocking(self._chats.place, *chat)
                overhears[chat] = await self._runtime.overhears(place)
            if not is_talk or overhears[chat]:
                kept.append(event)
        return kept

    async def refuse(self, event: Event, reason: str) -> None:
        place = await self._runtime.run_blocking(self._chats.place, event.chat, event.topic)
        await self._refuse(event, place, reason)

    async def _dispatch(self, event: Event) -> None:
        if isinstance(event, ChatMoved):
            await self._runtime.run_blocking(self._chats.move, event.old, event.chat)
            place = await self._runtime.run_blocking(self._chats.place, event.chat, None)
            self._menus.refresh(event.chat, event.player, place)
            return
        place = await self._runtime.run_blocking(self._chats.place, event.chat, event.topic)
        original = ids.chat_of(place.id)
        if refusal := await self._allow_list.refusal(event.player, place, event.chat, original):
            await self._refuse(event, place, refusal)
        elif isinstance(event, ChatMessage):
            await self._on_message(event, place)
        elif isinstance(event, ButtonPress):
            self._answer_press(event, await self._on_press(event, place))
        elif isinstance(event, MemberLeft):
            await self._runtime.member_left(event.player, place, event.delivery)
        elif place.private:  # The bot has been unblocked.
            await self._runtime.requeue(place.id)
        else:
            await self._greetings.on_added(event, place)

    async def _refuse(self, event: BaseEvent, place: Place, reason: str) -> None:
        if isinstance(event, ButtonPress):
            self._answer_press(event, reason)
        elif not isinstance(event, MemberLeft):
            await self._runtime.refuse(place, reason, event.delivery, event.at)

    async def _on_message(self, message: ChatMessage, place: Place) -> None:
        if message.anonymous:
            if message.command:
                await self._refuse(message, place, _ANONYMOUS)
            return
        if message.overheard:
            talk = self._request(message, place, message.text)
            await self._runtime.handle(replace(talk, form="overheard", corrects=message.corrects))
            return
        request = self._request(message, place, message.text)
        if not message.command:
            request = replace(request, form="plain" if message.answering is None else "reply")
        line, upload = await line_and_file(
            self._runtime,
            request,
            document=message.upload,
            picture=message.picture,
            quoted=message.quoted_upload,
            answering=message.answering or "",
        )
        size = upload.size if upload else 0
        if not await self._runtime.admit(message.player, place, message.delivery, message.at, size):
            return
        await self._usernames.record(message, place)
        if await self._greetings.answer_start(message, place):
            return
        origin = None
        if message.answering_id is not None:
            answered = ids.sent_message(message.chat, message.answering_id)
            origin = await self._runtime.origin(
                message.player, place, answered, message.answering or ""
            )
        request = replace(
            request,
            text=line,
            corrects=message.corrects,
            lookup=partial(self._usernames.find, message, place),
            form="command" if message.upload else request.form,
            origin=origin,
        )
        if upload:
            fetch = partial(self._downloads.fetch, upload)
            reply = await self._runtime.handle_with_file(request, upload.size, fetch)
        else:
            reply = await self._runtime.handle(request)
        self._follow(message, place, reply)

    async def _on_press(self, event: ButtonPress, place: Place) -> str:
        """Gives the text of the pop-up, if there is to be one."""
        reply = await press(self._runtime, self._request(event, place, ""), event.step, event.at)
        self._follow(event, place, reply)
        return "" if reply.ok else plain(reply.messages[0].blocks)

    def _answer_press(self, event: ButtonPress, pop_up: str) -> None:
        async def answer() -> None:
            with suppress(TelegramError):  # After a few seconds nobody is waiting for it.
                text = pop_up_text(pop_up) or None
                await retry(BRIEFLY, self._bot.answer_callback_query, event.query, text)

        self._runtime.enqueue(f"pop-up:{event.query}", answer)

    def _request(self, event: BaseEvent, place: Place, line: str) -> Request:
        return Request(
            event.player,
            place,
            line,
            delivery=event.delivery,
            is_admin=deferred(partial(self._members.is_admin, event.chat, event.player)),
            is_in=deferred(partial(self._is_in, event)),
        )

    async def _is_in(self, event: BaseEvent, place: str) -> bool:
        if not ids.is_telegram(place):
            return True  # Each network checks its own members.
        chat = await self._runtime.run_blocking(self._chats.current_chat, place)
        if ids.is_private(chat):
            return chat == event.chat
        return await self._members.is_in(chat, event.player)

    def _follow(self, event: BaseEvent, place: Place, reply: Reply) -> None:
        if reply.data.get("erased"):
            self._usernames.forget(place)
        self._menus.update(event.chat, event.player, place, reply)
