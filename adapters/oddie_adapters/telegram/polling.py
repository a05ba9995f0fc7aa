"""Long polling. An update is confirmed only once it is safe in the inbox."""

import logging
from functools import partial
from time import monotonic
from typing import Any

from msgspec import json
from telegram import Bot
from telegram.error import BadRequest, Conflict, Forbidden, NetworkError

from oddie import Refusal
from oddie_adapters.chat.inbox import Inbox
from oddie_adapters.telegram.api import POLL_SECONDS, insisting
from oddie_adapters.telegram.updates import KINDS, hear

_log = logging.getLogger(__name__)

_CLASHES_BORNE = 3
_CLASH_SECONDS = 60


async def poll(bot: Bot, inbox: Inbox) -> None:
    """Runs until it is cancelled."""
    await insisting(bot.delete_webhook)
    _log.info("@%s is listening. Stop it with Ctrl-C.", bot.username)
    offset: int | None = None
    clashes: list[float] | None = None
    while True:
        try:
            updates = await insisting(partial(_ask, bot, offset))
        except Conflict:
            clashes = _borne(clashes)
            continue
        clashes = clashes or []
        heard = filter(None, (hear(update, bot.bot) for update in updates))
        await inbox.take([json.encode(each) for each in heard])
        # Ids may start again lower after a quiet week, and an old offset would throw those away.
        offset = updates[-1]["update_id"] + 1 if updates else None


async def _ask(bot: Bot, offset: int | None) -> list[dict[str, Any]]:
    # `get_updates` would fail on a whole batch for one update that it cannot read.
    asked = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": KINDS}
    try:
        updates: list[dict[str, Any]] = await bot.do_api_request("getUpdates", asked)
    except (BadRequest, Forbidden) as error:  # Only something in between says these to a poll.
        raise NetworkError(error.message) from None
    return updates


def _borne(clashes: list[float] | None) -> list[float]:
    """Two pollers cut each other off. One that has never been answered gives way at once."""
    now = monotonic()
    recent = [*(at for at in clashes or () if now - at < _CLASH_SECONDS), now]
    if clashes is None or len(recent) > _CLASHES_BORNE:
        raise Refusal(
            "Another program is already taking this bot's updates. "
            "Stop that one, or give this one a token of its own."
        )
    return recent
