"""The Vault: two clocks. `clocks` shows both, and `tick` moves only the one that allows it."""

from msgspec import Struct, field

from oddie import System, command, hookimpl
from oddie.parts import Progress


class Vault(Struct):
    drill: Progress = field(default_factory=lambda: Progress(name="Drill", segments=4))
    alarm: Progress = field(
        default_factory=lambda: Progress(name="Alarm", segments=3, editable=True)
    )


@command("Drill the lock. A 1 or a 2 is heard.")
def drill(turn):
    vault = turn.state
    vault.drill.tick()
    if turn.roll(6).face <= 2:
        vault.alarm.tick()
    turn.tell("The door swings open." if vault.drill.full else f"Drill {vault.drill.face}")


@hookimpl
def oddie_systems():
    about = {"name": "vault", "title": "The Vault", "summary": "Open it before they come."}
    return [System(**about, state=Vault, commands=[drill])]
