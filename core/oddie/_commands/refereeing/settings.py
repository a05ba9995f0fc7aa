"""`set` and `settings`."""

from typing import Any

from oddie._declarations.command import Who, command
from oddie._declarations.setting import Setting
from oddie._engine.settings import DICE, PACE
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View, sitting_of
from oddie._language.arguments import Choice, Name
from oddie._messages.blocks import Aside, Grid, Styled

GROUP = "Referee"


def _settings(view: View[Any]) -> dict[str, Setting[Any]]:
    system = sitting_of(view).system
    paced = [PACE] if any(command.paced for command in system.commands) else []
    return {setting.name: setting for setting in (*system.settings, DICE, *paced)}


def _summaries(view: View[Any]) -> dict[str, str]:
    return {name: setting.allowed() for name, setting in _settings(view).items()}


@command(
    "Change a setting of this game.",
    Choice("setting", _summaries),
    Name("value"),
    examples=["set dice ask"],
    who=Who.REFEREE,
    alone="settings",
    group=GROUP,
)
def set_(turn: CoreTurn, setting: str, value: str) -> None:
    declared = _settings(turn)[setting]
    chosen = turn.sitting.game.play.settings[setting] = declared.read(value)
    turn.tell(Aside([f"{setting} is now ", Styled(declared.shown(chosen)), "."]))
    turn.data |= {"setting": setting, "value": chosen}


@command("List this game's settings.", reads=True, group=GROUP)
def settings(turn: CoreTurn) -> None:
    every = _settings(turn).values()
    rows = [(each.name, each.shown(turn.setting(each)), each.summary) for each in every]
    turn.tell(Grid(rows, ("Setting", "Now", "Meaning")))
    turn.data["settings"] = {each.name: turn.setting(each) for each in every}


COMMANDS = [set_, settings]
