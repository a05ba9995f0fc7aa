"""Reads a message or an interaction as an event, or as a request for a form."""

import re
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, Literal
from zlib import crc32

import discord
from discord import InteractionType, ui

from oddie import Place, Player, limits, printable
from oddie_adapters.discord import components, ids
from oddie_adapters.discord.components import COLLECT, FORM, REPLY
from oddie_adapters.discord.events import ChatMessage, Invocation, Mentioned, Upload
from oddie_adapters.discord.members import ServerChannel, rights_in
from oddie_adapters.discord.slash_commands import ANY_LINE, Json, SlashCommands

_PREFIXED = re.compile(r"!(?=[\w(])")
_ITALIC = re.compile(r"_([^_]++)_")
"""What Discord's own /me sends."""
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
_CONTINUED = "\\"
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


# Interactions


def who_and_where(interaction: discord.Interaction) -> tuple[Player, Place]:
    user = interaction.user
    place = ids.place(interaction.guild_id, interaction.channel_id or 0, user.id)
    return ids.player(user.id, user.display_name), place


def chats_of(interaction: discord.Interaction) -> tuple[int, ...]:
    return _chats(interaction.guild_id, interaction.channel, interaction.user.id)


def name_and_words(interaction: discord.Interaction) -> tuple[str, str]:
    data = _data(interaction)
    words = (str(each.get("value", "")) for each in data.get("options", ()) if each["type"] == 3)
    return data["name"], printable(" ".join(words)).lstrip()


def names_its_command(interaction: discord.Interaction) -> bool:
    """Whether Discord's own heading over the answer says enough of what was sent."""
    return "name" in _data(interaction) and _data(interaction)["name"] != ANY_LINE


def form_for(interaction: discord.Interaction, commands: SlashCommands) -> ui.Modal | None:
    """The form that it asks for, if it does."""
    id = _data(interaction).get("custom_id", "")
    if interaction.type is InteractionType.application_command and not _upload(interaction):
        line = _line(interaction)
        if command := commands.wanting_prose(line):
            return components.form(FORM + command.name, command.name.capitalize(), command.summary)
        if line.endswith(_CONTINUED) and len(line) < components.FORM_CHARACTERS:
            text = line.removesuffix(_CONTINUED)
            return components.form(FORM, "A long command", "The command and its words", text=text)
    elif interaction.type is InteractionType.component and interaction.message:
        if id.startswith(FORM):
            return components.form(id, "Your dice", "The faces, such as 14 3", one_line=True)
        if id.startswith(REPLY):
            return components.form(f"{REPLY}{interaction.message.id}", "Reply", "Whisper back")
    return None


def invocation(interaction: discord.Interaction) -> Invocation:
    data, user = _data(interaction), interaction.user.id
    player, place = who_and_where(interaction)
    kind: Literal["command", "press", "reply", "collect"] = "command"
    id, answering = data.get("custom_id", ""), None
    what: int | str = interaction.id
    if interaction.type is InteractionType.application_command:
        text = _line(interaction)
    elif interaction.type is InteractionType.modal_submit:
        text = "\n".join(_entered(data["components"]))
        if id.startswith(REPLY):  # It goes to its own message's game, as in direct messages.
            kind, answering, place = "reply", int(id.removeprefix(REPLY)), ids.place(None, 0, user)
        else:
            text = f"{id.removeprefix(FORM.strip())} {text}".strip()
    elif id == COLLECT:
        kind, text = "collect", ""
    else:  # Each player's press of one button is one delivery, however often they press it.
        kind, text = "press", next(iter(data.get("values") or ()), id)
        what = f"{interaction.message.id if interaction.message else 0}:{_checksum(text)}"
    return Invocation(
        player=player,
        place=place,
        channel=interaction.channel_id or 0,
        chats=chats_of(interaction),
        delivery=ids.interaction_delivery(user, what),
        at=time.time(),
        text=_cleaned(text),
        admin=place.private or _runs_the_place(interaction.permissions),
        mentioned=dict(_resolved_users(data.get("resolved", {}))),
        id=interaction.id,
        token=interaction.token,
        kind=kind,
        upload=_upload(interaction),
        answering_id=answering,
    )


def _data(interaction: discord.Interaction) -> Json:
    return dict(interaction.data or {})


def _line(interaction: discord.Interaction) -> str:
    name, words = name_and_words(interaction)
    return (words if name == ANY_LINE else f"{name} {words}").strip()


def _entered(rows: Any) -> Iterator[str]:
    for row in rows:
        boxes = row.get("components") or [row.get("component", {})]
        yield from (box["value"] for box in boxes if box.get("value"))


def _upload(interaction: discord.Interaction) -> Upload | None:
    files = _data(interaction).get("resolved", {}).get("attachments", {}).values()
    return next((Upload(x["url"], printable(x["filename"]), x["size"]) for x in files), None)


def _resolved_users(resolved: Json) -> Iterator[tuple[int, Mentioned]]:
    for id, user in resolved.get("users", {}).items():
        name = resolved.get("members", {}).get(id, {}).get("nick") or user.get("global_name")
        if not user.get("bot"):
            yield int(id), Mentioned(printable(name or user["username"]), user["username"])


# Messages


def chat_message(message: discord.Message, server: int | None, me: int) -> ChatMessage | None:
    """Without the Message Content intent, most messages have no text, and so give None."""
    author, edited = message.author, message.edited_at
    if author.bot or message.webhook_id or message.type not in _SPOKEN:
        return None
    if edited and edited - message.created_at > timedelta(hours=limits.EDIT_HOURS):
        return None
    quoted = message.reference.resolved if message.reference else None
    quoted = quoted if isinstance(quoted, discord.Message) else None
    answered = quoted if quoted and quoted.author.id == me else None
    text, form = _words(_cleaned(message.content), me, answered is not None, server is None)
    document, picture = _attached(message) if form != "overheard" else (None, None)
    if not (text or document or form == "command"):
        return None
    emote = _ITALIC.fullmatch(text) if form in ("reply", "overheard") else None
    first = ids.message_delivery(message.id)
    quoted_document, quoted_picture = _attached(quoted)
    channel = message.channel
    is_admin = (
        isinstance(channel, ServerChannel)
        and isinstance(author, discord.Member)
        and _runs_the_place(rights_in(channel, author))
    )
    return ChatMessage(
        player=ids.player(author.id, author.display_name),
        place=ids.place(server, channel.id, author.id),
        channel=channel.id,
        chats=_chats(server, channel, author.id),
        # An edit's time is in its id, since a message may go back to words that it had before.
        delivery=f"{first}:{_checksum(text)}:{edited.timestamp():.0f}" if edited else first,
        at=(edited or message.created_at).timestamp(),
        text=emote[1] if emote else text,
        admin=server is None or is_admin,
        mentioned={
            each.id: Mentioned(printable(each.display_name), each.name)
            for each in message.mentions
            if not each.bot
        },
        id=message.id,
        form=form,
        emote=emote is not None,
        answering=printable(answered.content) if answered else "",
        answering_id=answered.id if answered else None,
        document=document,
        picture=picture,
        # To answer the bot's map or handout is not to attach it.
        quoted_upload=quoted_document or (None if answered else quoted_picture),
        corrects=first if edited else None,
    )


def _words(
    text: str, me: int, is_reply: bool, is_direct: bool
) -> tuple[str, Literal["command", "plain", "reply", "overheard"]]:
    for mention in (f"<@{me}>", f"<@!{me}>"):
        if text.startswith(mention):
            return text.removeprefix(mention).lstrip(" ,:\n").removeprefix("!"), "command"
    if _PREFIXED.match(text):
        return text[1:], "command"
    if is_direct and text.startswith("/") and not text.startswith("//"):
        return text[1:].removeprefix(f"{ANY_LINE} "), "command"
    return text, "reply" if is_reply else "plain" if is_direct else "overheard"


def _attached(message: discord.Message | None) -> tuple[Upload | None, Upload | None]:
    """Its first file, as a document or else as a picture."""
    if not (message and message.attachments):
        return None, None
    file = message.attachments[0]
    upload = Upload(file.url, printable(file.filename), file.size)
    return (None, upload) if (file.content_type or "").startswith("image/") else (upload, None)


# Both


def _chats(server: int | None, channel: object, user: int) -> tuple[int, ...]:
    if server is None:
        return (user,)
    found = (getattr(channel, "id", None), getattr(channel, "parent_id", None), server)
    return tuple(filter(None, found))


def _runs_the_place(rights: discord.Permissions) -> bool:
    return rights.administrator or rights.manage_guild or rights.manage_channels


def _cleaned(text: str) -> str:
    """A server's own emoji is kept as its name."""
    return _EMOJI.sub(r"\1", printable(text)).strip()


def _checksum(text: str) -> str:
    return f"{crc32(printable(text).encode()):x}"
