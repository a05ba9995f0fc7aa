"""Which command a player's file is for."""

from typing import TypeVar

from msgspec.structs import replace

from oddie import Request
from oddie_chat._runtime import ChatRuntime

T = TypeVar("T")


async def line_and_file(
    runtime: ChatRuntime,
    request: Request,
    *,
    document: T | None,
    picture: T | None,
    quoted: T | None,
    answering: str,
) -> tuple[str, T | None]:
    """The command line that a message stands for, and which of its files to fetch, if any.

    `document` and `picture` are the message's own, and `quoted` is that of the one it replies to.
    `answering` is the text of that one, if it is the bot's. Only a document is meant for the bot
    whatever its caption says.
    """
    text = request.text
    named = await runtime.file_command(request) if document or picture or quoted else None
    if picture and named and (document or request.form != "reply"):
        return text, picture
    if not document:
        return text, quoted if named else None
    if request.form == "command" or (named and text.startswith(named)):
        return text, document
    return await runtime.file_command(replace(request, text=answering)) or "import", document
