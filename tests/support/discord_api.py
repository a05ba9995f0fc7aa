"""A strict Discord on loopback: one server, with its gateway, REST API and files.

Every address that it gives out is its own. `broken` lists the requests that no bot should make.
"""

import asyncio
import json
import threading
import time
from collections import Counter
from itertools import count

from aiohttp import WSMsgType, web

from tests.support.bot_api import PATIENCE
from tests.support.bot_api_process import BotProcess
from tests.support.discord_people import BOT, USUAL_RIGHTS, Channel, User, attachment_json
from tests.support.discord_rest import Rest
from tests.support.discord_rules import Broken, DiscordError

TOKEN = "MTIz.made-up.token_for_tests"
_EPOCH_MS = 1_420_070_400_000
_MESSAGE_CONTENT_INTENT = 1 << 15


class DiscordApi:
    def __init__(self, *, message_content=True):
        self.message_content = message_content
        self.users, self.members, self.channels = {BOT.id: BOT}, {BOT.id}, {}
        self.interactions, self.commands, self.broken, self.files = {}, [], [], {}
        self.calls, self.refusals = Counter(), Counter()
        """How often each method and path was asked for, and each error's status given."""
        self.logins_left, self.resumes, self.close_on_login = 1000, 0, None
        self.fault = lambda method, path: None
        """May raise a `DiscordError`, or give the seconds for which to hold the answer back."""
        self.changed = threading.Condition()
        self._numbers, self._rest = count(), Rest(self)
        self.server = self.snowflake()
        self._events, self._socket, self._new_event = [], None, None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._root = self._run(self._listen())
        self.url, self.gateway_url = f"http://{self._root}/api/v10", f"ws://{self._root}/"

    def user(self, name, **more):
        user = User(self.snowflake(), name, **more)
        user.direct = Channel(self, self.snowflake(), user=user)
        self.users[user.id], self.channels[user.direct.id] = user, user.direct
        self.members.add(user.id)
        return user

    def channel(self, parent=None):
        channel = Channel(self, self.snowflake(), parent)
        self.channels[channel.id] = channel
        self.dispatch("THREAD_CREATE" if parent else "CHANNEL_CREATE", channel.json)
        return channel

    def leave(self, user):
        self.members.remove(user.id)
        self.dispatch("GUILD_MEMBER_REMOVE", {"guild_id": str(self.server), "user": user.json})

    def command(self, name):
        self.until(lambda: self._socket)
        return next(each for each in self.commands if each["name"] == name)

    def attachment(self, name, data):
        id = self.snowflake()
        self.files[id] = data
        return attachment_json(id, f"http://{self._root}/files/{id}", name, data)

    def snowflake(self):
        return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(self._numbers)

    def until(self, found):
        with self.changed:
            result = self.changed.wait_for(found, PATIENCE)
        assert result, f"waited in vain; broken: {self.broken}"
        return result

    def dispatch(self, name, data):
        self._loop.call_soon_threadsafe(self._add_event, name, json.loads(json.dumps(data)))

    def drop(self):
        """Cuts the gateway. What happens meanwhile is replayed to a bot that resumes."""
        self._run(self._socket.close(code=4000))

    def wait_for_login(self):
        self.until(lambda: self._socket and not self._socket.closed)

    def server_json(self):
        shown = [each for each in list(self.channels.values()) if not each.user]
        everyone = {"id": str(self.server), "name": "@everyone", "permissions": str(USUAL_RIGHTS)}
        return {
            "id": str(self.server),
            "name": "The Table",
            "roles": [everyone],
            "members": [BOT.member],
            "channels": [each.json for each in shown if not each.parent],
            "threads": [each.json for each in shown if each.parent],
        }

    def go_down(self):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    async def _listen(self):
        app = web.Application(client_max_size=30 * 2**20)
        app.router.add_route("*", "/api/v10/{path:.+}", self._request)
        app.router.add_get("/files/{id}", self._file)
        app.router.add_get("/", self._gateway)
        self._new_event = asyncio.Event()
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        return f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def _close(self):
        await self._runner.cleanup()
        held_back = asyncio.all_tasks() - {asyncio.current_task()}
        for task in held_back:
            task.cancel()
        await asyncio.gather(*held_back, return_exceptions=True)

    def _add_event(self, name, data):
        self._events.append({"op": 0, "t": name, "s": len(self._events) + 1, "d": data})
        self._new_event.set()

    async def _gateway(self, request):
        socket, feeding = web.WebSocketResponse(timeout=0.2), None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2 and (code := self._refusal_of_login(sent["d"])):
                await socket.close(code=code)
            elif sent["op"] in (2, 6):
                seen = self._begin_session() if sent["op"] == 2 else self._resume(sent["d"])
                feeding = asyncio.create_task(self._feed(socket, seen))
                with self.changed:
                    self._socket = socket
                    self.changed.notify_all()
        if feeding:
            feeding.cancel()
        return socket

    def _refusal_of_login(self, login):
        self.logins_left -= 1
        if login["intents"] & _MESSAGE_CONTENT_INTENT and not self.message_content:
            return 4014
        return self.close_on_login if login["token"] == TOKEN else 4004

    def _begin_session(self):
        """A new session is told of nothing that came before it."""
        seen, server = len(self._events), {"id": str(self.server), "unavailable": True}
        session = {"session_id": "s", "resume_gateway_url": self.gateway_url}
        self._add_event("READY", {"v": 10, "user": BOT.json, "guilds": [server]} | session)
        self._add_event("GUILD_CREATE", self.server_json() | {"unavailable": False})
        return seen

    def _resume(self, resume):
        self.resumes += 1
        self._add_event("RESUMED", {})
        return resume["seq"]

    async def _feed(self, socket, seen):
        while not socket.closed:
            if seen == len(self._events):
                self._new_event.clear()
                await self._new_event.wait()
            else:
                seen += 1
                await socket.send_json(self._events[seen - 1])

    async def _file(self, request):
        await asyncio.sleep(self.fault("GET", "files") or 0)
        data = self.files.get(int(request.match_info["id"]))
        return web.Response(status=404) if data is None else web.Response(body=data)

    async def _request(self, request):
        method, path = request.method, request.match_info["path"]
        form = await request.post() if request.content_type == "multipart/form-data" else {}
        files = [(x.filename, x.file.read()) for x in form.values() if hasattr(x, "filename")]
        body = json.loads(form.get("payload_json") or await request.read() or "{}")
        status, delay = 200, None
        with self.changed:
            self.calls[method, path] += 1
            try:
                is_open = path.startswith(("interactions/", "webhooks/"))
                if not is_open and request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise DiscordError(401, 0, "401: Unauthorized")
                delay = self.fault(method, path)
                answer = self._rest.answer(method, path, body, files, request.query)
            except DiscordError as error:
                status, answer = error.status, error.body
                self.refusals[status] += 1
                if isinstance(error, Broken):
                    self.broken.append(error.body["message"])
            self.changed.notify_all()
        if delay:
            await asyncio.sleep(delay)
        if answer is None:
            return web.Response(status=204)
        # The library reads JSON only with no charset, and waits out a 429 only with a Via.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)


class DiscordBot(BotProcess):
    """The real `oddie discord`, pointed at the local Discord."""

    network, token, secret = "discord", TOKEN, TOKEN
