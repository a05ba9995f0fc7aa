"""The log as one person reads it: a page at a time, with a byline over each entry."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from oddie._engine.turn import CoreTurn
from oddie._language.matching import fold
from oddie._messages.blocks import Aside, Block, Span, Styled
from oddie._messages.maps import Map
from oddie._messages.plain import plain
from oddie._messages.wording import counted
from oddie._saves.log import Entry, undone

_DAY = 24 * 60 * 60


class Reading:
    """Walks back from the newest entry, and no further than the page needs."""

    def __init__(self, turn: CoreTurn, *, search: str = "", since: int = 0) -> None:
        self._sitting = turn.sitting
        self._viewer = turn.viewer
        self._sought = fold(search).split()
        self._since = since
        self._walked: list[Entry] = []

    def page(self, count: int, skip: int = 0) -> tuple[list[Entry], bool]:
        """Up to `count` entries, oldest first, and whether there are older ones."""
        found = list(islice(self._newest_first(), skip, skip + count + 1))
        return found[:count][::-1], len(found) > count

    def retold(self, entries: Sequence[Entry]) -> Iterator[Block]:
        taken_back = undone(reversed(self._walked))
        for before, entry in zip([entries[0], *entries], entries, strict=False):
            gap: list[Span] = [] if entry is before else ["\n"]
            mark: list[Span] = [" ", Styled("(undone)", "bad")]
            byline = Styled(self._byline(entry, int((entry.at - before.at) / _DAY)), "soft")
            yield Aside([*gap, byline, *mark * (entry.number in taken_back)])
            for in_the_open, run in groupby(entry.told, lambda told: told.audience.table):
                if not in_the_open:
                    yield Aside([Styled("In private:", "soft")])
                yield from (_brief(block) for told in run for block in told.blocks)

    def _newest_first(self) -> Iterator[Entry]:
        for entry in self._sitting.archive.entries(self._sitting.game, back=True):
            if entry.number <= self._since:
                return
            self._walked.append(entry)
            seen = entry.seen_by(self._viewer)
            if seen and self._is_sought(seen):
                yield seen

    def _is_sought(self, entry: Entry) -> bool:
        if not self._sought:
            return True
        told = plain(_brief(block) for told in entry.told for block in told.blocks)
        text = fold(f"{self._who(entry)} {entry.command} {told}")
        return all(word in text for word in self._sought)

    def _who(self, entry: Entry) -> str:
        """Someone who plays alone need not be told that it was they who spoke."""
        if len(self._sitting.game.members) == 1 and entry.player:
            return entry.character or ""
        return f"{entry.character} ({entry.speaker})" if entry.character else entry.speaker

    def _byline(self, entry: Entry, days: int) -> str:
        later = f"{counted(days, 'day')} later" if days > 0 else ""
        return "— " + " · ".join(filter(None, (self._who(entry), entry.command, later)))


def _brief(block: Block) -> Block:
    """In a chat, each old map would arrive as a picture."""
    return Aside(f"(A map: {block.title}.)") if isinstance(block, Map) else block
