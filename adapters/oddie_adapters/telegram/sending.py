"""Sends letters to Telegram."""

import asyncio
from collections.abc import Sequence
from html import escape
from typing import Any

from telegram import Bot, InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from oddie import Letter
from oddie_adapters.telegram import buttons, ids
from oddie_adapters.telegram.api import wait_asked
from oddie_adapters.telegram.chats import Chats
from oddie_adapters.telegram.rendering import Part, render
from oddie_chat import ChatRuntime, RetryLater, SendLimit, Undeliverable, Unreachable, letter_steps

_IN_ALL = SendLimit("all", 30, 1)
_IN_A_CHAT = (3, 3)
"""One a second, but a short burst is allowed."""
_IN_A_GROUP = (20, 60)
_AT_ONCE = 100

Parcel = tuple[int, Part, buttons.Rows]
"""A chat, a message for it, and that message's buttons."""


class TelegramSender:
    def __init__(self, bot: Bot, runtime: ChatRuntime, chats: Chats, *, pacing: bool) -> None:
        self._bot = bot
        self._runtime = runtime
        self._engine = runtime.host.engine
        self._chats = chats
        self._pacing = pacing
        self._slots = asyncio.Semaphore(_AT_ONCE)

    def parts(self, letter: Letter) -> Sequence[Parcel]:
        chat, parts = self._chats.present(letter.address), render(letter)
        keyboard = buttons.keyboard(*letter_steps(letter, self._engine), self._bot.username)
        return [(chat, part, keyboard if part is parts[-1] else []) for part in parts]

    def limits(self, letter: Letter) -> Sequence[SendLimit]:
        if not self._pacing:
            return ()
        chat, _ = ids.numbers(letter.address)
        paces = [_IN_ALL, SendLimit(str(chat), *_IN_A_CHAT)]
        return paces if ids.is_private(chat) else [*paces, SendLimit(str(chat), *_IN_A_GROUP)]

    async def send(self, letter: Letter, part: Parcel, number: int) -> None:
        chat, content, keyboard = part
        try:
            async with self._slots:
                await self._send(letter, part, number)
        except ChatMigrated as moved:
            await self._runtime.run_blocking(self._chats.move, chat, moved.new_chat_id)
            await self.send(letter, (moved.new_chat_id, content, keyboard), number)
        except (Forbidden, BadRequest) as error:
            unreachable = isinstance(error, Forbidden) or "chat not found" in error.message.lower()
            if unreachable and ids.is_private(chat):
                raise Unreachable from None
            if unreachable or content.file is None:
                raise Undeliverable(error.message) from None
            await self.send(letter, (chat, _apology(content, error), keyboard), number)
        except TelegramError as error:
            raise RetryLater(error.message, wait_asked(error)) from None

    async def on_unreachable(self, letter: Letter) -> None:
        reader = letter.message.to
        if reader and letter.known_at and ids.is_ours(letter.known_at):
            await self._runtime.post(
                letter.known_at,
                f"{reader.name}, I have something for your eyes only. "
                "Open a private chat with me, press Start, and it will be there.",
                next=[buttons.OPEN_PRIVATE_CHAT],
                delivery=f"held:{letter.id}",
            )

    async def _send(self, letter: Letter, parcel: Parcel, number: int) -> None:
        # The library's own methods build, and read back, objects that cost more than the command.
        chat, part, keyboard = parcel
        fields: dict[str, Any] = {
            "chat_id": chat,
            "message_thread_id": ids.numbers(letter.address)[1],
            "parse_mode": "HTML",
            "reply_markup": {"inline_keyboard": keyboard} if keyboard else None,
        }
        asked = ids.message_in(letter.answers, self._bot.id, chat)
        if asked and number == 0 and not ids.is_private(chat):
            fields["reply_parameters"] = {"message_id": asked, "allow_sending_without_reply": True}
        if part.file is None:
            method = "sendMessage"
            fields |= {"text": part.html, "link_preview_options": {"is_disabled": True}}
        else:
            method, kind = (
                ("sendPhoto", "photo") if part.is_picture else ("sendDocument", "document")
            )
            fields |= {
                kind: InputFile(part.file.data, part.file.name),
                "caption": part.html or None,
            }
        await self._bot.do_api_request(method, fields)


def _apology(part: Part, error: TelegramError) -> Part:
    """A group may forbid pictures or files, and the words should still arrive."""
    what = "picture" if part.is_picture else "file"
    note = f"<i>Telegram would not take the {what}: {escape(error.message, quote=False)}.</i>"
    return Part(f"{part.html}\n{note}".strip())
