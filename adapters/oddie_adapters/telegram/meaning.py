"""The command line that a message stands for, when it does not spell one out."""

import re

from oddie import Glance, Place, Request
from oddie_adapters.telegram.updates import Said, Upload
from oddie_chat import SECRET_MARK, ChatRuntime

_FACES = re.compile(r"(rolled\b)?[-+−\d\s,]*", re.IGNORECASE)


def is_reply(said: Said) -> bool:
    """Whether it is plain words in answer to the bot, whose meaning depends on the game."""
    return said.answering is not None and not (said.command or said.upload)


def line_of_reply(said: Said, place: Place, glance: Glance) -> str:
    if glance.asking and _FACES.fullmatch(said.text):
        return said.text
    # What is shown in private may be secret even without the mark, and so may the answer.
    overheard = place.private and list(glance.places) != [place.id]
    secret = overheard or (said.answering or "").startswith(SECRET_MARK)
    return f"{'secret ' * secret}say {said.text}"


async def line_and_upload(
    said: Said, place: Place, runtime: ChatRuntime
) -> tuple[str, Upload | None]:
    """The line, and the message's own file, or the one that it replies to if that has a use."""

    async def file_command(text: str) -> str | None:
        return await runtime.file_command(Request(said.player, place, text))

    if not said.upload:
        wanted = said.quoted_upload and await file_command(said.text)
        return said.text, said.quoted_upload if wanted else None
    # A file goes to the command that its caption names, or else to the one that asked for it.
    named = await file_command(said.text)
    if said.command or (named and said.text.startswith(named)):
        return said.text, said.upload
    return await file_command(said.answering or "") or "import", said.upload
