"""Puts the bot together, and runs it."""

import asyncio
import logging
from contextlib import AsyncExitStack, closing
from functools import partial

import aiohttp
from msgspec import json

from oddie import Host, Refusal, counted
from oddie_adapters.matrix import NETWORK
from oddie_adapters.matrix.client import Client
from oddie_adapters.matrix.cross_signing import cross_sign
from oddie_adapters.matrix.direct_rooms import DirectRooms
from oddie_adapters.matrix.doorway import Doorway
from oddie_adapters.matrix.homeserver import (
    Homeserver,
    LoggedOut,
    Rejected,
    Unavailable,
)
from oddie_adapters.matrix.login import EXPIRED, log_in
from oddie_adapters.matrix.news import News, Talk
from oddie_adapters.matrix.places import Places
from oddie_adapters.matrix.playing import Playing
from oddie_adapters.matrix.reception import Reception
from oddie_adapters.matrix.sending import MatrixSender
from oddie_adapters.matrix.settings import Settings, root_url
from oddie_adapters.matrix.syncing import Syncing
from oddie_adapters.matrix.vault import Vault
from oddie_chat import ChatRuntime, Inbox, RetryPolicy, redacted, retry, run_until

_log = logging.getLogger(__name__)

_STORED = json.Decoder(News)
_STARTING = RetryPolicy(max_backoffs=0, warning="The homeserver asks for a wait: {error}.")
"""Waits out a 429. Any other fault at the start is for the host to hear of."""


async def serve(host: Host, settings: Settings, stop: asyncio.Event) -> None:
    """Serves until `stop` is set and the work in hand is done. A `Refusal` says why it cannot."""
    logging.getLogger("nio").setLevel(logging.CRITICAL)  # Its warnings quote whole events.
    url = root_url(settings.homeserver)
    try:
        async with AsyncExitStack() as parts:
            session = await parts.enter_async_context(aiohttp.ClientSession())
            await run_until(stop, _run(host, settings, Homeserver(url, session), parts))
    except LoggedOut:
        raise Refusal(EXPIRED) from None
    except Unavailable as error:
        advice = "Check ODDIE_MATRIX_HOMESERVER, and that the server is up."
        raise Refusal(f"The homeserver at {url} cannot be reached: {error}. {advice}") from None
    except Rejected as error:
        advice = "Check that ODDIE_MATRIX_HOMESERVER is the homeserver's own URL."
        raise Refusal(redacted(f"{url} refused the bot: {error}. {advice}")) from None


async def _run(host: Host, settings: Settings, server: Homeserver, parts: AsyncExitStack) -> None:
    """Ends only by being cancelled. `parts` outlives that, to finish the work in hand."""
    client = await _connect(server, Vault(host.home / NETWORK), settings, parts)
    runtime = ChatRuntime(host, NETWORK, settings)
    directs = DirectRooms(client, host.store, runtime)
    places = Places(host.store, runtime)
    sender = MatrixSender(client, runtime, directs, places)
    doorway = Doorway(client, runtime, directs, places, settings)
    playing = Playing(client, host.engine, runtime, directs, places, settings)
    reception = Reception(client, runtime, playing, settings)
    syncing = Syncing(client, host.store, runtime, directs, doorway)

    def start(item: bytes) -> asyncio.Task[bool]:
        news = _STORED.decode(item)
        if isinstance(news, Talk):
            return reception.start(news)
        return runtime.enqueue(news.room, partial(doorway.answer, news))

    await directs.load()
    first = await retry(_STARTING, syncing.resume)
    await parts.enter_async_context(runtime.running(sender))
    syncing.tend_rooms(first)
    inbox = await parts.enter_async_context(Inbox(runtime, start))
    parts.callback(reception.stop_waiting)
    _log.info("Serving as %s, in %s.", client.user, counted(len(client.rooms), "room"))
    await syncing.run(first, inbox)


async def _connect(
    server: Homeserver, vault: Vault, settings: Settings, parts: AsyncExitStack
) -> Client:
    parts.enter_context(vault.locked())
    device = await retry(_STARTING, partial(log_in, server, vault, settings))
    parts.enter_context(closing(device))
    await retry(_STARTING, device.upkeep)
    await retry(_STARTING, partial(cross_sign, server, vault, device, settings.password))
    return Client(server, device)
