"""`import`, and its report."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import to_builtins

from oddie import limits
from oddie._commands.library.tables import GROUP, card_data, card_grid
from oddie._commands.uploads import received
from oddie._declarations.command import command
from oddie._engine.permissions import require_powers
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._language.words import quote
from oddie._messages.blocks import Aside, File, Heading
from oddie._messages.wording import clipped, counted

if TYPE_CHECKING:
    from oddie._engine.importing import Import, Remark

_LISTED_IN_A_CHAT = 30
_LISTED_IN_A_TERMINAL = 1_000
_LISTED_IN_A_REFUSAL = 10
_NOT_A_PATH = re.compile(r'\n|^\s*[{\[]\s*["{]|: .*,')


@command(
    "Import tables from a file, a folder, an attachment, or text pasted after the command.",
    Text("file", optional=True, verbatim=True, longest=limits.LINE_CHARACTERS),
    examples=["import Omens: a crow, a cold wind, a bell, silence"],
    group=GROUP,
)
def import_(turn: CoreTurn, file: str | None) -> None:
    from oddie._engine.importing import PASTED, Import

    sitting, tables = turn.sitting, turn.sitting.tables
    owns = turn.manner.player == sitting.game.owner
    if not owns:
        require_powers(turn, "import tables, besides the game's owner")
    job = Import(sitting.catalogue.importers.values(), sitting.request.progress)
    job.read(_files(turn, file, PASTED))
    job.shelve(tables, tables.owners if owns else tables.games)
    if not job.cards:
        reasons = _lines(job.passed_over, _LISTED_IN_A_REFUSAL, files=True)
        raise Refusal("\n".join(["Nothing was imported.", *reasons]))
    _report(turn, job, "the library" if owns else "this game")
    turn.data |= {
        "tables": card_data(job.cards),
        "warnings": to_builtins(job.warnings),
        "passed_over": to_builtins(job.passed_over),
    }


def _files(turn: CoreTurn, text: str | None, pasted: str) -> Sequence[File]:
    request = turn.sitting.request
    if text and _NOT_A_PATH.search(text) and not request.attachment:
        return [File(pasted, text.encode())]
    if files := received(turn, text, limits.IMPORT_BYTES):
        return files
    if request.files and text:
        raise Refusal(f"There are no files in {text}. Check the path.")
    how = "Name a file or a folder" if request.files else "Attach a file to the command"
    raise Refusal(f"{how}, or paste a table on the lines after it.")


def _report(turn: CoreTurn, job: "Import", where: str) -> None:
    most = _LISTED_IN_A_TERMINAL if turn.sitting.request.files else _LISTED_IN_A_CHAT
    sources = {card.source for card in job.cards}
    several = len(sources | {remark.file for remark in job.passed_over}) > 1
    origin = counted(len(sources), "file") if len(sources) > 1 else job.cards[0].source
    again = f", replacing {job.replaced:,} from before" if job.replaced else ""
    turn.tell(
        Aside(f"Imported {counted(len(job.cards), 'table')} from {origin} to {where}{again}."),
        card_grid(job.cards[:most]),
    )
    if len(job.cards) > most:
        turn.tell(Aside(f"… and {len(job.cards) - most:,} more, which “tables” lists."))
    for title, remarks in (("Warnings", job.warnings), ("Passed over", job.passed_over)):
        if remarks:
            turn.tell(Heading(title), *map(Aside, _lines(remarks, most, files=several)))
    turn.offer(*[f"table {quote(card.id)}" for card in job.cards if card.listed][:3])


def _lines(remarks: Sequence["Remark"], most: int, *, files: bool) -> list[str]:
    lines = []
    for remark in remarks[:most]:
        file = remark.file if files or not remark.line else ""
        where = ", ".join(filter(None, (file, f"line {remark.line}" if remark.line else "")))
        about = f" ({clipped(remark.about)})" if remark.about else ""
        lines.append(f"{where if file else where.capitalize()}{about}: {remark.text.rstrip('.')}.")
    return lines + [f"… and {len(remarks) - most:,} more."] * (len(remarks) > most)
