"""Sends letters to Telegram."""

import logging
from collections.abc import Sequence
from html import escape
from http import HTTPStatus
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace
from telegram import Bot, InputFile, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from oddie import Letter
from oddie_adapters.telegram import buttons, ids
from oddie_adapters.telegram.api import FILE_SECONDS, Connection, asked_delay
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.rendering import Part, render
from oddie_adapters.telegram.transport import HttpRefusal
from oddie_chat import (
    ChatRuntime,
    RetryLater,
    SendLimit,
    Undeliverable,
    Unreachable,
    button_label,
    redacted,
)

_log = logging.getLogger(__name__)

_IN_ALL = SendLimit("all", 30, 1)
_IN_A_CHAT = (3, 3)
"""One a second, but a short burst is allowed."""
_IN_A_GROUP = (20, 60)
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
UPLOAD_ATTEMPTS = 5
"""A proxy may hang up on a large file with no answer, which looks like an outage."""

_REASON_CHARACTERS = 200
_FILE_TOO_LARGE = "That file is too large to send through Telegram."
_PICTURE_TOO_LARGE = "That picture is too large to send through Telegram."
_FILE_REFUSED = "Telegram would not take the file: {reason}."
_PICTURE_REFUSED = "Telegram would not take the picture: {reason}."
_REPLY_REFUSED = "Telegram would not take a reply of mine: {reason}."


class OutgoingMessage(Struct, frozen=True):
    chat: int
    part: Part
    steps: dict[str, str] = {}
    """Each command line to offer, with its label."""


class TelegramSender:
    def __init__(
        self, connection: Connection, runtime: ChatRuntime, chats: Chats, *, pacing: bool
    ) -> None:
        self._connection = connection
        self._me = connection.bot.bot
        self._runtime = runtime
        self._chats = chats
        self._pacing = pacing
        self._failed_uploads: LRUCache[tuple[str, str, int], int] = LRUCache(10_000)

    def parts(self, letter: Letter) -> Sequence[OutgoingMessage]:
        chat, parts = self._chats.current_chat(letter.address), render(letter)
        steps = {line: button_label(letter, line) for line in letter.message.next}
        return [OutgoingMessage(chat, part, steps if part is parts[-1] else {}) for part in parts]

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        if not self._pacing:
            return ()
        chat = ids.chat_of(letter.address)
        limits = [_IN_ALL, SendLimit(str(chat), *_IN_A_CHAT)]
        return limits if ids.is_private(chat) else [*limits, SendLimit(str(chat), *_IN_A_GROUP)]

    async def send(self, letter: Letter, message: OutgoingMessage, index: int) -> str:
        try:
            async with self._connection.sending_bot() as bot:
                return await self._send_or_explain(bot, letter, message, index)
        except ChatMigrated as moved:
            await self._runtime.run_blocking(self._chats.move, message.chat, moved.new_chat_id)
            return await self.send(letter, replace(message, chat=moved.new_chat_id), index)
        except HttpRefusal as error:  # Not even the explanation got through, so nothing would.
            raise RetryLater(error.message) from None
        except (Forbidden, BadRequest) as error:
            if _is_closed(error) and ids.is_private(message.chat):
                raise Unreachable from None
            raise Undeliverable(error.message) from None
        except TelegramError as error:
            raise RetryLater(error.message, asked_delay(error)) from None

    async def on_unreachable(self, letter: Letter) -> None:
        advice = "Open a private chat with me, press Start, and it will be there."
        await self._runtime.announce_secret(letter, advice, next=[buttons.OPEN_PRIVATE_CHAT])

    async def _send_or_explain(
        self, bot: Bot, letter: Letter, message: OutgoingMessage, index: int
    ) -> str:
        """Sends a message, or if Telegram will not take it, a sentence that says so."""
        try:
            return await self._send(bot, letter, message, index)
        except (ChatMigrated, RetryAfter):
            raise
        except TelegramError as error:
            is_file, is_final = message.part.file is not None, isinstance(error, BadRequest)
            if _is_closed(error) or not (is_final or (is_file and self._gives_up(letter, index))):
                raise
            _log.warning("A message for %s was not taken: %s", letter.address, error.message)
            if is_file:
                words = replace(message, part=_without_file(message.part, error))
                return await self._send_or_explain(bot, letter, words, index)
            notice = OutgoingMessage(message.chat, Part(_explanation(_REPLY_REFUSED, error)))
            return await self._send(bot, letter, notice, index)

    def _gives_up(self, letter: Letter, index: int) -> bool:
        """Counts a failed upload. In an outage the explanation fails too, so the file is kept."""
        key = letter.address, letter.id, index
        self._failed_uploads[key] = self._failed_uploads.get(key, 0) + 1
        return self._failed_uploads[key] >= UPLOAD_ATTEMPTS

    async def _send(self, bot: Bot, letter: Letter, message: OutgoingMessage, index: int) -> str:
        chat, part = message.chat, message.part
        options: dict[str, Any] = {
            "message_thread_id": ids.topic_of(letter.address),
            "parse_mode": ParseMode.HTML,
            "reply_markup": buttons.keyboard(message.steps, letter.moment, self._me.username or ""),
            "reply_parameters": self._reply_to(letter, chat) if index == 0 else None,
        }
        if part.file is None:
            sent = await bot.send_message(
                chat, part.html, link_preview_options=NO_PREVIEW, **options
            )
        else:
            send = bot.send_photo if part.is_picture else bot.send_document
            file, caption = InputFile(part.file.data, part.file.name), part.html or None
            sent = await send(chat, file, caption=caption, read_timeout=FILE_SECONDS, **options)
        return ids.sent_message(chat, sent.message_id)

    def _reply_to(self, letter: Letter, chat: int) -> ReplyParameters | None:
        """In a group, an answer quotes its command."""
        command = ids.message_of(letter.answers, self._me.id, chat)
        if command is None or ids.is_private(chat):
            return None
        return ReplyParameters(command, allow_sending_without_reply=True)


def _is_closed(error: TelegramError) -> bool:
    return isinstance(error, Forbidden) or "chat not found" in error.message.lower()


def _without_file(part: Part, error: TelegramError) -> Part:
    """A group may forbid pictures or files, and the words should still arrive."""
    if isinstance(error, HttpRefusal) and error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        note = _PICTURE_TOO_LARGE if part.is_picture else _FILE_TOO_LARGE
    else:
        note = _PICTURE_REFUSED if part.is_picture else _FILE_REFUSED
    return Part(f"{part.html}\n{_explanation(note, error)}".strip())


def _explanation(note: str, error: TelegramError) -> str:
    reason = redacted(error.message)[:_REASON_CHARACTERS].rstrip(": .")
    return f"<i>{escape(note.format(reason=reason), quote=False)}</i>"
