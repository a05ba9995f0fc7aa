"""The log as one person reads it: a page at a time, with a byline over each entry."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from msgspec import json
from msgspec.structs import replace

from oddie import Aside, Block, LogEntry, Map, Span, Styled, View, counted, fold, limits, plain

_DAY = 24 * 60 * 60
_BYLINE_BYTES = 100


class LogReader:
    def __init__(self, view: View[Any]) -> None:
        self._alone = len(view.players) == 1

    def page(
        self, log: Iterable[LogEntry], count: int, skip: int = 0, search: str = ""
    ) -> tuple[list[LogEntry], bool]:
        """Up to `count` entries that fit a page, oldest first, and whether there are older ones."""
        sought = fold(search).split()
        wanted = (
            entry
            for entry in map(_without_recap, log)
            if not sought or self._mentions(entry, sought)
        )
        found: list[LogEntry] = []
        bytes_left = limits.LOG_PAGE_BYTES
        for entry in islice(wanted, skip, None):
            bytes_left -= size_of(entry)
            if len(found) == count or (found and bytes_left < 0):
                return found[::-1], True
            found.append(replace(entry, omitted_dice={}))
        return found[::-1], False

    def retold(self, entries: Sequence[LogEntry]) -> Iterator[Block]:
        for before, entry in zip([entries[0], *entries], entries, strict=False):
            byline: list[Span] = [] if entry is before else ["\n"]
            byline.append(Styled(self._byline(entry, int((entry.at - before.at) / _DAY)), "soft"))
            if entry.undone or entry.cut:
                byline += [" ", Styled("(undone)" if entry.undone else "(cut)", "bad")]
            elif entry.edited:
                byline += [" ", Styled("(edited)", "soft")]
            yield Aside(byline)
            for in_the_open, run in groupby(entry.told, lambda told: told.audience.table):
                if not in_the_open:
                    yield Aside([Styled("In private:", "soft")])
                yield from (_brief(block) for told in run for block in told.blocks)

    def _mentions(self, entry: LogEntry, sought: Sequence[str]) -> bool:
        told = plain(_brief(block) for told in entry.told for block in told.blocks)
        text = fold(f"{self._who(entry)} {entry.command} {told}")
        return all(word in text for word in sought)

    def _who(self, entry: LogEntry) -> str:
        """Someone who plays alone need not be told that it was they who spoke."""
        if self._alone and entry.player:
            return entry.character or ""
        return f"{entry.character} ({entry.speaker})" if entry.character else entry.speaker

    def _byline(self, entry: LogEntry, days: int) -> str:
        later = f"{counted(days, 'day')} later" if days > 0 else ""
        parts = (entry.number, self._who(entry), entry.command, later)
        return "— " + " · ".join(filter(None, parts))


def _without_recap(entry: LogEntry) -> LogEntry:
    """What a session's start tells again may since have been edited or cut."""
    if entry.kind != "session":
        return entry
    return replace(entry, told=[replace(told, blocks=told.blocks[:1]) for told in entry.told[:1]])


def size_of(entry: LogEntry, per_value: int = 0) -> int:
    """About how many bytes it takes to retell an entry, with `per_value` more for each value."""
    blocks = [_brief(block) for told in entry.told for block in told.blocks]
    encoded = json.encode([entry.speaker, entry.character, blocks])
    return _BYLINE_BYTES + len(encoded) + per_value * encoded.count(b",")


def _brief(block: Block) -> Block:
    """Replaces a map with its title, since a chat would get each old map as a picture."""
    return Aside(str(block)) if isinstance(block, Map) else block
