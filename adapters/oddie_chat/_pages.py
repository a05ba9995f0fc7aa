"""A letter's words as a network's messages, laid out for a phone."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from msgspec.structs import replace

from oddie import Aside, Block, File, Grid, Letter, Styled
from oddie_chat._letters import letter_text
from oddie_chat._splitting import Line, split_lines, text_of

MESSAGES_IN_A_REPLY = 10
"""A reply that needs more comes as its first message and a text file."""

_PHONE_COLUMNS = 36


def in_columns(letter: Letter) -> Letter:
    """The letter with each table lined up in a `code` span, if a phone can show it so."""
    blocks = [*map(_lined_up, letter.message.blocks)]
    return replace(letter, message=replace(letter.message, blocks=blocks))


def letter_pages(
    letter: Letter,
    lines: Iterable[Line],
    limit: int,
    size: Callable[[str | Styled], int],
    most_styled: int = 2**31,
) -> tuple[list[list[Line]], list[File]]:
    """A letter's lines as `split_lines` cuts them, with no page blank, and no flood.

    If they would take over ten messages, it gives only the first, and the whole text as a file.
    """
    pages = list(filter(_has_text, split_lines(lines, limit, size, most_styled)))
    if len(pages) <= MESSAGES_IN_A_REPLY:
        return pages, []
    return pages[:1], [File("the-whole-reply.txt", letter_text(letter).encode())]


def utf16_length(span: str | Styled) -> int:
    """The length of a span's text as JavaScript counts it, and so many networks."""
    return len(text_of(span).encode("utf-16-le")) // 2


def _has_text(page: list[Line]) -> bool:
    return any(text_of(span).strip() for line in page for span in line)


def _lined_up(block: Block) -> Block:
    if not (isinstance(block, Grid) and block.header):
        return block
    rows = [block.header, *block.rows]
    if any(len(row) > _PHONE_COLUMNS or any(len(c) > _PHONE_COLUMNS for c in row) for row in rows):
        return block  # Padding every row to the longest cell would take a great deal of memory.
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    fits = max(map(len, lines)) <= _PHONE_COLUMNS
    return Aside([Styled("\n".join(lines), "code")]) if fits else block
