"""Paired games: two that differ only in a secret must look the same to an onlooker."""

from itertools import count

from msgspec.structs import replace

from oddie import TERMINAL, terminal_request
from oddie.ports import SeededDice

RECORDS = ("log 50", "recap", "stats", "export markdown", "export html", "export lonelog")
"""The ways to read a game back. Its session needs the exporters."""

_deliveries = map(str, count())


class PairedGames:
    """Sends each line to both sessions, as a chat would, and compares all that `onlooker` gets.

    `stems` are the starts of lines whose completions are compared after every line. With
    `same_revision`, a button must also go out of date in both games or in neither.
    """

    def __init__(self, one, other, *, onlooker="bob", stems=("",), same_revision=False):
        self.tables = one, other
        self.onlooker = onlooker
        self.stems = stems
        self.same_revision = same_revision
        self._seeds = count()

    def seen(self, line, **request):
        """What the onlooker gets in each game. `request` sets fields of the `Request`."""
        seed = next(self._seeds)
        for table in self.tables:  # A secret may have taken more dice in one game.
            table._dice._seeded = SeededDice(seed)
        return [self._seen(table, line, request) for table in self.tables]

    def assert_alike(self, *lines, **request):
        for line in lines:
            one, other = self.seen(line, **request)
            for channel in one:
                assert one[channel] == other[channel], (
                    f"{line!r} leaks in its {channel}:\n{one[channel]}\n{other[channel]}"
                )

    def assert_records_alike(self):
        self.assert_alike(*(f"{self.onlooker}: {line}" for line in RECORDS))

    def _seen(self, table, line, fields):
        onlooker = terminal_request(f"{self.onlooker}: help").player
        request = replace(terminal_request(line), delivery=next(_deliveries), **fields)
        reply = table.engine.handle(request)
        outbox = table.engine.outbox(TERMINAL.network)
        letters = [outbox.letter(address, id) for id, address in outbox.pending().items()]
        outbox.remove(letters)
        glance = table.engine.glance(onlooker, TERMINAL)
        own = request.player == onlooker
        return {
            "messages": [(m.blocks, m.next) for m in reply.messages if m.to in (None, onlooker)],
            "reply": (reply.ok, reply.next, reply.data, reply.asking) if own else None,
            "pings": [each.pings for each in letters if each.message.to is None],
            "glance": replace(glance, moment=None),
            "revision": reply.moment.revision if self.same_revision else None,
            "completions": [table.completions(stem, self.onlooker) for stem in self.stems],
        }
