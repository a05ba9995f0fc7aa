"""`oddie telegram` under load, on the local Bot API server."""

import threading
from contextlib import contextmanager

from tests.loads.bots import Bot, Chat
from tests.support.bot_api import BotApi
from tests.support.bot_api_process import BotProcess
from tests.support.bot_api_rules import ApiError


class TelegramBot(Bot):
    def __init__(self, cli, patience):
        super().__init__(cli, patience)
        self.api = BotApi()
        self.api.fault = self._apply_faults
        self.callback(self.api.go_down)

    def start(self):
        polls = self.api.calls["getUpdates"]
        self._running = BotProcess(self.cli, self.api, seed="")
        self.process = self._running.process
        self.api.until(lambda: self.api.calls["getUpdates"] > polls)

    def stop(self):
        assert self._running.stop() == 0, self._running.log
        assert not self.api.broken

    def new_chat(self):
        return TelegramChat(self)

    def _apply_faults(self, method, fields):
        for fault in list(self.faults):
            fault(method, fields)


class TelegramChat(Chat):
    def __init__(self, bot):
        super().__init__(bot)
        self._api = bot.api
        self._files = set()
        self._answers, self._read = {}, 0
        with self._api.changed:
            self._group = self._api.group(self._api.user("Ada"))

    def post(self, line, file=None, topic=None):
        with self._api.changed:
            message = self._group.say(self._group.creator, f"/{line}", file=file, topic=topic)
            if file:
                self._files.add(message["document"]["file_id"])
        return message["message_id"]

    def answers(self, message):
        with self._api.changed:
            for sent in self._group.sent[self._read :]:
                self._answers.setdefault(sent.answers, []).append(sent.text)
            self._read = len(self._group.sent)
            return list(self._answers.get(message, ()))

    def wait(self, condition, seconds):
        with self._api.changed:
            return self._api.changed.wait_for(condition, seconds)

    def new_topic(self):
        return self._group.new_topic()

    def has_a_file(self):
        return any(sent.document for sent in self._group.sent)

    def is_download(self, method, fields):
        return method == "getFile" and fields["file_id"] in self._files

    def uploads_refused(self):
        return self._refusing("sendDocument", 413, "Request Entity Too Large")

    def member_lookups_limited(self):
        """Within this `with`, the bot's question about a member of this chat gets 429."""
        return self._refusing(
            "getChatMember", 429, "Too Many Requests: retry after 3", retry_after=3
        )

    @contextmanager
    def _refusing(self, refused, *error, **parameters):
        struck = threading.Event()

        def refuse(method, fields):
            if method == refused and int(fields["chat_id"]) == self._group.id:
                struck.set()
                raise ApiError(*error, **parameters)

        with self.bot.fault(refuse):
            yield
            assert struck.wait(self.bot.patience), f"the bot never called {refused}"
