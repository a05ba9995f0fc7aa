"""Acts on what was heard: each chat's events in order, and each of them once."""

import asyncio
import logging
from contextlib import suppress
from functools import cache, partial

from cachetools import LRUCache
from msgspec.structs import replace
from telegram import Bot
from telegram.error import TelegramError

from oddie import Aside, File, Host, Place, Player, Reply, Request, plain
from oddie_adapters.telegram import ids, meaning
from oddie_adapters.telegram.api import BRIEFLY
from oddie_adapters.telegram.buttons import LINK_PAYLOAD, OPEN_PRIVATE_CHAT
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.members import Members
from oddie_adapters.telegram.menus import Menus
from oddie_adapters.telegram.rendering import units
from oddie_adapters.telegram.updates import Event, Heard, Joined, Moved, Pressed, Said, Upload
from oddie_chat import ChatRuntime, retry, welcome

_log = logging.getLogger(__name__)

_POP_UP_UNITS = 200
_SAME_JOINING_SECONDS = 10
_IN_GROUPS = "Reply to me to speak in character. Secrets come by private chat, so open one now."
_CHAT_IS_OPEN = "This chat is open. Whatever is for your eyes only comes here."
_ANONYMOUS = "I cannot tell anonymous admins or channels apart. Send that as yourself."


class Reception:
    def __init__(
        self,
        bot: Bot,
        host: Host,
        runtime: ChatRuntime,
        chats: Chats,
        members: Members,
        menus: Menus,
    ) -> None:
        self._bot = bot
        self._engine = host.engine
        self._runtime = runtime
        self._chats = chats
        self._members = members
        self._menus = menus
        self._joinings: LRUCache[str, Joined] = LRUCache(10_000)
        self._usernames: LRUCache[str, tuple[int, dict[str, Player]]] = LRUCache(10_000)
        """For each place, a day, and those who have been noted on it."""

    def start(self, heard: Heard) -> asyncio.Task[bool]:
        return self._runtime.enqueue(f"{heard.chat}/{heard.topic}", partial(self._receive, heard))

    async def _receive(self, heard: Heard) -> None:
        if isinstance(heard, Moved):
            await self._runtime.run_blocking(self._chats.move, heard.old, heard.chat)
            return
        place = await self._runtime.run_blocking(self._chats.place, heard.chat, heard.topic)
        if not await self._members.allows(heard.chat, ids.numbers(place.id)[0], heard.player):
            refusal = f"This Oddie is private. Its host can allow this chat by its id: {heard.chat}"
            await self._turn_away(heard, place, refusal)
        elif isinstance(heard, Said):
            await self._on_message(heard, place)
        elif isinstance(heard, Pressed):
            self._pop_up(heard, await self._on_press(heard, place))
        elif place.private:
            await self._runtime.requeue(place.id)
        elif self._is_news(heard):
            await self._welcome(heard, place, heard.delivery)

    async def _turn_away(self, heard: Event, place: Place, reason: str) -> None:
        if isinstance(heard, Pressed):
            self._pop_up(heard, reason)
        else:
            await self._runtime.refuse(place, reason, heard.delivery, heard.at)

    def _is_news(self, joined: Joined) -> bool:
        last = self._joinings.get(str(joined.chat))
        if last and last.told_by != joined.told_by and joined.at - last.at < _SAME_JOINING_SECONDS:
            self._joinings.pop(str(joined.chat), None)
            return False
        self._joinings[str(joined.chat)] = joined
        return True

    async def _welcome(self, heard: Event, place: Place, once: str) -> None:
        glance = await self._runtime.run_blocking(self._engine.glance, heard.player, place)
        blocks, steps = welcome(glance, place, "/")
        if not place.private:
            blocks.append(Aside(_IN_GROUPS))
            steps.append(OPEN_PRIVATE_CHAT)
        await self._runtime.post(place.id, *blocks, next=steps, delivery=once, moment=glance.moment)

    async def _on_message(self, said: Said, place: Place) -> None:
        if said.anonymous:
            if said.command:
                await self._turn_away(said, place, _ANONYMOUS)
            return
        line, upload = await meaning.line_and_upload(said, place, self._runtime)
        size = upload.size if upload else 0
        if not await self._runtime.admit(said.player, place, said.delivery, said.at, size):
            return
        await self._note_username(said, place)
        if await self._on_start(said, place):
            return
        if meaning.is_reply(said):
            glance = await self._runtime.run_blocking(self._engine.glance, said.player, place)
            line = meaning.line_of_reply(said, place, glance)
        try:
            file = await self._download(upload) if upload else None
        except TelegramError as error:
            _log.warning("A file could not be fetched: %s", error)
            excuse = "Telegram would not hand that file over. Send it again, or a smaller one."
            await self._runtime.post(place.id, excuse, delivery=said.delivery)
            return
        request = replace(
            self._request(said, place, line),
            attachment=file,
            corrects=said.corrects,
            lookup=partial(self._lookup, said, place),
        )
        await self._play(said, request)

    async def _on_start(self, said: Said, place: Place) -> bool:
        """Answers Telegram's own /start, unless this chat's game has a use for the word."""
        word, _, payload = said.text.lower().partition(" ")
        if not (said.command and word == "start"):
            return False
        once = said.corrects or said.delivery
        if payload == LINK_PAYLOAD and place.private:
            await self._runtime.post(place.id, _CHAT_IS_OPEN, delivery=once)
        elif (
            word
            in (await self._runtime.run_blocking(self._engine.glance, said.player, place)).commands
        ):
            return False
        else:
            await self._welcome(said, place, once)
        return True

    async def _on_press(self, press: Pressed, place: Place) -> str:
        """Gives the words of the pop-up, if there is to be one."""
        if press.step is None:
            return "That button is out of date. Use the latest message."
        if refusal := self._runtime.rate_refusal(press.player, press.at):
            return refusal
        request = self._request(press, place, press.step.line)
        reply = await self._play(press, replace(request, offered=press.step.moment))
        if reply.repeated:
            return "You have pressed that already. Use the latest message."
        return "" if reply.ok else plain(reply.messages[0].blocks)

    def _pop_up(self, press: Pressed, words: str) -> None:
        async def answer() -> None:
            with suppress(TelegramError):  # After a few seconds nobody is waiting for it.
                await retry(
                    BRIEFLY, lambda: self._bot.answer_callback_query(press.query, words or None)
                )

        if units(words) > _POP_UP_UNITS:
            kept = words.encode("utf-16-le")[: 2 * (_POP_UP_UNITS - 1)]
            words = kept.decode("utf-16-le", "ignore") + "…"
        self._runtime.enqueue(f"pop-up:{press.query}", answer)

    def _request(self, heard: Event, place: Place, line: str) -> Request:
        @cache
        def is_in(other: str) -> bool:
            if not ids.is_ours(other):
                return True  # Another network answers for its own.
            if ids.is_private(chat := self._chats.present(other)):
                return chat == heard.chat
            return self._runtime.run_from_thread(self._members.is_in(chat, heard.player))

        def is_admin() -> bool:
            return self._runtime.run_from_thread(self._members.is_admin(heard.chat, heard.player))

        return Request(
            heard.player, place, line, delivery=heard.delivery, is_admin=is_admin, is_in=is_in
        )

    async def _play(self, heard: Event, request: Request) -> Reply:
        reply = await self._runtime.handle(request)
        if reply.data.get("erased"):
            self._usernames.pop(request.place.id, None)
        self._menus.follow(heard.chat, heard.player, request.place, reply)
        return reply

    async def _download(self, upload: Upload) -> File:
        file = await retry(BRIEFLY, lambda: self._bot.get_file(upload.id))
        return File(upload.name, bytes(await retry(BRIEFLY, file.download_as_bytearray)))

    async def _note_username(self, said: Said, place: Place) -> None:
        today = int(said.at) // (24 * 60 * 60)
        day, noted = self._usernames.get(place.id) or (today, {})
        noted = noted if day == today else {}
        if said.username and not place.private and noted.get(said.username) != said.player:
            await self._runtime.run_blocking(
                self._chats.remember, place, said.username, said.player
            )
            self._usernames[place.id] = (today, noted | {said.username: said.player})

    def _lookup(self, said: Said, place: Place, typed: str) -> Player | None:
        name = typed.removeprefix("@")
        return said.named.get(name.casefold()) or self._chats.called(place, name)
