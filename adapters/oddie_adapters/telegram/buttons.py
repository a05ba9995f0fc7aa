"""Next steps as inline buttons."""

from collections.abc import Mapping
from zlib import crc32

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from oddie import Moment
from oddie_chat import ButtonStep

OPEN_PRIVATE_CHAT = "/start"
"""Among a notice's next steps, this stands for the link to the bot's private chat."""
LINK_PAYLOAD = "secrets"

_DATA_BYTES = 64
_ROW_CHARACTERS = 30
"""About what fits across a phone."""
_ROW_BUTTONS = 3
_TOO_LONG = "#"
"""Marks data whose command line did not fit, and is to be read from the button's text."""


def keyboard(
    labels: Mapping[str, str], moment: Moment | None, bot: str
) -> InlineKeyboardMarkup | None:
    """`labels` has each command line, with what its button says."""
    rows: list[list[InlineKeyboardButton]] = []
    for line, label in labels.items():
        button = _link(bot) if line == OPEN_PRIVATE_CHAT else _button(line, label, moment)
        if rows and _fits([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    return InlineKeyboardMarkup(rows) if rows else None


def read(data: str, shown: InlineKeyboardMarkup | None) -> ButtonStep | None:
    """What a press asks for. A client can send any data, so this trusts none of it."""
    step = ButtonStep.read(data)
    if step is None or not step.line.startswith(_TOO_LONG):
        return step
    rows = shown.inline_keyboard if shown else ()
    label = next((b.text for row in rows for b in row if b.callback_data == data), "")
    starts = (label[:end] for end in range(len(label), 0, -1))  # A note may follow the line.
    return ButtonStep(next((x for x in starts if _stand_in(x) == step.line), ""), step.moment)


def _fits(row: list[InlineKeyboardButton]) -> bool:
    """A row's buttons are all as wide as its widest."""
    widest = max(len(button.text) for button in row)
    return len(row) <= _ROW_BUTTONS and len(row) * widest <= _ROW_CHARACTERS


def _button(line: str, label: str, moment: Moment | None) -> InlineKeyboardButton:
    data = ButtonStep(line, moment).data
    if len(data.encode()) > _DATA_BYTES:
        data = ButtonStep(_stand_in(line), moment).data
    return InlineKeyboardButton(label, callback_data=data)


def _stand_in(line: str) -> str:
    return f"{_TOO_LONG}{crc32(line.encode(errors='replace')):x}"


def _link(bot: str) -> InlineKeyboardButton:
    url = f"https://t.me/{bot}?start={LINK_PAYLOAD}"
    return InlineKeyboardButton("Open a private chat with me", url=url)
