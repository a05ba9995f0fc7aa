"""The commands, tables and system that Oddie itself provides, registered like any plugin's."""

from collections.abc import Iterable
from typing import Any

from oddie._commands import (
    asking,
    help,
    journal,
    kit,
    library,
    lobby,
    odds,
    refereeing,
    rolling,
    status,
    undo,
)
from oddie._commands.freeform import FREEFORM
from oddie._declarations.command import Command
from oddie._declarations.system import System
from oddie._hooks import hookimpl
from oddie._tables import oracle
from oddie._tables.table import Table

_SUBJECTS = (status, undo, rolling, asking, odds, library, kit, journal, refereeing, lobby, help)


@hookimpl
def oddie_commands() -> Iterable[Command]:
    return [command for subject in _SUBJECTS for command in subject.COMMANDS]


@hookimpl
def oddie_systems() -> Iterable[System[Any]]:
    return [FREEFORM]


@hookimpl
def oddie_tables() -> Iterable[Table]:
    return [oracle.WORDING, oracle.LIKELIHOODS, *kit.TABLES]
