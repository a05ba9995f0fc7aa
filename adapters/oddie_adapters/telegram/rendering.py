"""A letter as Telegram's messages: HTML that fits, pictures and documents."""

import re
from collections.abc import Sequence
from html import escape
from io import BytesIO

from msgspec import Struct

from oddie import File, Letter, Player, Styled
from oddie_adapters.telegram import ids
from oddie_chat import (
    Line,
    in_columns,
    letter_documents,
    letter_lines,
    letter_pages,
    letter_pictures,
    ping_text,
    text_of,
    utf16_length,
)

TEXT_UNITS = 4_096
CAPTION_UNITS = 1_024
ENTITIES = 100

_POP_UP_UNITS = 200
_PHOTO_SIDES = 10_000
_PHOTO_RATIO = 20
_MOST_PINGS = 20
_TAGS = {"strong": "b", "good": "b", "bad": "b", "soft": "i", "code": "code", "struck": "s"}
_BARE_COMMAND = re.compile(r"/[a-z][a-z0-9_]*")
_MENTION = re.compile(r"(@\w+)")


class Part(Struct, frozen=True):
    """One message. With a file, `html` is its caption."""

    html: str
    file: File | None = None
    is_picture: bool = False


def render(letter: Letter) -> list[Part]:
    files = [Part("", picture, _can_be_a_photo(picture)) for picture in letter_pictures(letter)]
    files += [Part("", document) for document in letter_documents(letter)]
    pings = letter.pings[:_MOST_PINGS]
    ping_units = utf16_length(_ping_line([player.name for player in pings]))
    lines = map(_without_mentions, letter_lines(in_columns(letter), "/"))
    pages, overflow = letter_pages(
        letter, lines, TEXT_UNITS - ping_units, utf16_length, ENTITIES - len(pings)
    )
    files += [Part("", document) for document in overflow]
    texts = [_html(page) for page in pages] or [""]
    texts[-1] += _ping_line([_mention(player) for player in pings])
    if files and len(pages) <= 1 and sum(map(_page_units, pages)) + ping_units <= CAPTION_UNITS:
        return [Part(texts[0].strip(), files[0].file, files[0].is_picture), *files[1:]]
    return [*(Part(text.strip()) for text in texts if text), *files]


def _can_be_a_photo(picture: File) -> bool:
    """Telegram refuses a photo that is very long or large, but takes it as a document."""
    if not picture.picture:
        return True  # A map is drawn to fit.
    from PIL import Image

    try:
        with Image.open(BytesIO(picture.data), formats=["PNG", "JPEG", "WEBP", "GIF"]) as header:
            short, long = sorted(header.size)
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return short + long <= _PHOTO_SIDES and long <= _PHOTO_RATIO * short


def pop_up_text(text: str) -> str:
    """The text, cut to fit the pop-up that answers a button."""
    if utf16_length(text) <= _POP_UP_UNITS:
        return text
    return text.encode("utf-16-le")[: 2 * (_POP_UP_UNITS - 1)].decode("utf-16-le", "ignore") + "…"


def _without_mentions(line: Line) -> Line:
    """Telegram notifies any @name that it finds in a text, except in code."""
    spans: Line = []
    for span in line:
        for index, text in enumerate(_MENTION.split(text_of(span))):
            if index % 2:
                spans.append(Styled(text, "code"))
            else:
                spans.append(text if isinstance(span, str) else Styled(text, span.style))
    return spans


def _page_units(page: list[Line]) -> int:
    return sum(utf16_length(span) for line in page for span in line) + len(page) - 1


def _html(page: list[Line]) -> str:
    return "\n".join("".join(map(_tagged, line)) for line in page)


def _tagged(span: str | Styled) -> str:
    text = escape(text_of(span), quote=False)
    if isinstance(span, Styled) and span.style == "code" and _BARE_COMMAND.fullmatch(text):
        return text  # Telegram makes it a link that sends it. In code, a tap only copies.
    return text if isinstance(span, str) else f"<{_TAGS[span.style]}>{text}</{_TAGS[span.style]}>"


def _ping_line(names: Sequence[str]) -> str:
    return f"\n\n{ping_text(names)}" if names else ""


def _mention(player: Player) -> str:
    name = escape(player.name.replace("@", "＠"), quote=False)
    return f'<a href="tg://user?id={ids.chat_of(player.id)}">{name}</a>'
