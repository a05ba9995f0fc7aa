"""Turns events into requests: each place's in order, and each of them once."""

import asyncio
from functools import partial

from msgspec.structs import replace

from oddie import Aside, Letter, Message, Reply, Request
from oddie_adapters.discord import NETWORK, components, ids
from oddie_adapters.discord.downloads import Downloads
from oddie_adapters.discord.events import BaseEvent, ChatMessage, Upload
from oddie_adapters.discord.exchanges import Exchange, Exchanges
from oddie_adapters.discord.members import Members
from oddie_adapters.discord.sending import DiscordSender
from oddie_adapters.discord.settings import Settings
from oddie_chat import SECRET_MARK, AllowList, ChatRuntime, deferred, line_and_file, press

_NOTHING_WAITS = "Nothing is waiting for you."


class Dispatcher:
    def __init__(
        self,
        runtime: ChatRuntime,
        settings: Settings,
        sender: DiscordSender,
        exchanges: Exchanges,
        members: Members,
        allow_list: AllowList,
        downloads: Downloads,
    ) -> None:
        self._runtime = runtime
        self._settings = settings
        self._sender = sender
        self._exchanges = exchanges
        self._members = members
        self._allow_list = allow_list
        self._downloads = downloads
        self._outbox = runtime.host.engine.outbox(NETWORK)

    def enqueue_message(self, message: ChatMessage) -> asyncio.Task[bool]:
        return self._runtime.enqueue(message.place.id, partial(self._on_message, message))

    def enqueue_exchange(self, exchange: Exchange) -> asyncio.Task[bool]:
        return self._runtime.enqueue(exchange.event.place.id, partial(self._on_exchange, exchange))

    async def _on_message(self, message: ChatMessage) -> None:
        player, place, runtime = message.player, message.place, self._runtime
        self._sender.heard_from(place.id, message.channel)
        if refusal := await self._allow_list.refusal(player, place, *message.chats):
            if message.form != "overheard":
                await runtime.refuse(place, refusal, message.delivery, message.at)
            return
        request = await self._request(message)
        request = replace(
            request, form=message.form, emote=message.emote, corrects=message.corrects
        )
        if message.form == "overheard":
            await runtime.handle(request)
            return
        line, upload = await line_and_file(
            runtime,
            request,
            document=message.document,
            picture=message.picture,
            quoted=message.quoted_upload,
            answering=message.answering,
        )
        size = upload.size if upload else 0
        if not await runtime.admit(player, place, message.delivery, message.at, size):
            return
        if message.answering_id is not None:
            answered = ids.sent_message(message.channel, message.answering_id)
            origin = await runtime.origin(player, place, answered, message.answering)
            request = replace(request, origin=origin)
        form = "command" if message.document else request.form
        await self._handle(replace(request, text=line, form=form), upload)

    async def _on_exchange(self, exchange: Exchange) -> None:
        """Discord is answered from another queue, so that the next command need not wait for it."""
        event, known = exchange.event, self._exchanges.by_delivery
        is_first = known.setdefault(event.delivery, exchange) is exchange
        self._exchanges.by_address.update({event.player.id: exchange, event.place.id: exchange})
        reply = Reply(True, ())
        try:
            reply = await self._run(exchange)
        finally:
            if is_first and not reply.answered_at:
                known.pop(event.delivery, None)  # A refused button may be pressed again.
            self._runtime.enqueue(f"answer:{event.id}", partial(self._finish, exchange, reply))

    async def _run(self, exchange: Exchange) -> Reply:
        event, runtime = exchange.event, self._runtime
        if refusal := await self._allow_list.refusal(event.player, event.place, *event.chats):
            return _refused(refusal)
        request = replace(await self._request(event), unseen=True)
        if event.kind == "press":
            addresses = [event.place.id, event.player.id]
            step = await runtime.run_blocking(
                components.step_in, event.text, addresses, runtime.host.store
            )
            return await press(runtime, request, step, event.at)
        if refusal := runtime.rate_refusal(event.player, event.at):
            return _refused(refusal)
        if event.upload and event.upload.size > self._settings.upload_bytes:
            return _refused(self._settings.upload_refusal)
        if event.kind == "collect":
            is_waiting = await runtime.run_blocking(self._outbox.letters, event.player.id, 1)
            if not is_waiting:
                return _refused(_NOTHING_WAITS)
            return Reply(True, ())
        if event.answering_id is not None:
            answered = ids.sent_message(event.channel, event.answering_id)
            origin = await runtime.origin(event.player, event.place, answered, SECRET_MARK)
            request = replace(request, form="reply", origin=origin)
        return await self._handle(request, event.upload)

    async def _finish(self, exchange: Exchange, reply: Reply) -> None:
        player = exchange.event.player
        if reply.repeated:
            exchange.abandon()
        elif not (reply.ok or reply.answered_at):  # No letter will say so.
            refusal = replace(reply.messages[0], to=None, next=())
            for part in self._sender.parts(Letter("", None, refusal)):
                await exchange.answer_privately(part)
        if player.id in reply.answered_at:  # Older letters may wait ahead of that one.
            exchange.collect_secrets()
        await exchange.finish(reply)
        await exchange.acknowledged.wait()
        if await self._runtime.run_blocking(self._outbox.letters, player.id, 1):
            exchange.collect_secrets()
            await self._runtime.requeue(player.id)

    async def _request(self, event: BaseEvent) -> Request:
        text, named = await self._members.with_names(event.text, event.place, event.mentioned)
        return Request(
            event.player,
            event.place,
            text,
            delivery=event.delivery,
            is_admin=lambda: event.admin,
            is_in=deferred(partial(self._members.is_in, event.player)),
            lookup=named.get,
        )

    async def _handle(self, request: Request, upload: Upload | None) -> Reply:
        if upload is None:
            return await self._runtime.handle(request)
        fetch = partial(self._downloads.fetch, upload)
        return await self._runtime.handle_with_file(request, upload.size, fetch)


def _refused(reason: str) -> Reply:
    return Reply(False, [Message(None, [Aside(reason)])])
