"""Next steps as inline buttons. A press is only ever a command line from whoever pressed."""

from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct
from telegram import InlineKeyboardMarkup

from oddie import Moment

OPEN_PRIVATE_CHAT = "/start"
"""Among a notice's next steps, this stands for the link to the bot's private chat."""
LINK_PAYLOAD = "secrets"

_DATA_BYTES = 64
_ROW_LETTERS = 30
"""About what fits across a phone."""
_ROW_BUTTONS = 3
_IN_THE_LABEL = "#"

Button = dict[str, str]
Rows = list[list[Button]]


class Step(Struct, frozen=True):
    line: str
    moment: Moment | None


def keyboard(lines: Iterable[str], moment: Moment | None, bot: str) -> Rows:
    rows: Rows = []
    for line in lines:
        button = _link(bot) if line == OPEN_PRIVATE_CHAT else _button(line, moment)
        row = [*rows[-1], button] if rows else []
        # A row's buttons are all as wide as each other.
        if row and len(row) <= min(_ROW_BUTTONS, _ROW_LETTERS // max(len(b["text"]) for b in row)):
            rows[-1] = row
        else:
            rows.append([button])
    return rows


def read(data: str, shown: InlineKeyboardMarkup | None) -> Step | None:
    """What a press asks for. A client can send any data, so this trusts none of it."""
    try:
        game, revision, line = data.split(":", 2)
        moment = Moment(game, int(revision)) if revision else None
    except ValueError:
        return None
    if line.startswith(_IN_THE_LABEL):
        rows = shown.inline_keyboard if shown else ()
        line = next((b.text for row in rows for b in row if b.callback_data == data), "")
    return Step(line, moment) if line else None


def _button(line: str, moment: Moment | None) -> Button:
    start = f"{moment.game}:{moment.revision}:" if moment else "::"
    data = start + line
    if len(data.encode()) > _DATA_BYTES:
        data = f"{start}{_IN_THE_LABEL}{crc32(line.encode()):x}"
    return {"text": line, "callback_data": data}


def _link(bot: str) -> Button:
    url = f"https://t.me/{bot}?start={LINK_PAYLOAD}"
    return {"text": "Open a private chat with me", "url": url}
