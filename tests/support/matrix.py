"""The real `oddie matrix`, a real homeserver, and rooms in which people play."""

import asyncio
import json
import signal
import time
from contextlib import ExitStack, contextmanager
from itertools import count

from tests.support.command_line import CommandLine
from tests.support.matrix_players import PASSWORD, Person
from tests.support.synapse import PATIENCE, SERVER_NAME, Synapse

_numbers = count(1)


@contextmanager
def running_synapse(folder, **options):
    synapse = Synapse(folder, **options)
    try:
        synapse.start()
        yield synapse
    finally:
        synapse.stop()


class World(ExitStack):
    """Makes accounts on a homeserver, and on leaving ends all that it started."""

    def __init__(self, synapse, folder, *, forks=False):
        """`forks` is as in `CommandLine`."""
        super().__init__()
        self._forks = forks
        self.synapse = synapse
        self._folder = folder
        self._loop = asyncio.new_event_loop()
        self.callback(self._loop.close)

    def person(self, name):
        person = Person(self._loop, self.synapse.url, f"player{next(_numbers)}", name)
        self.callback(person.close)
        return person

    def bot(self, **settings):
        """A new account, with a bot that is set up for it and not yet started."""
        name = f"oddie{next(_numbers)}"
        owner = Person(self._loop, self.synapse.url, name, "Oddie")
        self.callback(owner.close)
        owner.must(owner.client.logout())
        (self._folder / name).mkdir()
        known = {"homeserver": self.synapse.url, "user": name, "password": PASSWORD}
        cli = CommandLine(self._folder / name, forks=self._forks)
        bot = Bot(cli, f"@{name}:{SERVER_NAME}", known | settings)
        self.callback(bot.kill)
        return bot


class Bot:
    def __init__(self, cli, id, settings):
        self.id = id
        self.cli = cli
        self.key_folder = self.cli.home / "matrix"
        self.process = None
        self._log = cli.folder / "bot.log"
        self.set(**settings)

    def set(self, **settings):
        self.cli.env |= {f"ODDIE_MATRIX_{k.upper()}": str(v) for k, v in settings.items()}

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        self.process = self.cli.start_logging(self._log, "matrix")
        self.await_log("Serving as")
        return self

    def await_log(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.log:
            assert self.process.poll() is None, self.log
            assert time.monotonic() < deadline, self.log
            time.sleep(0.02)

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(PATIENCE) == 0, self.log
        assert "Traceback" not in self.log, self.log

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def refusal(self):
        """The one line with which it declines to run."""
        done = self.cli("matrix")
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done
        return done.stderr

    def joined_rooms(self, through):
        token = json.loads((self.key_folder / "login.json").read_text())["token"]
        return through.call("GET", "/joined_rooms", token=token)[1]["joined_rooms"]

    def room(self, creator, *others, **options):
        """A new room that everyone has joined, and in which the bot has said hello."""
        id = creator.create_room(self.id, *(other.id for other in others), **options)
        for other in others:
            other.join(id)
        room = Room(self, id)
        room.hear(creator, "I am Oddie")
        for person in (creator, *others):
            person.sync()
        return room

    def direct_room(self, person):
        """Accepts the bot's invitation."""
        id = person.invitation()
        person.join(id)
        return Room(self, id)


class Room:
    def __init__(self, bot, id):
        self.bot = bot
        self.id = id

    def messages(self, person):
        """What the bot has said here, as far as this person has synced."""
        return person.seen(self.id, self.bot.id)

    def texts(self, person):
        return [seen.text for seen in self.messages(person)]

    def hear(self, person, words):
        """Waits for a message with these words in it."""
        return person.until(lambda: [m for m in self.messages(person) if words in m.text])[-1]

    def answer(self, person, event):
        return person.until(lambda: [m for m in self.messages(person) if m.answers == event])[0]

    def ask(self, person, text, *relation, **content):
        return self.answer(person, person.say(self.id, text, *relation, **content))

    def ask_privately(self, person, text):
        """In a direct room, an answer does not quote its question."""
        known = len(self.messages(person))
        person.say(self.id, text)
        return person.until(lambda: self.messages(person)[known:])[0]

    def pins(self, person):
        return person.call("GET", f"/rooms/{self.id}/state/m.room.pinned_events")[1].get(
            "pinned", []
        )

    def settled(self, person):
        """All that the bot has said here, once it has dealt with everything sent so far."""
        mark = f"mark{next(_numbers)}"
        person.say(self.id, f"!{mark}")
        self.hear(person, f"“{mark}”")
        return [m for m in self.messages(person) if "There is no command “mark" not in m.text]

    def after(self, person, action):
        """What the bot says here because of an action."""
        before = len(self.settled(person))
        action()
        return self.settled(person)[before:]
