"""The core's own commands and tables, registered through the same hooks as any plugin's."""

from collections.abc import Iterable

from oddie._commands import COMMANDS
from oddie._declarations.command import Command
from oddie._hosting.hooks import hookimpl
from oddie._tables import oracle
from oddie._tables.table import Table

ODDIE_BUILT_IN = True


@hookimpl
def oddie_commands() -> Iterable[Command]:
    return COMMANDS


@hookimpl
def oddie_tables() -> Iterable[Table]:
    return [oracle.WORDING, oracle.LIKELIHOODS]
