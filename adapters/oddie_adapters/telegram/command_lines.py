"""The command line that a message stands for, when it does not spell one out."""

import re

from oddie import Glance, Place, Request
from oddie_adapters.telegram.events import ChatMessage, Upload
from oddie_chat import SECRET_MARK, ChatRuntime

_FACES = re.compile(r"(rolled\b)?[-+−\d\s,]*", re.IGNORECASE)


def is_plain_reply(message: ChatMessage) -> bool:
    """Whether it is plain words in answer to the bot, whose meaning depends on the game."""
    return message.answering is not None and not (message.command or message.upload)


def line_of_reply(message: ChatMessage, place: Place, glance: Glance) -> str:
    if glance.asking and _FACES.fullmatch(message.text):
        return message.text
    # What is shown in private may be secret even without the mark, and so may the answer.
    in_a_shared_game = place.private and list(glance.places) != [place.id]
    if in_a_shared_game or (message.answering or "").startswith(SECRET_MARK):
        return f"secret say {message.text}"
    return f"say {message.text}"


async def line_and_upload(
    message: ChatMessage, place: Place, runtime: ChatRuntime
) -> tuple[str, Upload | None]:
    """The line, with the message's own file, or the one that it replies to if that has a use."""

    async def file_command(text: str) -> str | None:
        return await runtime.file_command(Request(message.player, place, text))

    if not message.upload:
        wanted = message.quoted_upload and await file_command(message.text)
        return message.text, message.quoted_upload if wanted else None
    # A file goes to the command that its caption names, or else to the one that asked for it.
    named = await file_command(message.text)
    if message.command or (named and message.text.startswith(named)):
        return message.text, message.upload
    return await file_command(message.answering or "") or "import", message.upload
