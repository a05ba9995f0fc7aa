"""A letter as Discord's messages: Markdown that fits, with its files and its steps."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import Any

import discord
from msgspec import Struct
from msgspec.structs import replace

from oddie import File, Letter, Message, Styled, clipped, limits
from oddie_adapters.discord import components, ids, markdown
from oddie_adapters.discord.components import Offer
from oddie_chat import (
    Line,
    in_columns,
    letter_documents,
    letter_lines,
    letter_pages,
    letter_pictures,
    ping_text,
    text_of,
)

TEXT_CHARACTERS = 2_000
FILE_MEGABYTES = 10

_FILES_IN_A_MESSAGE = 10
_BYLINE_CHARACTERS = 70
_MOST_PINGS = 20
_MOST_LONG_PREFIXES = 6
_NOTE_CHARACTERS = 300
"""Kept free in each message, for a sentence on what could not be sent."""
_NO_SLASH = "Put {prefix} before any command that has no slash of its own."
_TOO_LARGE = f"That file is over Discord's limit of {FILE_MEGABYTES} MB, so I cannot send it."


class Part(Struct, frozen=True):
    """One message."""

    text: str
    byline: str = ""
    """Who sent what. It is left out where Discord says that itself."""
    files: Sequence[File] = ()
    offers: Sequence[Offer] = ()
    pings: Sequence[int] = ()
    is_last: bool = False

    @property
    def content(self) -> str:
        return f"{self.byline}\n{self.text}".strip()

    @property
    def file_bytes(self) -> int:
        return sum(len(each.data) for each in self.files)

    def noting(self, sentence: str) -> "Part":
        return replace(self, text=f"{self.text}\n-# {markdown.escaped(sentence)}".strip())

    def fields(self) -> dict[str, Any]:
        """The arguments that all of the library's ways of sending take."""
        users = [discord.Object(each) for each in self.pings]
        mentions = discord.AllowedMentions(
            everyone=False, users=users or False, roles=False, replied_user=False
        )
        fields: dict[str, Any] = {"content": self.content, "allowed_mentions": mentions}
        if self.files:
            fields["files"] = [discord.File(BytesIO(x.data), x.name) for x in self.files]
        if self.offers:
            fields["view"] = components.view(self.offers)
        return fields


def render(
    letter: Letter, prefix: Callable[[str], str], offers: Sequence[Offer] = ()
) -> list[Part]:
    pings = [ids.number_of(each.id) for each in letter.pings[:_MOST_PINGS]]
    ping_line = f"\n\n{ping_text(f'<@{user}>' for user in pings)}" if pings else ""
    byline = _byline(letter)
    room = TEXT_CHARACTERS - _NOTE_CHARACTERS - len(ping_line) - 2 * len(byline)
    lines = _lines(in_columns(replace(letter, pressed=None)), prefix)
    pages, overflow = letter_pages(letter, lines, room, markdown.size)
    files = [*letter_pictures(letter), *letter_documents(letter), *overflow]
    sendable = [each for each in files if len(each.data) <= FILE_MEGABYTES * limits.MEGABYTE]
    parts = [Part(markdown.markup(page)) for page in pages] or [Part("")]
    first_files, *more_files = _in_messages(sendable)
    parts[-1] = replace(parts[-1], text=parts[-1].text + ping_line, files=first_files, pings=pings)
    if len(sendable) < len(files):
        parts[-1] = parts[-1].noting(_TOO_LARGE)
    parts += [Part("", files=each) for each in more_files]
    parts[0] = replace(parts[0], byline=byline)
    parts[-1] = replace(parts[-1], offers=offers, is_last=True)
    return [each for each in parts if each.content or each.files or each.offers]


def _lines(letter: Letter, prefix: Callable[[str], str]) -> Iterator[Line]:
    """A list of commands, such as help, says only once what goes before most of them."""
    long = [each for each in map(prefix, letter.commands) if each != "/"]
    if len(long) <= _MOST_LONG_PREFIXES:
        yield from letter_lines(letter, prefix)
    else:
        yield from letter_lines(letter, lambda line: "/" if prefix(line) == "/" else "")
        yield [Styled(_NO_SLASH.format(prefix=long[0].strip()), "soft")]


def _byline(letter: Letter) -> str:
    if not letter.pressed:
        return ""
    alone = Letter("", None, Message(None, ()), pressed=clipped(letter.pressed, _BYLINE_CHARACTERS))
    words = "".join(text_of(span) for line in letter_lines(alone) for span in line)
    return f"-# {markdown.escaped(words)}"


def _in_messages(files: Sequence[File]) -> Iterator[list[File]]:
    batch: list[File] = []
    for file in files:
        size = sum(len(each.data) for each in (*batch, file))
        if len(batch) == _FILES_IN_A_MESSAGE or size > FILE_MEGABYTES * limits.MEGABYTE:
            yield batch
            batch = []
        batch.append(file)
    yield batch
