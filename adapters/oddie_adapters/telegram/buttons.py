"""Next steps as inline buttons. A press is only ever a command line from whoever pressed."""

from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from oddie import Moment

OPEN_PRIVATE_CHAT = "/start"
"""Among a notice's next steps, this stands for the link to the bot's private chat."""
LINK_PAYLOAD = "secrets"

_DATA_BYTES = 64
_ROW_CHARACTERS = 30
"""About what fits across a phone."""
_ROW_BUTTONS = 3
_TOO_LONG = "#"
"""Marks data whose command line did not fit, and is to be read from the button's text."""


class Step(Struct, frozen=True):
    line: str
    moment: Moment | None


def keyboard(lines: Iterable[str], moment: Moment | None, bot: str) -> InlineKeyboardMarkup | None:
    rows: list[list[InlineKeyboardButton]] = []
    for line in lines:
        button = _link(bot) if line == OPEN_PRIVATE_CHAT else _button(line, moment)
        if rows and _fits([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    return InlineKeyboardMarkup(rows) if rows else None


def read(data: str, shown: InlineKeyboardMarkup | None) -> Step | None:
    """What a press asks for. A client can send any data, so this trusts none of it."""
    try:
        game, revision, line = data.split(":", 2)
        moment = Moment(game, int(revision)) if revision else None
    except ValueError:
        return None
    if line.startswith(_TOO_LONG):
        rows = shown.inline_keyboard if shown else ()
        line = next((b.text for row in rows for b in row if b.callback_data == data), "")
    return Step(line, moment) if line else None


def _fits(row: list[InlineKeyboardButton]) -> bool:
    """A row's buttons are all as wide as its widest."""
    widest = max(len(button.text) for button in row)
    return len(row) <= _ROW_BUTTONS and len(row) * widest <= _ROW_CHARACTERS


def _button(line: str, moment: Moment | None) -> InlineKeyboardButton:
    start = f"{moment.game}:{moment.revision}:" if moment else "::"
    data = start + line
    if len(data.encode()) > _DATA_BYTES:
        data = f"{start}{_TOO_LONG}{crc32(line.encode()):x}"
    return InlineKeyboardButton(line, callback_data=data)


def _link(bot: str) -> InlineKeyboardButton:
    url = f"https://t.me/{bot}?start={LINK_PAYLOAD}"
    return InlineKeyboardButton("Open a private chat with me", url=url)
