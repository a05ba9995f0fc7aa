"""Plays made-up lines through a strict engine. An evening depends only on its number."""

import logging
import traceback
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random
from time import perf_counter, process_time

from msgspec.structs import replace

from oddie import (
    TERMINAL,
    TERMINAL_USER,
    File,
    Place,
    Player,
    Request,
    plain,
    terminal_request,
)
from oddie._saves.archive import Archive
from oddie.ports import SeededDice
from oddie.testing import MemoryStore, TickingClock
from oddie_adapters.cli.plugins import load_catalogue
from oddie_adapters.storage.sqlite import SqliteStore
from tests.soak.lines import Writer
from tests.soak.screens import SCREENS

LINES = 250
"""In one evening."""
CHARACTERS = {"ann": "Ada", "bob": "Bo", "cat": "Cy"}
TABLE_FILE = File("loot.md", b"| d4 | Loot |\n|-|-|\n| 1-2 | 2d6 coins |\n| 3-4 | A key |\n")
CUSTOMS = ("import", "set pace referee", "set dice ask")
"""Each opens up commands that chance alone would seldom reach."""
UNLOADABLE = ("is damaged", "cannot be read", "would not survive")

catalogue = cache(load_catalogue)


@dataclass
class Findings:
    lines: int = 0
    accepted: Counter = field(default_factory=Counter)
    """By system."""
    saves: int = 0
    slowest: tuple = (0.0, "")
    hardest: tuple = (0.0, "")
    """By the processor's time, which a busy machine does not stretch."""
    faults: dict = field(default_factory=dict)
    """Where it went wrong → a report with the lines that lead there."""


class Raising(logging.Handler):
    """The engine logs, and hides from the player, a fault in a completion or a ping."""

    def emit(self, record):
        raise record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())


class Table:
    """Each line has dice of its own, so leaving one out does not change the next one's."""

    def __init__(self, store):
        self.store = store
        self.clock = TickingClock()
        self.saves = 0
        self.seconds = self.effort = 0.0

    def engine(self, seed=0):
        return catalogue().engine(self.store, SeededDice(seed), self.clock, strict=True)

    def send(self, seed, request):
        began, spent = perf_counter(), process_time()
        reply = self.engine(seed).handle(request)
        text = "\n".join(plain(message.blocks) for message in reply.messages)
        SCREENS[seed % len(SCREENS)](reply)
        self.seconds, self.effort = perf_counter() - began, process_time() - spent
        text.encode()
        if not (reply.ok or request.attachment):
            assert not any(words in text for words in UNLOADABLE), text
        return reply, text

    def completions(self, player, place, line):
        return [each.text for each in self.engine().complete(player, place, line)]

    def game(self, place):
        archive = Archive(self.store)
        return archive.game(archive.playing(place.id) or "")

    def check_save(self, place):
        """Exports the game, loads it somewhere new, and plays there. Gives the file."""
        game = self.game(place)
        if not (game and game.entries):
            return None
        keeper = Player(game.referee or game.owner, "keeper")
        reply, text = self.send(0, Request(keeper, Place(game.places[0]), "export save"))
        if not reply.ok and "while a choice is sealed" in text:
            return None
        assert reply.ok, text
        [file] = [b for message in reply.messages for b in message.blocks if isinstance(b, File)]
        elsewhere = Table(MemoryStore())
        for line in ("load", "status", "log"):
            attachment = file if line == "load" else None
            reply, text = elsewhere.send(0, Request(TERMINAL_USER, TERMINAL, line, attachment))
            assert reply.ok, text
        self.saves += 1
        return file


class Evening:
    def __init__(self, number, store):
        self.chance = Random(number)
        self.writer = Writer(self.chance)
        self.table = Table(store)
        systems = list(catalogue().systems)
        self.system = systems[number % len(systems)]
        self.in_chat = self.chance.random() < 0.5
        self.place = Place("chat:group") if self.in_chat else TERMINAL
        names = ["you", *CHARACTERS][: self.chance.choice([1, 2, 3, 4, 4])]
        self.players = [self.player(name) for name in names]
        self.steps = []
        """All that has been done: its description, a method of Table, and the arguments."""
        self.offered = {}
        self.heard = []
        self.file = TABLE_FILE
        self.opening = []

    def player(self, name):
        return Player(f"chat:{name}", name) if self.in_chat else terminal_request(f"{name}:").player

    def play(self, findings):
        for count in range(1, LINES + 1):
            request = self.next_request()
            findings.lines += 1
            reply, text = self.do(shown(request), Table.send, self.chance.getrandbits(32), request)
            findings.accepted[self.system] += reply.ok
            findings.slowest = max(findings.slowest, (self.table.seconds, shown(request)))
            findings.hardest = max(findings.hardest, (self.table.effort, shown(request)))
            for message in reply.messages:
                self.offered[message.to] = list(message.next), reply.moment
            self.offered[request.player] = list(reply.next), reply.moment
            self.heard = text.split()[:200]
            if count % 50 == 0:
                self.file = self.do("(save and load)", Table.check_save, self.place) or self.file

    def do(self, description, action, *arguments):
        self.steps.append((description, action, arguments))
        return action(self.table, *arguments)

    def next_request(self):
        game = self.table.game(self.place)
        strayed = not game or (game.system != self.system and self.chance.random() < 0.2)
        if not self.opening and (strayed or self.chance.random() < 0.004):
            self.opening = self.new_game()
        if self.opening:
            return self.request(*self.opening.pop(0), self.place)
        player = self.chance.choice(self.players)
        private = self.in_chat and self.chance.random() < 0.1
        place = Place(player.id, private=True) if private else self.place
        offered, moment = self.offered.get(self.chance.choice([player, player, None]), ([], None))
        system = catalogue().systems[game.system]
        commands = list({c.name: c for c in catalogue().commands(game.system).values()}.values())

        def complete(line):
            description = f"{shown(Request(player, place, line))} (Tab)"
            return self.do(description, Table.completions, player, place, line)

        line = self.writer.line(commands, system.commands, offered, self.heard, complete)
        request = self.request(player, line, place)
        if line in offered and self.in_chat and self.chance.random() < 0.3:
            return replace(request, offered=moment)
        if line.startswith(("load", "import")):
            return replace(request, attachment=self.chance.choice([self.file, TABLE_FILE]))
        return request

    def new_game(self):
        host, *guests = self.players
        refereed = guests and self.chance.random() < 0.5
        opening = [(host, f"new {self.system}"), (host, "referee" if refereed else "join Zoë")]
        opening += [(guest, f"join {CHARACTERS[guest.name]}") for guest in guests]
        return opening + [(host, line) for line in CUSTOMS if self.chance.random() < 0.25]

    def request(self, player, line, place):
        known = {each.name: each for each in self.players}
        return Request(
            player,
            place,
            line,
            TABLE_FILE if line == "import" else None,
            delivery=str(len(self.steps)) if self.in_chat else None,
            is_admin=lambda: player.name == "you",
            lookup=known.get,
        )


def play(numbers, folder):
    """An evening ends at its first fault."""
    findings, raising = Findings(), Raising()
    logging.getLogger("oddie").addHandler(raising)
    try:
        for number in numbers:
            with closing(SqliteStore(folder / "evening.db")) as store:
                evening = Evening(number, store)
                try:
                    evening.play(findings)
                except Exception as error:
                    if whereabouts(error) not in findings.faults:
                        findings.faults[whereabouts(error)] = report(number, evening.steps, error)
                findings.saves += evening.table.saves
            (folder / "evening.db").unlink()
    finally:
        logging.getLogger("oddie").removeHandler(raising)
    return findings


def whereabouts(error):
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


def fails(steps, where):
    table = Table(MemoryStore())
    try:
        for _, action, arguments in steps:
            action(table, *arguments)
    except Exception as error:
        return whereabouts(error) == where
    return False


def report(number, steps, error):
    """Leaves out every line that the fault can do without."""
    where, size = whereabouts(error), len(steps) // 2
    while size and fails(steps, where):
        for start in reversed(range(0, len(steps) - 1, size)):
            if fails(shorter := steps[:start] + steps[start + size :], where):
                steps = shorter
        size //= 2
    lines = "".join(f"    {description}\n" for description, *_ in steps[-30:])
    return f"Evening {number}:\n{lines}{''.join(traceback.format_exception(error, limit=-4))}"


def shown(request):
    notes = " (in private)" * request.place.private + " (with a file)" * bool(request.attachment)
    return f"{request.player.name}{notes}: {request.text[:200]!r}"
