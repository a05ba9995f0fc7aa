from oddie._declarations.command import Command
from oddie._tables.table import Table

COMMANDS: list[Command] = []
TABLES: list[Table] = []
