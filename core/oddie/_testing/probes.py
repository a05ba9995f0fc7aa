"""Calls the parts of a system that no move does: its status, sheets, map and completions."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from oddie._declarations.system import Status
from oddie._engine.completion import complete
from oddie._engine.permissions import permits
from oddie._engine.view import View
from oddie._errors import PluginError
from oddie._messages.audience import ONLOOKER, Viewer
from oddie._messages.blocks import Block
from oddie._messages.plain import plain
from oddie._testing.examples import examples_of
from oddie._testing.findings import Crash
from oddie._testing.rig import Rig


def probe(rig: Rig, players: Sequence[str]) -> None:
    own = rig.view(players[0])
    for viewer in (ONLOOKER, own.viewer, Viewer(secrets=True)):
        _ask(rig, View(own._sitting, own._player, viewer))
    fork = rig.fork()
    for command in rig.sitting.system.commands:
        with rig.watching(f"completing “{command.name}”", command.run):
            if permits(command, own):
                complete(f"{command.name} ", own)
        for line in examples_of(command)[:1] if command.reads else ():
            fork.send(line, players[0])
    fork.send("log")


def _ask(rig: Rig, view: View[Any]) -> None:
    system = rig.sitting.system
    with rig.watching("steps", system.steps):
        steps = list(system.steps(view)) if system.steps else []
        unknown = [line for line in steps if rig.command(line) is None]
    if unknown:
        fault = f"steps gives “{unknown[0]}”, which starts with no command's name. Correct it."
        raise Crash(rig.found(fault, system.steps))
    with rig.watching("status", system.status):
        json.decode(json.encode(system.status(view) if system.status else Status()), type=Status)
    with rig.watching("waiting", system.waiting):
        list(system.waiting(view) if system.waiting else ())
    with rig.watching("chart", system.chart):
        plain(filter(None, [system.chart(view) if system.chart else None]))
    secrets = system.secrets if view.viewer.secrets else None
    for name, show in (("sheets", system.sheets), ("secrets", secrets)):
        with rig.watching(name, show):
            blocks = list(show(view)) if show else []
            if not all(isinstance(each, Block) for each in blocks):
                raise PluginError("it must give blocks, such as oddie.Story")
            plain(blocks)
