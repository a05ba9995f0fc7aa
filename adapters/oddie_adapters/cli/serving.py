"""`oddie serve`: every front end that offers a service and is set up, in one process."""

import asyncio
import os
from collections.abc import Iterable
from functools import partial

import click

from oddie import Refusal, Service, listed
from oddie_adapters.cli.host import Program
from oddie_chat.running import run_until_stopped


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
    return run_until_stopped(partial(_together, services))


async def _together(services: Iterable[Service], stop: asyncio.Event) -> None:
    """When one ends, the rest stop cleanly: a supervisor can see an exit, but not half a bot."""

    async def run(service: Service) -> None:
        try:
            await service(stop)
        finally:
            stop.set()

    for outcome in await asyncio.gather(*map(run, services), return_exceptions=True):
        if outcome:
            raise outcome
