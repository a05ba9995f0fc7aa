"""Calls the parts of a system that no move does: its status, sheets, map and completions."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from oddie import Block, PluginError, Status, View, Viewer, plain
from oddie_adapters.plugin_kit.bot.examples import examples_of
from oddie_adapters.plugin_kit.bot.findings import Crash
from oddie_adapters.plugin_kit.bot.harness import Harness


def probe(game: Harness, players: Sequence[str]) -> None:
    own = game.view(players[0])
    for viewer in (Viewer(), own.viewer, Viewer(secrets=True)):
        _ask(game, game.view(players[0], viewer))
    fork = game.fork()
    for command in game.system.commands:
        with game.watching(f"completing “{command.name}”", command.run):
            if own.may_use(command.name):
                game.complete(f"{command.name} ", players[0])
        for line in examples_of(command)[:1] if command.reads else ():
            fork.send(line, players[0])
    fork.send("log")


def _ask(game: Harness, view: View[Any]) -> None:
    system = game.system
    with game.watching("steps", system.steps):
        steps = list(system.steps(view)) if system.steps else []
        unknown = [line for line in steps if game.command(line) is None]
    if unknown:
        fault = f"steps gives “{unknown[0]}”, which starts with no command's name. Correct it."
        raise Crash(game.found(fault, system.steps))
    with game.watching("status", system.status):
        json.decode(json.encode(system.status(view) if system.status else Status()), type=Status)
    with game.watching("waiting", system.waiting):
        list(system.waiting(view) if system.waiting else ())
    with game.watching("chart", system.chart):
        plain(filter(None, [system.chart(view) if system.chart else None]))
    secrets = system.secrets if view.viewer.secrets else None
    for name, show in (("sheets", system.sheets), ("secrets", secrets)):
        with game.watching(name, show):
            blocks = list(show(view)) if show else []
            if not all(isinstance(each, Block) for each in blocks):
                raise PluginError("it must give blocks, such as oddie.Story")
            plain(blocks)
