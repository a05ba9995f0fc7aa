"""`oddie matrix` under load, in encrypted rooms on a real Synapse."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO

from tests.loads.bots import Bot, Chat
from tests.support.matrix import World, running_synapse
from tests.support.matrix_proxy import running_proxy

_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.05, 1
_BURST = 20
"""Messages that a flood sends each time that it has the clients' thread."""


class MatrixBot(Bot):
    """The players' clients share an event loop and thread-local stores, so one thread runs them."""

    def __init__(self, folder, patience):
        logging.getLogger("nio").setLevel(logging.ERROR)  # It warns of each new session.
        super().__init__(None, patience)
        synapse = self.enter_context(running_synapse(folder))
        proxy = self.enter_context(running_proxy(synapse))
        proxy.before_request = self._apply_faults
        self._clients = self.enter_context(ThreadPoolExecutor(1))
        self.world = World(synapse, folder)
        self.callback(self.as_player, self.world.close)
        self.account = self.as_player(self.world.bot, rate=0, homeserver=proxy.url)
        self.cli = self.account.cli
        self.callback(self.kill)

    def as_player(self, action, *arguments, **options):
        return self._clients.submit(action, *arguments, **options).result()

    def start(self):
        self.process = self.account.start().process

    def stop(self):
        self.account.stop()

    def new_chat(self):
        return MatrixChat(self)

    def _apply_faults(self, path, body):
        return next(filter(None, (fault(path, body) for fault in list(self.faults))), None)


class MatrixChat(Chat):
    def __init__(self, bot):
        super().__init__(bot)
        self._player = bot.as_player(bot.world.person, "Ada")
        self._room = bot.as_player(bot.account.room, self._player)
        self._media = set()
        self._seen = []

    def post(self, line, file=None, topic=None):
        relation = {"rel_type": "m.thread", "event_id": topic} if topic else None
        content = self._upload(*file) if file else {}
        return self.bot.as_player(self._player.say, self._room.id, f"!{line}", relation, **content)

    def answers(self, message):
        return [seen.text for seen in self._seen if seen.answers == message]

    def wait(self, condition, seconds):
        deadline, pause = time.monotonic() + seconds, _FIRST_POLL_SECONDS
        while not (outcome := condition()) and time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_POLL_SECONDS)
            self.bot.as_player(self._sync)
        return outcome

    def new_topic(self):
        return self.bot.as_player(self._player.say, self._room.id, "A new thread")

    def has_a_file(self):
        return any(seen.content.get("msgtype") == "m.file" for seen in self._seen)

    def is_download(self, path, _):
        return "/download/" in path and any(id in path for id in list(self._media))

    @contextmanager
    def uploads_refused(self):
        """An upload names no room, so the first one is taken for ours, and known by its size."""
        sizes = []

        def refuse(path, body):
            if "/media/" not in path or "/upload" not in path:
                return None
            sizes.append(len(body))
            return 413 if len(body) == sizes[0] else None

        with self.bot.fault(refuse):
            yield
            self.until(lambda: sizes, "an upload")

    def _post_many(self, line, times):
        def burst(count):
            return [self._player.say(self._room.id, f"!{line}") for _ in range(count)]

        counts = (min(_BURST, times - sent) for sent in range(0, times, _BURST))
        return [message for count in counts for message in self.bot.as_player(burst, count)]

    def _sync(self):
        self._player.sync()
        self._seen = self._room.messages(self._player)

    def _upload(self, name, data):
        """Apart from its message, so that the file's id is known before the bot can fetch it."""
        upload = self._player.client.upload(BytesIO(data), encrypt=True, filesize=len(data))
        response, keys = self.bot.as_player(self._player.run, upload)
        self._media.add(response.content_uri.rpartition("/")[2])
        file = keys | {"url": response.content_uri}
        return {"msgtype": "m.file", "filename": name, "file": file, "info": {"size": len(data)}}
