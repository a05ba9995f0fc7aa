"""`import`, and its report."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import to_builtins

from oddie import limits
from oddie._commands.library.tables import GROUP, listing_data, listing_grid
from oddie._declarations.arguments import Text
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._engine.permissions import require_powers
from oddie._errors import Refusal
from oddie._language.words import quote
from oddie._messages.blocks import Aside, File, Heading
from oddie._messages.wording import clipped, counted

if TYPE_CHECKING:
    from oddie._engine.importing import Import, Remark

_LISTED_IN_A_CHAT = 30
_LISTED_IN_A_TERMINAL = 1_000
_LISTED_IN_A_REFUSAL = 10
_NOT_A_PATH = re.compile(r'\n|^\s*[{\[]\s*["{]|: .*,')


@privileged()
@command(
    "Import tables from a file, a folder, an attachment, or text pasted after the command.",
    Text("file", optional=True, verbatim=True, longest=limits.LINE_CHARACTERS),
    examples=["import Omens: a crow, a cold wind, a bell, silence"],
    group=GROUP,
    takes_file=True,
    heavy=True,
)
def import_(turn: CoreTurn, file: str | None) -> None:
    from oddie._engine.importing import PASTED, Import

    work, tables = turn.work, turn.work.tables
    owns = turn.player.id == work.roster.owner
    if not owns:
        require_powers(turn, work, "Only the referee or the game's owner can import tables.")
    job = Import(turn.context.registry.importers.values(), turn.context.request.progress)
    job.read(_files(turn, file, PASTED))
    job.add_to(tables, tables.owners if owns else tables.games)
    if not job.listings:
        reasons = _lines(job.passed_over, _LISTED_IN_A_REFUSAL, files=True)
        raise Refusal("\n".join(["Nothing was imported.", *reasons]))
    _report(turn, job, "the library" if owns else "this game")
    turn.data |= {
        "tables": listing_data(job.listings),
        "warnings": to_builtins(job.warnings),
        "passed_over": to_builtins(job.passed_over),
    }


def _files(turn: CoreTurn, text: str | None, pasted: str) -> Sequence[File]:
    request = turn.context.request
    if text and _NOT_A_PATH.search(text) and not request.attachment:
        return [File(pasted, text.encode())]
    if files := turn.files(text, limits.IMPORT_BYTES):
        return files
    if request.files and text:
        raise Refusal(f"There are no files in {text}. Check the path.")
    if request.files:
        raise Refusal("Name a file or a folder, or paste a table on the lines after the command.")
    raise Refusal("Attach a file to the command, or paste a table on the lines after it.")


def _report(turn: CoreTurn, job: "Import", where: str) -> None:
    most = _LISTED_IN_A_TERMINAL if turn.takes_paths else _LISTED_IN_A_CHAT
    sources = {listing.source for listing in job.listings}
    several = len(sources | {remark.file for remark in job.passed_over}) > 1
    origin = counted(len(sources), "file") if len(sources) > 1 else job.listings[0].source
    again = f", replacing {job.replaced:,} from before" if job.replaced else ""
    turn.tell(
        Aside(f"Imported {counted(len(job.listings), 'table')} from {origin} to {where}{again}."),
        listing_grid(job.listings[:most]),
    )
    if len(job.listings) > most:
        turn.tell(Aside(f"… and {len(job.listings) - most:,} more, which “tables” lists."))
    for title, remarks in (("Warnings", job.warnings), ("Passed over", job.passed_over)):
        if remarks:
            turn.tell(Heading(title), *map(Aside, _lines(remarks, most, files=several)))
    turn.offer(*[f"table {quote(listing.id)}" for listing in job.listings if listing.listed][:3])


def _lines(remarks: Sequence["Remark"], most: int, *, files: bool) -> list[str]:
    lines = []
    for remark in remarks[:most]:
        file = remark.file if files or not remark.line else ""
        where = ", ".join(filter(None, (file, f"line {remark.line}" if remark.line else "")))
        about = f" ({clipped(remark.about)})" if remark.about else ""
        lines.append(f"{where if file else where.capitalize()}{about}: {remark.text.rstrip('.')}.")
    if len(remarks) > most:
        lines.append(f"… and {len(remarks) - most:,} more.")
    return lines
