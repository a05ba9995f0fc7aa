"""Calls what a system declares and no move calls: its status, sheets, map, odds and completions."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import json

from oddie import Block, Command, PluginError, Refusal, Status, System, View, Viewer, plain
from oddie_adapters.plugin_kit.bot.findings import Crash
from oddie_adapters.plugin_kit.bot.harness import Harness
from oddie_adapters.plugin_kit.bot.lines import examples_of


def probe(game: Harness, players: Sequence[str]) -> None:
    own = game.view(players[0])
    for viewer in (Viewer(), own.viewer, Viewer(secrets=True)):
        _probe_view(game, game.view(players[0], viewer))
    fork = game.fork()
    for command in game.system.commands:
        if game.may_use(command, players[0]):
            with game.catching(f"completing “{command.name}”", command.run):
                game.complete(f"{command.name} ", players[0])
        for line in examples_of(command)[:1] if command.reads else ():
            fork.send(line, players[0])
    fork.send("log")


def probe_odds(game: Harness, command: Command, line: str, player: str) -> bool:
    """Asks for the odds of a line, and gives whether there were any to work out just now."""
    with game.catching(f"the odds of “{line}”", command.check or command.odds):
        try:
            outcomes = game.view(player).odds(line)
        except Refusal:
            return False
        if not all(isinstance(name, str) for name in outcomes):
            raise PluginError("an outcome's name is not text", fix="Name each with a string.")
    return True


def check_blocks(blocks: Iterable[Block]) -> None:
    blocks = list(blocks)
    if not all(isinstance(each, Block) for each in blocks):
        raise PluginError("it gave something that is no block", fix="Wrap text in oddie.Story.")
    plain(blocks)


def _probe_view(game: Harness, view: View[Any]) -> None:
    system = game.system
    with game.catching("steps", system.steps):
        steps = list(system.steps(view)) if system.steps else []
        unknown = [line for line in steps if game.command(line) is None]
    if unknown:
        fault = f"steps gives “{unknown[0]}”, which starts with no command's name. Correct it."
        raise Crash(game.finding(fault, system.steps))
    for name, check in _CHECKS.items():
        if (function := getattr(system, name)) and (view.viewer.secrets or name != "secrets"):
            with game.catching(name, function):
                check(function(view))
    with game.catching("party", None):
        _probe_party(system, view)
    with game.catching("reading the sheets and secrets", None):
        view.parts(object)
        view.overview()


_CHECKS: dict[str, Callable[[Any], object]] = {
    "status": lambda status: json.decode(json.encode(status), type=Status),
    "waiting": list,
    "parts": list,
    "chart": lambda chart: check_blocks(filter(None, [chart])),
    "sheets": check_blocks,
    "secrets": check_blocks,
}
"""For each of a system's functions of the view, what tries out its result."""


def _probe_party(system: System[Any], view: View[Any]) -> None:
    if party := system.party:
        party.join_steps(view)
        check_blocks(party.sheets(view))
        for member in party.everyone(view.state):
            json.encode(party.data(view, member))
            list(party.details(view, member) if party.details else ())
