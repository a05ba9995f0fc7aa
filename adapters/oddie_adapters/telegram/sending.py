"""Sends letters to Telegram."""

from collections.abc import Sequence
from html import escape
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from telegram import Bot, InputFile, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from oddie import Letter, Moment
from oddie_adapters.telegram import buttons, ids
from oddie_adapters.telegram.api import FILE_SECONDS, Connection, asked_delay
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.rendering import Part, render
from oddie_chat import ChatRuntime, RetryLater, SendLimit, Undeliverable, Unreachable, letter_steps

_IN_ALL = SendLimit("all", 30, 1)
_IN_A_CHAT = (3, 3)
"""One a second, but a short burst is allowed."""
_IN_A_GROUP = (20, 60)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class OutgoingMessage(Struct, frozen=True):
    chat: int
    part: Part
    steps: Sequence[str] = ()
    moment: Moment | None = None


class TelegramSender:
    def __init__(
        self, connection: Connection, runtime: ChatRuntime, chats: Chats, *, pacing: bool
    ) -> None:
        self._connection = connection
        self._me = connection.bot.bot
        self._runtime = runtime
        self._chats = chats
        self._pacing = pacing

    def parts(self, letter: Letter) -> Sequence[OutgoingMessage]:
        chat, parts = self._chats.current_chat(letter.address), render(letter)
        steps, moment = letter_steps(letter, self._runtime.host.engine)
        return [
            OutgoingMessage(chat, part, steps if part is parts[-1] else (), moment)
            for part in parts
        ]

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        if not self._pacing:
            return ()
        chat = ids.chat_of(letter.address)
        limits = [_IN_ALL, SendLimit(str(chat), *_IN_A_CHAT)]
        return limits if ids.is_private(chat) else [*limits, SendLimit(str(chat), *_IN_A_GROUP)]

    async def send(self, letter: Letter, message: OutgoingMessage, index: int) -> None:
        try:
            async with self._connection.sending_bot() as bot:
                await self._send(bot, letter, message, index)
        except ChatMigrated as moved:
            await self._runtime.run_blocking(self._chats.move, message.chat, moved.new_chat_id)
            await self.send(letter, replace(message, chat=moved.new_chat_id), index)
        except (Forbidden, BadRequest) as error:
            no_chat = isinstance(error, Forbidden) or "chat not found" in error.message.lower()
            if no_chat and ids.is_private(message.chat):
                raise Unreachable from None
            if no_chat or message.part.file is None:
                raise Undeliverable(error.message) from None
            await self.send(
                letter, replace(message, part=_without_file(message.part, error)), index
            )
        except TelegramError as error:
            raise RetryLater(error.message, asked_delay(error)) from None

    async def on_unreachable(self, letter: Letter) -> None:
        advice = "Open a private chat with me, press Start, and it will be there."
        await self._runtime.announce_secret(letter, advice, next=[buttons.OPEN_PRIVATE_CHAT])

    async def _send(self, bot: Bot, letter: Letter, message: OutgoingMessage, index: int) -> None:
        chat, part = message.chat, message.part
        options: dict[str, Any] = {
            "message_thread_id": ids.topic_of(letter.address),
            "parse_mode": ParseMode.HTML,
            "reply_markup": buttons.keyboard(
                message.steps, message.moment, self._me.username or ""
            ),
            "reply_parameters": self._reply_to(letter, chat) if index == 0 else None,
        }
        if part.file is None:
            await bot.send_message(chat, part.html, link_preview_options=_NO_PREVIEW, **options)
            return
        send = bot.send_photo if part.is_picture else bot.send_document
        file = InputFile(part.file.data, part.file.name)
        await send(chat, file, caption=part.html or None, read_timeout=FILE_SECONDS, **options)

    def _reply_to(self, letter: Letter, chat: int) -> ReplyParameters | None:
        """In a group, an answer quotes its command."""
        command = ids.message_of(letter.answers, self._me.id, chat)
        if command is None or ids.is_private(chat):
            return None
        return ReplyParameters(command, allow_sending_without_reply=True)


def _without_file(part: Part, error: TelegramError) -> Part:
    """A group may forbid pictures or files, and the words should still arrive."""
    if part.is_picture:
        note = f"Telegram would not take the picture: {error.message}."
    else:
        note = f"Telegram would not take the file: {error.message}."
    return Part(f"{part.html}\n<i>{escape(note, quote=False)}</i>".strip())
