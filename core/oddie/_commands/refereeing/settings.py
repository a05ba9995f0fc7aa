"""`set` and `settings`."""

from typing import Any

from oddie._declarations.arguments import Choice, Name
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._declarations.setting import Setting
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import execution_of
from oddie._engine.settings import DICE, PACE
from oddie._messages.blocks import Aside, Grid, Styled

GROUP = "Referee"


def _settings(view: View[Any]) -> dict[str, Setting[Any]]:
    system = execution_of(view).work.system
    paced = [PACE] if any(command.paced for command in system.commands) else []
    return {setting.name: setting for setting in (*system.settings, DICE, *paced)}


def _summaries(view: View[Any]) -> dict[str, str]:
    return {name: setting.allowed() for name, setting in _settings(view).items()}


@privileged()
@command(
    "Change a setting of this game.",
    Choice("setting", _summaries),
    Name("value"),
    examples=["set dice ask"],
    who=Who.REFEREE,
    alone="settings",
    kind="setup",
    group=GROUP,
)
def set_(turn: CoreTurn, setting: str, value: str) -> None:
    declared = _settings(turn)[setting]
    chosen = turn.work.game.play.settings[setting] = declared.read(value)
    turn.tell(Aside([f"{setting} is now ", Styled(declared.shown(chosen)), "."]))
    turn.data |= {"setting": setting, "value": chosen}


@privileged()
@command("List this game's settings.", reads=True, group=GROUP)
def settings(turn: CoreTurn) -> None:
    every = _settings(turn).values()
    rows = [(each.name, each.shown(turn.setting(each)), each.summary) for each in every]
    turn.tell(Grid(rows, ("Setting", "Now", "Meaning")))
    turn.data["settings"] = {each.name: turn.setting(each) for each in every}


COMMANDS = [set_, settings]
