"""A scarce thing, such as the threads, of which nobody may have more than a share."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext


class Shares:
    """Whoever wants more than `each` waits, and takes no place in the queue for the rest."""

    def __init__(self, total: int | None = None, *, each: int) -> None:
        self._total = asyncio.Semaphore(total) if total else nullcontext()
        self._each = each
        self._own: dict[str, asyncio.Semaphore] = {}
        self._wanted: Counter[str] = Counter()

    def wanted_by(self, owner: str) -> int:
        """How many the owner has, or waits for."""
        return self._wanted[owner]

    @asynccontextmanager
    async def one_for(self, owner: str) -> AsyncIterator[None]:
        if owner not in self._own:
            self._own[owner] = asyncio.Semaphore(self._each)
        self._wanted[owner] += 1
        try:
            async with self._own[owner], self._total:
                yield
        finally:
            self._wanted[owner] -= 1
            if not self._wanted[owner]:
                del self._wanted[owner], self._own[owner]
