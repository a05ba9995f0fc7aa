"""`oddie backup` and `oddie copy`."""

import os
import signal
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import click

from oddie import Refusal, counted
from oddie_adapters.cli.host import Program
from oddie_adapters.own_files import DATABASE, check_not_own
from oddie_adapters.storage import open_postgres
from oddie_adapters.storage.copying import copy_all, copy_to_file, copy_to_new_file
from oddie_adapters.storage.database import Database
from oddie_adapters.storage.sqlite import SqliteStore

Location = Path | str
"""A SQLite file, or the URL of a PostgreSQL database."""


@click.command(
    epilog="If FILE is a folder or is left out, the backup's name has the time. See also: copy"
)
@click.argument("file", required=False)
@click.pass_obj
def backup(program: Program, file: str | None) -> None:
    path = _location(file) if file else program.home / "backups"
    if not isinstance(path, Path):
        raise Refusal("A backup is a file. To fill another database, use: oddie copy --to URL")
    if not file or file.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112
        path /= f"oddie-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    check_not_own(path, program.home)
    with closing(_open_source(_own_database(program))) as source:
        count = copy_to_new_file(source, path)
    print(f"Saved and checked {counted(count, 'record')} in {path}.")


@click.command(epilog="Each is a file or a postgresql:// URL, and defaults to Oddie's database.")
@click.option("--from", "origin", metavar="SOURCE", help="The database to read.")
@click.option("--to", "to", metavar="TARGET", help="The database to fill. It must be new or empty.")
@click.pass_obj
def copy(program: Program, origin: str | None, to: str | None) -> None:
    if not (origin or to):
        raise Refusal("Give --from, --to or both. To restore a backup: oddie copy --from FILE")
    start, end = (_location(each) if each else _own_database(program) for each in (origin, to))
    own_file = os.path.realpath(program.home / DATABASE)  # A restore fills it, if it is empty.
    if isinstance(end, Path) and os.path.realpath(end) != own_file:
        check_not_own(end, program.home)
    with closing(_open_source(start)) as source:
        if isinstance(end, Path):
            count, label = copy_to_file(source, end), str(end)
        else:
            with closing(open_postgres(end)) as target:
                count, label = copy_all(source, target), target.label
    print(f"Copied and checked {counted(count, 'record')}, from {source.label} to {label}.")


def _own_database(program: Program) -> Location:
    return program.database_url or program.home / DATABASE


def _location(typed: str) -> Location:
    # A mistyped URL must not be taken for a path, which a message would quote, password and all.
    is_url = "://" in typed or "password=" in typed or (":" in typed and "@" in typed)
    return typed if is_url else Path(os.path.expanduser(typed))  # noqa: PTH111


def _open_source(location: Location) -> Database:
    # Treat SIGTERM like Ctrl-C, so that an unfinished copy is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(location, str):
        return open_postgres(location)
    if not os.path.isfile(location):  # noqa: PTH113
        raise Refusal(f"There is no database at {location}, so there is nothing to copy.")
    return SqliteStore(location, read_only=True)
