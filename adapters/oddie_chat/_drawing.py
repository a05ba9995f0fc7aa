"""A letter's maps as pictures. Large ones take seconds, so a worker process draws them first."""

import asyncio
import logging
from collections.abc import Sequence

from msgspec.structs import replace

from oddie import Aside, File, Letter, Map, limits
from oddie_chat._thread_pool import ThreadPool, TookTooLong
from oddie_chat._worker_processes import WorkerDied, in_a_worker

_log = logging.getLogger(__name__)

_ROOMS_ON_A_THREAD = 30
_NOT_DRAWN = "That map is too much for me to draw. Try one floor of it, or export it."


class Picture(File, frozen=True):
    """A map that has been drawn for a sender. It is never saved."""


def maps_in(letter: Letter) -> list[Map]:
    """A stretch of the log may show one map many times, and the last is the one that counts."""
    return list({b.title: b for b in letter.message.blocks if isinstance(b, Map)}.values())


def draw(charts: Sequence[Map]) -> list[File]:
    if not charts:
        return []
    from oddie_chat.pictures import map_pngs

    return [picture for chart in charts for picture in map_pngs(chart)]


class Drawing:
    """Draws one letter's small maps and one letter's large ones at a time."""

    def __init__(self, threads: ThreadPool) -> None:
        self._threads = threads
        self._small = asyncio.Lock()
        self._large = asyncio.Lock()

    async def add_pictures(self, letter: Letter) -> Letter:
        charts, blocks = maps_in(letter), letter.message.blocks
        if not charts:
            return letter
        try:
            blocks = [
                *blocks,
                *(Picture(each.name, each.data) for each in await self._draw(charts)),
            ]
        except (TookTooLong, WorkerDied) as error:
            _log.warning("A map for %s could not be drawn: %r", letter.address, error)
            blocks = [Aside(_NOT_DRAWN) if isinstance(block, Map) else block for block in blocks]
        return replace(letter, message=replace(letter.message, blocks=blocks))

    async def _draw(self, charts: Sequence[Map]) -> list[File]:
        if sum(len(chart.rooms) for chart in charts) <= _ROOMS_ON_A_THREAD:
            async with self._small:
                return await self._threads.run(draw, charts)
        async with self._large:
            return await in_a_worker(draw, charts, seconds=limits.HEAVY_COMMAND_SECONDS)
