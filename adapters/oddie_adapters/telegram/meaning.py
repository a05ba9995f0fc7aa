"""The command line that a message stands for, when it does not spell one out."""

import re

from oddie import Glance, Place
from oddie_adapters.telegram.updates import Said, Upload
from oddie_chat.contents import SECRET_MARK
from oddie_chat.uploads import FILE_COMMAND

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


def line_of(said: Said) -> str:
    if said.command:
        return said.text
    if said.upload:
        # A file goes to the command that its caption names, or else to the one that asked for it.
        if FILE_COMMAND.match(said.text):
            return said.text
        asked = FILE_COMMAND.search(said.answering or "")
        return asked[0] if asked else "import"
    return said.text


def upload_for(said: Said, line: str) -> Upload | None:
    """A message's own file, or the one that it replies to if the command has a use for that."""
    return said.upload or (said.quoted_upload if FILE_COMMAND.search(line) else None)
