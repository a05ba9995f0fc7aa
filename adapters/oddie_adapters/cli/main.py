"""The command line: a front end, one of the program's own commands, or one game command."""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from oddie import Refusal, StoreError
from oddie_adapters.cli.host import Program
from oddie_adapters.terminal.console import Console

_TYPED_FACES = r"(?i)(?:^|\s)rolled\s+[-+−\d][-+−\d\s,]*$"
DEFAULT_FRONT_END = "repl"

TOOLS = {
    "run": ("script", "Play commands from a file or standard input, one a line."),
    "serve": ("serving", "Run every chat network that is set up, in one process."),
    "backup": ("backups", "Save all games to one file. It is safe while Oddie runs."),
    "copy": ("backups", "Restore a backup, or move between SQLite and PostgreSQL."),
    "plugin": ("plugin_tool", "Make, check or list plugins."),
}
"""name → the module of this package that has a click command of that name, and a summary."""


def main(argv: Sequence[str] | None = None) -> int:
    _use_utf8()
    try:
        with Program() as program:
            return _dispatch_and_log_faults(program, list(sys.argv[1:] if argv is None else argv))
    except (StoreError, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python would otherwise complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _dispatch_and_log_faults(program: Program, args: list[str]) -> int:
    try:
        return _dispatch(program, args)
    except (StoreError, Refusal, BrokenPipeError):
        raise
    except Exception as error:
        program.start_logging().exception("oddie %s failed", args[:1])
        raise Refusal(
            f"Oddie or a plugin hit a fault ({type(error).__name__}). "
            f"The details are in {program.home / 'oddie.log'}, for a bug report."
        ) from None


def _dispatch(program: Program, args: list[str]) -> int:
    name, *rest = args or [DEFAULT_FRONT_END]
    if name in TOOLS:
        program.start_logging()
        return _run_tool(program, name, rest)
    if name.startswith("-"):
        return _run_option(program, name)
    program.report_problems()
    if front_end := program.catalogue.front_ends.get(name):
        program.start_logging()
        return front_end.run(program, rest)
    console = Console(program.engine, program.home)
    return 0 if console.play(_command_line(args), steps=False) else 1


def _command_line(args: list[str]) -> str:
    """Puts back the quotes that the shell took from a phrase."""
    return " ".join([args[0], *map(_requoted, args[1:])])


def _requoted(arg: str) -> str:
    key, equals, value = arg.partition("=")
    if " " not in arg or '"' in arg or re.search(_TYPED_FACES, arg):
        return arg
    return f'{key}="{value}"' if equals and key.isidentifier() else f'"{arg}"'


def _run_tool(program: Program, name: str, args: list[str]) -> int:
    import click

    tool = getattr(import_module(f"oddie_adapters.cli.{TOOLS[name][0]}"), name)
    tool.help = tool.help or TOOLS[name][1]
    try:
        return int(tool.main(args, f"oddie {name}", standalone_mode=False, obj=program) or 0)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 130


def _run_option(program: Program, flag: str) -> int:
    if flag == "--version":
        from importlib.metadata import version

        print(f"oddie {version('oddie')}")
        return 0
    if flag not in ("-h", "--help"):
        print(f"There is no option {flag}. Try: oddie --help", file=sys.stderr)
        return 2
    front_ends = program.catalogue.front_ends.values()
    forms = {"" if end.name == DEFAULT_FRONT_END else end.name: end.summary for end in front_ends}
    forms["COMMAND"] = "Send one game command, such as: oddie roll 4d6kh3. See: oddie help"
    forms |= {name: summary for name, (_, summary) in TOOLS.items()}
    print("A referee's assistant and solo oracle for tabletop role-playing games.\n")
    for name, summary in sorted(forms.items()):
        print(f"  oddie {name:<9} {summary}")
    print(f"\nGames are kept in {program.home}; ODDIE_HOME changes that.")
    return 0


def _use_utf8() -> None:
    """Pipes carry UTF-8 whatever the locale, and no letter that a screen lacks is fatal."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
