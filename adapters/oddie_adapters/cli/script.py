"""`oddie run`: commands from a file or a pipe."""

from pathlib import Path

import click

from oddie_adapters.cli.host import Program
from oddie_adapters.terminal.console import Console
from oddie_adapters.terminal.script_lines import script_lines


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command.")
@click.option("--seed", type=int, help="Roll the same dice every time.")
@click.pass_obj
def run(program: Program, file: Path | None, as_json: bool, seed: int | None) -> int:
    program.seed = seed
    program.report_problems()
    console = Console(program.engine, program.home)
    play = console.play_as_json if as_json else console.play_with_echo
    worked = [play(line) for line in script_lines(None if file == Path("-") else file)]
    return 0 if all(worked) else 1
