"""Long polling. An update is confirmed only once it is safe in the inbox."""

import logging
from collections import deque
from functools import partial
from time import monotonic
from typing import Any

from msgspec import json
from telegram import Bot
from telegram.error import BadRequest, Conflict, Forbidden, NetworkError

from oddie import Refusal
from oddie_adapters.telegram.api import FOREVER, POLL_SECONDS
from oddie_adapters.telegram.updates import KINDS, hear
from oddie_chat import Inbox, retry

_log = logging.getLogger(__name__)

_FIRST_POLL_SECONDS = 2
_CLASHES_BORNE = 5
_CLASH_SECONDS = 60


class Poller:
    def __init__(self, bot: Bot, inbox: Inbox) -> None:
        self._bot = bot
        self._inbox = inbox
        self._offset: int | None = None
        self._taken: set[int] = set()
        self._clashes: deque[float] = deque(maxlen=_CLASHES_BORNE)

    async def run(self) -> None:
        """Runs until it is cancelled.

        Two pollers cut each other off. A newcomer gives way at once, so the other can bear it.
        """
        await retry(FOREVER, self._bot.delete_webhook)
        try:
            await self._poll(_FIRST_POLL_SECONDS)
            _log.info("@%s is listening. Stop it with Ctrl-C.", self._bot.username)
            while True:
                try:
                    await self._poll(POLL_SECONDS)
                except Conflict:
                    if not self._bears_a_clash():
                        raise
        except Conflict:
            raise Refusal(
                "Another program is already taking this bot's updates. "
                "Stop that one, or give this one a token of its own."
            ) from None

    async def _poll(self, seconds: int) -> None:
        updates = await retry(FOREVER, partial(self._ask, seconds))
        new = (update for update in updates if update["update_id"] not in self._taken)
        heard = filter(None, (hear(update, self._bot.bot) for update in new))
        await self._inbox.add([json.encode(each) for each in heard])
        self._taken = {update["update_id"] for update in updates}
        self._offset = updates[-1]["update_id"] + 1 if updates else None

    async def _ask(self, seconds: int) -> list[dict[str, Any]]:
        # An offset is sent just once: after a quiet week ids may start again below it.
        offset, self._offset = self._offset, None
        asked = {"offset": offset, "timeout": seconds, "allowed_updates": KINDS}
        try:
            # `get_updates` would fail on a whole batch for one update that it cannot read.
            updates: list[dict[str, Any]] = await self._bot.do_api_request("getUpdates", asked)
        except (BadRequest, Forbidden) as error:  # Only something in between says these to a poll.
            raise NetworkError(error.message) from None
        return updates

    def _bears_a_clash(self) -> bool:
        self._clashes.append(monotonic())
        return (
            len(self._clashes) < _CLASHES_BORNE or self._clashes[0] < monotonic() - _CLASH_SECONDS
        )
