"""The command line that a message stands for, when it does not spell one out."""

import re

from oddie_adapters.chat.contents import SECRET_MARK
from oddie_adapters.telegram.updates import Said, Upload

_FILE_COMMAND = re.compile(r"\b(import|load)\b", re.IGNORECASE)
_FACES = re.compile(r"(rolled\b)?[-+−\d\s,]*", re.IGNORECASE)


def could_be_faces(said: Said) -> bool:
    return said.answering is not None and not said.command and bool(_FACES.fullmatch(said.text))


def line_of(said: Said) -> str:
    if said.command:
        return said.text
    if said.upload:
        # A file goes to the command that its caption names, or else to the one that asked for it.
        if _FILE_COMMAND.match(said.text):
            return said.text
        asked = _FILE_COMMAND.search(said.answering or "")
        return asked[0] if asked else "import"
    if said.answering is None:
        return said.text
    # An answer to a secret must not be read out to the table.
    return f"{'secret ' * said.answering.startswith(SECRET_MARK)}say {said.text}"


def upload_for(said: Said, line: str) -> Upload | None:
    """A message's own file, or the one that it replies to if the command has a use for that."""
    return said.upload or (said.quoted_upload if _FILE_COMMAND.search(line) else None)
