"""A group chat that plays the toy system, straight on an engine."""

from itertools import count

import oddie
from oddie import Place, Player, Request
from oddie.testing import MemoryStore
from tests.support.toy import bump, engine_on, toy

GROUP = Place("chat:group")
ADA, BO, CY = (Player(f"chat:{name}", name) for name in ("Ada", "Bo", "Cy"))


@oddie.command("Join.", oddie.arg.Text("name"))
def join(turn, name):
    turn.join(name)
    turn.tell(f"{name} joins.")


@oddie.command("Be overheard by Second.")
def mutter(turn):
    turn.tell("Nothing happens.")
    turn.tell("You overhear.", to=turn.player_of("Second"))


def in_turn(view):
    return view.cast[view.state.count % 2 :][:1]


class Chat:
    def __init__(self, *commands, **changes):
        self.store = MemoryStore()
        changes = {"commands": [bump, join, mutter, *commands], "waiting": in_turn} | changes
        self.engine = engine_on(self.store, toy(**changes))
        self.outbox = self.engine.outbox("chat")
        self._ids = map(str, count())
        for player, line in [(ADA, "new toy"), (ADA, "join First"), (BO, "join Second")]:
            self.send(player, line)

    def send(self, player, line, place=GROUP, **more):
        """Gives the letters that a line posts, by address."""
        self.reply = self.engine.handle(
            Request(player, place, line, **{"delivery": next(self._ids)} | more)
        )
        letters = [self.outbox.letter(address, id) for id, address in self.outbox.pending().items()]
        self.outbox.remove(letters)
        return {letter.address: letter for letter in letters}
