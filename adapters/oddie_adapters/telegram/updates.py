"""Reads an update as an event. Messages for other bots are dropped here."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta
from typing import Any
from zlib import crc32

from msgspec.structs import replace
from telegram import CallbackQuery, ChatMemberUpdated, Message, Update, User

from oddie import Player, limits
from oddie_adapters.telegram import buttons, ids
from oddie_adapters.telegram.events import (
    BotAdded,
    ButtonPress,
    ChatMessage,
    ChatMoved,
    Event,
    MemberLeft,
    Upload,
)

_log = logging.getLogger(__name__)

UPDATE_TYPES = ["message", "edited_message", "callback_query", "my_chat_member"]
Take = Callable[[Iterable[Event]], Awaitable[list[asyncio.Task[bool]]]]
"""Puts events in the inbox, and gives their tasks."""
_ABSENT = ("left", "kicked")
_COMMAND = re.compile(r"/([^\s@]+)(?:@(\w+))?(.*)", re.DOTALL)


def parse_update(data: Any, me: User) -> Event | None:
    try:
        update = Update.de_json(data)
        if update.callback_query:
            return _button_press(update.callback_query, me)
        if update.my_chat_member:
            return _bot_added(update.my_chat_member, update.update_id)
        if update.message:
            return _service_message(update.message, me) or _chat_message(update.message, me)
        if edit := update.edited_message:
            age = (edit.edit_date or edit.date) - edit.date
            return (
                _chat_message(edit, me, edited=True)
                if age < timedelta(hours=limits.EDIT_HOURS)
                else None
            )
    except Exception as error:  # One odd update must not stop all that come after it.
        _log.warning("An update could not be read, and was skipped: %r", error)
    return None


def _clean(text: str | None) -> str:
    """JSON can carry half of a surrogate pair, which nothing else can."""
    return (text or "").encode(errors="replace").decode()


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):x}"


def _player(user: User | None) -> Player:
    return ids.player(user.id, _clean(user.first_name)) if user else ids.player(0, "someone")


def _topic(message: object) -> int | None:
    if isinstance(message, Message) and message.is_topic_message:
        return message.message_thread_id
    return None


def _base_fields(message: Message, me: User) -> dict[str, Any]:
    return {
        "chat": message.chat.id,
        "topic": _topic(message),
        "player": _player(message.from_user),
        "delivery": ids.delivery(me.id, message.chat.id, message.message_id),
        "at": (message.edit_date or message.date).timestamp(),
    }


def _button_press(query: CallbackQuery, me: User) -> ButtonPress:
    message, data, user = query.message, _clean(query.data), query.from_user
    chat, message_id = (message.chat.id, message.message_id) if message else (user.id, 0)
    return ButtonPress(
        chat=chat,
        topic=_topic(message),
        player=_player(user),
        delivery=f"press:{ids.delivery(me.id, chat, message_id)}:{user.id}:{_checksum(data)}",
        at=time.time(),
        query=query.id,
        # A message too old for Telegram to show does not say which topic it is in.
        step=buttons.read(data, message.reply_markup) if isinstance(message, Message) else None,
    )


def _bot_added(change: ChatMemberUpdated, update: int) -> BotAdded | None:
    was, now = change.old_chat_member.status, change.new_chat_member.status
    if was not in _ABSENT or now in _ABSENT or change.chat.type == "channel":
        return None
    return BotAdded(
        chat=change.chat.id,
        player=_player(change.from_user),
        delivery=f"joined:{change.chat.id}:{update}",
        at=change.date.timestamp(),
        told_by="status",
        supergroup=change.chat.type == "supergroup",
    )


def _service_message(message: Message, me: User) -> BotAdded | ChatMoved | MemberLeft | None:
    if message.migrate_to_chat_id:
        moved = ChatMoved(**_base_fields(message, me), old=message.chat.id)
        return replace(moved, chat=message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return ChatMoved(**_base_fields(message, me), old=message.migrate_from_chat_id)
    if message.group_chat_created or me in message.new_chat_members:
        return BotAdded(**_base_fields(message, me), told_by="message")
    if (gone := message.left_chat_member) and not gone.is_bot:
        return replace(MemberLeft(**_base_fields(message, me)), player=_player(gone))
    return None


def _chat_message(message: Message, me: User, *, edited: bool = False) -> ChatMessage | None:
    sender, anonymous = message.from_user, message.sender_chat is not None
    if sender is None or (sender.is_bot and not anonymous) or message.is_automatic_forward:
        return None
    # What is forwarded was said somewhere else, though its file may be meant for the bot.
    text = "" if message.forward_origin else _clean(message.text or message.caption).strip()
    command = _command(text, me)
    if command is None and _COMMAND.match(text):
        return None
    quoted = message.reply_to_message
    if quoted and quoted.forum_topic_created:
        quoted = None  # All that is said in a topic counts as a reply to its start.
    answering = _clean(quoted.text or quoted.caption) if quoted and quoted.from_user == me else None
    fields = _base_fields(message, me)
    if edited:  # Its time is in its id, since a message may go back to words that it had before.
        first = fields["delivery"]
        fields |= {"corrects": first, "delivery": f"{first}:{_checksum(text)}:{fields['at']:.0f}"}
    if command is None and answering is None and not ids.is_private(message.chat.id):
        is_talk = text and not anonymous
        return ChatMessage(**fields, text=text, overheard=True) if is_talk else None
    if not (text or message.document):
        return None
    return ChatMessage(
        **fields,
        text=text if command is None else command,
        command=command is not None,
        answering=answering,
        upload=_upload(message),
        # To answer the bot's map or handout is not to attach it.
        quoted_upload=_upload(quoted) or (_picture(quoted) if answering is None else None),
        picture=_picture(message),
        anonymous=anonymous,
        username=sender.username,
        named=_named(message, quoted),
        answering_id=quoted.message_id if quoted and answering is not None else None,
    )


def _command(text: str, me: User) -> str | None:
    """The line in `/roll d6`, `/roll@bot d6` or `@bot roll d6`."""
    bot = (me.username or "").lower()
    if found := _COMMAND.fullmatch(text):
        return found[1] + found[3] if (found[2] or bot).lower() == bot else None
    found = re.fullmatch(rf"@{bot}\b[\s,:]*(.*)", text, re.DOTALL | re.IGNORECASE)
    return found[1] if found else None


def _upload(message: Message | None) -> Upload | None:
    if not (message and (file := message.document)):
        return None
    return Upload(file.file_id, _clean(file.file_name) or "file", file.file_size or 0)


def _picture(message: Message | None) -> Upload | None:
    if message and message.photo:
        largest = max(message.photo, key=lambda each: each.width * each.height)
        return Upload(largest.file_id, "photo.jpg", largest.file_size or 0)
    kind = message.document.mime_type if message and message.document else None
    return _upload(message) if kind and kind.startswith("image/") else None


def _named(message: Message, quoted: Message | None) -> dict[str, Player]:
    users = [entity.user for entity in message.entities]
    users += [quoted.from_user] if quoted and not quoted.sender_chat else []
    return {
        _clean(name).casefold(): _player(user)
        for user in users
        if user and not user.is_bot
        for name in (user.first_name, user.full_name, user.username)
        if name
    }
