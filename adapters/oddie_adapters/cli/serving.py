"""`oddie serve`: every front end that offers a service and is set up, in one process."""

import os

import click

from oddie import Refusal, listed
from oddie_adapters.cli.host import Program
from oddie_chat import run_services


@click.command(epilog="Each network has the settings that its own command lists with --help.")
@click.option("--config", metavar="FILE", help="Default: oddie.toml in the data folder.")
@click.pass_obj
def serve(program: Program, config: str | None) -> int:
    if config:
        os.environ["ODDIE_CONFIG"] = config
    program.report_problems()
    offers = {
        name: end.service for name, end in program.catalogue.front_ends.items() if end.service
    }
    services = [service for offer in offers.values() if (service := offer(program))]
    if not services:
        helps = listed([f"oddie {name} --help" for name in offers], "or")
        raise Refusal(f"No network is set up yet. For the settings, see {helps}.")
    _ = program.engine  # A database that cannot be opened is reported before anything connects.
    return run_services(*services)
