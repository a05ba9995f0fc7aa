"""A bot's process and its chats, as the loads use them on any network."""

import threading
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager, suppress

import psutil

from oddie.limits import MEGABYTE

_RESEND_SECONDS = 2


class Bot(ExitStack, ABC):
    """The real process, with true dice, and no limit on rate to hide behind.

    Leaving its `with` ends all that it started. `patience` is the seconds that any wait may take.
    """

    def __init__(self, cli, patience):
        super().__init__()
        self.cli = cli
        self.patience = patience
        self.process = None
        self.faults = []
        self.callback(self.kill)

    @abstractmethod
    def start(self):
        """Starts the process, and waits until it is serving."""

    @abstractmethod
    def stop(self):
        """Sends SIGTERM, and requires a clean exit."""

    @abstractmethod
    def new_chat(self):
        """A group with one player in it."""

    @contextmanager
    def fault(self, function):
        """Within this `with`, the server calls the function before it serves each request."""
        self.faults.append(function)
        try:
            yield
        finally:
            self.faults.remove(function)

    def processes(self):
        """Its own, and its workers'."""
        if self.process is None or self.process.poll() is not None:
            return []
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def megabytes(self):
        """By PSS, which counts once a page that processes share. Without that, by RSS."""
        total = 0
        for process in self.processes():
            with suppress(psutil.Error):  # A worker may end at any time.
                memory = process.memory_full_info() if psutil.LINUX else process.memory_info()
                total += memory.pss if psutil.LINUX else memory.rss
        return total / MEGABYTE

    def kill(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self.process:
            self.process.wait()


class Chat(ABC):
    """Keeps track of the commands that are owed an answer."""

    def __init__(self, bot):
        self.bot = bot
        self.owed = {}
        """The id of each message that must be answered → its line."""
        self._flooded = []

    @abstractmethod
    def post(self, line, file=None, topic=None):
        """Sends a command, and gives its message's id. A file is a name and bytes."""

    @abstractmethod
    def answers(self, message):
        """The text of each of the bot's replies to this message so far."""

    @abstractmethod
    def wait(self, condition, seconds):
        """Gives the condition's value once that is true, or when the time is up."""

    @abstractmethod
    def new_topic(self):
        """A topic or thread, for `post`."""

    @abstractmethod
    def has_a_file(self):
        """Whether the bot has sent one here."""

    @abstractmethod
    def is_download(self, *request):
        """Whether this request of the bot's is for a file that was sent here."""

    @abstractmethod
    def uploads_refused(self):
        """Within this `with`, the bot's upload of a file for this chat gets 413."""

    @contextmanager
    def downloads_hanging(self):
        released = threading.Event()

        def hang(*request):
            if self.is_download(*request):
                released.wait()

        try:
            with self.bot.fault(hang):
                yield
        finally:
            released.set()

    def send(self, line, **more):
        message = self.post(line, **more)
        self.owed[message] = line
        return message

    def ask(self, line, **more):
        return self.answer(self.send(line, **more))

    def answer(self, message):
        awaited = f"an answer to “{self.owed[message][:40]}”"
        text = self.until(lambda: self.answers(message), awaited)[0]
        assert "bug report" not in text, text
        return text

    def flood(self, line, times):
        """The bot may skip some of these, if it says so."""
        self._flooded += self._post_many(line, times)

    def _post_many(self, line, times):
        return [self.post(line) for _ in range(times)]

    def until(self, condition, awaited):
        outcome = self.wait(condition, self.bot.patience)
        assert outcome, f"waited {self.bot.patience} s in vain for {awaited}"
        return outcome

    def await_answers(self):
        for message in self.owed:
            self.answer(message)

    def check_recovered(self):
        """Nothing is owed, and a new command works. One may be skipped while a flood drains."""
        self.await_answers()
        deadline = time.monotonic() + self.bot.patience
        while not self._rolls(_RESEND_SECONDS if self._flooded else self.bot.patience):
            assert self._flooded, "a roll failed"
            assert time.monotonic() < deadline, "the chat never worked again"
        answers = [text for message in self._flooded for text in self.answers(message)]
        refused = any("d20" not in text for text in answers)
        assert refused or len(answers) == len(self._flooded), "commands were skipped in silence"

    def _rolls(self, seconds):
        message = self.post("roll d1000 rolled 789")
        return self.wait(lambda: "789" in "".join(self.answers(message)), seconds)
