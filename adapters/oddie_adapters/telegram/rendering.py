"""A letter as Telegram's messages: HTML that fits, pictures and documents."""

import re
from collections.abc import Sequence
from html import escape
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

import oddie
from oddie import Aside, Block, File, Grid, Letter, Player, Styled
from oddie_adapters.telegram import ids
from oddie_chat import (
    Line,
    letter_documents,
    letter_lines,
    letter_pictures,
    letter_text,
    split_lines,
    text_of,
)

TEXT_UNITS = 4_096
CAPTION_UNITS = 1_024
ENTITIES = 100
MESSAGES_IN_A_REPLY = 10
"""A reply that needs more comes as its first message and a text file."""

_PINGS = 20
_PHONE_COLUMNS = 36
_TAGS = {"strong": "b", "good": "b", "bad": "b", "soft": "i", "code": "code", "struck": "s"}
_MENTION = re.compile(r"(@\w+)")


class Part(Struct, frozen=True):
    """One message. With a file, `html` is its caption."""

    html: str
    file: File | None = None
    is_picture: bool = False


def render(letter: Letter) -> list[Part]:
    files = [Part("", picture, is_picture=True) for picture in letter_pictures(letter)]
    files += [Part("", document) for document in letter_documents(letter)]
    pings = letter.pings[:_PINGS]
    call = units(_call([player.name for player in pings]))
    message = replace(letter.message, blocks=[*map(_in_columns, letter.message.blocks)])
    lines = map(_without_mentions, letter_lines(replace(letter, message=message)))
    pages = list(
        filter(_has_text, split_lines(lines, TEXT_UNITS - call, units, ENTITIES - len(pings)))
    )
    if len(pages) > MESSAGES_IN_A_REPLY:
        pages = pages[:1]
        whole = letter_text(letter).encode()
        files.append(Part("", File("the-whole-reply.txt", whole)))
    texts = [_html(page) for page in pages] or [""]
    texts[-1] += _call([_mention(player) for player in pings])
    if files and len(pages) <= 1 and sum(map(_page_units, pages)) + call <= CAPTION_UNITS:
        return [Part(texts[0].strip(), files[0].file, files[0].is_picture), *files[1:]]
    return [*(Part(text.strip()) for text in texts if text), *files]


def units(piece: str | Styled) -> int:
    """Length in UTF-16, as Telegram counts it."""
    return len(text_of(piece).encode("utf-16-le")) // 2


def _in_columns(block: Block) -> Block:
    """A table is lined up in a fixed-width font, if a phone can show it so."""
    if not (isinstance(block, Grid) and block.header):
        return block
    rows = [block.header, *block.rows]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    fits = max(map(len, lines)) <= _PHONE_COLUMNS
    return Aside([Styled("\n".join(lines), "code")]) if fits else block


def _without_mentions(line: Line) -> Line:
    """Telegram notifies any @name that it finds in a text, except in code."""
    pieces: Line = []
    for piece in line:
        for number, text in enumerate(_MENTION.split(text_of(piece))):
            if number % 2:
                pieces.append(Styled(text, "code"))
            else:
                pieces.append(text if isinstance(piece, str) else Styled(text, piece.style))
    return pieces


def _has_text(page: list[Line]) -> bool:
    return any(text_of(piece).strip() for line in page for piece in line)


def _page_units(page: list[Line]) -> int:
    return sum(units(piece) for line in page for piece in line) + len(page) - 1


def _html(page: list[Line]) -> str:
    return "\n".join("".join(map(_tagged, line)) for line in page)


def _tagged(piece: str | Styled) -> str:
    text = escape(text_of(piece), quote=False)
    return (
        text if isinstance(piece, str) else f"<{_TAGS[piece.style]}>{text}</{_TAGS[piece.style]}>"
    )


def _call(names: Sequence[str]) -> str:
    return f"\n\nYour move, {oddie.listed(names)}." if names else ""


def _mention(player: Player) -> str:
    name = escape(player.name.replace("@", "＠"), quote=False)
    return f'<a href="tg://user?id={ids.numbers(player.id)[0]}">{name}</a>'
