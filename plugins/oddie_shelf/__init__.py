"""Games that people play, each one game file with no code of its own."""

from collections.abc import Iterable
from pathlib import Path

import oddie

ODDIE_BUILT_IN = True

_GAMES = ("ironsworn", "starforged", "cairn", "blades", "fate", "24xx")


@oddie.hookimpl
def oddie_game_files() -> Iterable[Path]:
    return [Path(__file__).with_name(f"{name}.toml") for name in _GAMES]
