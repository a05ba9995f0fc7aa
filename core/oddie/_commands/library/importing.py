"""`import`, and its report."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from msgspec import to_builtins

from oddie import limits
from oddie._commands.library.sharing import (
    hearers_of_a_private_change,
    is_in_the_open,
    require_owner_or_powers,
)
from oddie._commands.library.tables import GROUP, listing_data, listing_grid
from oddie._declarations.arguments import Text
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.words import quote
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Block, File, Heading
from oddie._messages.wording import clipped, counted
from oddie._patterns import lazy_pattern
from oddie._saves.library import Library, Listing

if TYPE_CHECKING:
    from oddie._engine.importing import Import, Remark

_LISTED_IN_A_CHAT = 30
_LISTED_IN_A_TERMINAL = 1_000
_LISTED_IN_A_REFUSAL = 10
_NOT_A_PATH = lazy_pattern(r'\n|^\s*+[{\[]\s*+["{]|^(?>.*?: ).*,')
_MAY_BE_A_TABLE = lazy_pattern(r": |^[0-9]++(?:[-–][0-9]++|[.):]) ")
_EXTENSION = lazy_pattern(r"\.[a-z]\w{0,7}$|/$", re.I)
_HEADLINES = {
    # By whether the tables are for this game only, and whether they replace any.
    (False, False): "Imported {tables} from {source} to the library.",
    (False, True): "Imported {tables} from {source} to the library, replacing {old:,} from before.",
    (True, False): "Imported {tables} from {source} to this game.",
    (True, True): "Imported {tables} from {source} to this game, replacing {old:,} from before.",
}
_PLACES = {
    # By whether a remark names its file, its line and its table.
    (True, True, True): "{file}, line {line} ({about}): {text}.",
    (True, True, False): "{file}, line {line}: {text}.",
    (True, False, True): "{file} ({about}): {text}.",
    (True, False, False): "{file}: {text}.",
    (False, True, True): "Line {line} ({about}): {text}.",
    (False, True, False): "Line {line}: {text}.",
}


@privileged()
@command(
    "Import tables or a game from a file, a folder, an attachment, or pasted text.",
    Text("file", optional=True, verbatim=True, longest=limits.LINE_CHARACTERS),
    examples=["import Omens: a crow, a cold wind, a bell, silence"],
    group=GROUP,
    takes_file=True,
    heavy=True,
    prominence=1,
    kind="setup",
)
def import_(turn: CoreTurn, file: str | None) -> None:
    tables, openly, owns = turn.work.tables, is_in_the_open(turn), turn.work.roster.speaker_is_owner
    if openly:
        require_owner_or_powers(turn, "Only the referee or the game's owner can import tables.")
    audience = hearers_of_a_private_change(turn)
    library = tables.games if openly and not owns else tables.speakers
    job = _prepared(turn, file, library, openly=openly)
    if job.games:
        from oddie._commands.library.game_files import import_games

        import_games(turn, job.games, openly=openly, audience=audience)
    elif not job.listings:
        reasons = _lines(job.passed_over, _LISTED_IN_A_REFUSAL, files=True)
        raise Refusal("\n".join(["Nothing was imported.", *reasons]))
    if job.listings:
        _add_tables(turn, job, library, audience, openly=openly)
    turn.tell(*_remarks(turn, job), to=audience)
    turn.data |= {
        "tables": listing_data(job.listings),
        "warnings": to_builtins(job.warnings),
        "passed_over": to_builtins(job.passed_over),
    }


def _add_tables(
    turn: CoreTurn, job: "Import", library: Library, audience: Audience, *, openly: bool
) -> None:
    work, tables = turn.work, turn.work.tables
    owns = work.roster.speaker_is_owner
    listings = [each.shared(work.game.id) if openly and owns else each for each in job.listings]
    if not openly:
        listings = [each.imported(work.game.id) for each in listings]
    if not turn.audience.table:
        tables.mark_secret(each.id for each in listings)
    library.add(zip(listings, job.encoded, strict=True))
    # That there was an earlier import, which the table never saw, is no news for the table.
    seen = [each for each in job.replaced if not (openly and owns) or tables.is_shared(each)]
    headline = _HEADLINES[library is tables.games, bool(seen)]
    turn.tell(*_report(turn, job, headline, len(seen)), to=audience)
    first = [listing.id for listing in job.listings if listing.listed][:3]
    turn.offer(*(f"table {quote(id)}" for id in first), to=audience)


def _prepared(turn: CoreTurn, text: str | None, library: Library, *, openly: bool) -> "Import":
    """The slow part. A busy game cannot starve it, since a conflict there repeats none of it."""
    from oddie._engine.importing import PASTED, Import

    context, tables = turn.context, turn.work.tables
    if "import" not in context.memo:
        importers, formats = context.registry.importers, context.registry.rules.formats
        read = Import(importers.values(), formats.values(), context.request.progress)
        files = _files(turn, text)
        read.read(files or [File(PASTED, (text or "").encode())], pasted=not files)
        context.memo["import"] = read
    job: Import = context.memo["import"]

    @cache
    def others_play(id: str) -> bool:
        game = turn.work.archive.game(id)
        return game is not None and turn.work.has_company(game)

    def may_replace(listing: Listing) -> bool:
        """What is imported in private never takes the place of a table that others can read."""
        return openly or not any(map(others_play, listing.shared_with))

    basis = [(each.holder, each.version) for each in (library, tables.owners, tables.games)]
    if context.memo.get("import basis") != basis:
        job.prepare(tables, library, may_replace)
        context.memo["import basis"] = basis
    return job


def _files(turn: CoreTurn, text: str | None) -> Sequence[File]:
    """The files that are attached or named. There are none if the text is itself the table."""
    request = turn.context.request
    typed = "" if request.attachment else text or ""
    if _NOT_A_PATH.search(typed):
        return ()
    if _MAY_BE_A_TABLE.search(typed) and not _EXTENSION.search(typed):
        with suppress(Refusal):  # A file may have such a name.
            return turn.files(typed, limits.IMPORT_BYTES)
        return ()
    if files := turn.files(text, limits.IMPORT_BYTES):
        return files
    if request.files and text:
        raise Refusal(f"There are no files in {text}. Check the path.")
    if request.files:
        raise Refusal("Name a file or a folder, or paste a table on the lines after the command.")
    raise Refusal("Attach a file to the command, or paste a table on the lines after it.")


def _report(turn: CoreTurn, job: "Import", headline: str, replaced: int) -> Iterator[Block]:
    most = _most_listed(turn)
    sources = {listing.source for listing in job.listings}
    origin = counted(len(sources), "file") if len(sources) > 1 else job.listings[0].source
    count = counted(len(job.listings), "table")
    yield Aside(headline.format(tables=count, source=origin, old=replaced))
    shown = [listing for listing in job.listings if listing.listed] or job.listings
    yield listing_grid(shown[:most])
    if len(shown) > most:
        yield Aside(f"… and {len(shown) - most:,} more, which “tables” lists.")
    if unlisted := len(job.listings) - len(shown):
        yield Aside(f"… and {counted(unlisted, 'table')} that only “tables all” shows.")
    yield from map(Aside, job.remarks[:most])


def _most_listed(turn: CoreTurn) -> int:
    return _LISTED_IN_A_TERMINAL if turn.takes_paths else _LISTED_IN_A_CHAT


def _remarks(turn: CoreTurn, job: "Import") -> Iterator[Block]:
    sources = {listing.source for listing in job.listings} | {g.document.name for g in job.games}
    several = len(sources | {remark.file for remark in job.passed_over}) > 1
    most = _most_listed(turn)
    for title, remarks in (("Warnings", job.warnings), ("Passed over", job.passed_over)):
        if remarks:
            yield Heading(title)
            yield from map(Aside, _lines(remarks, most, files=several))


def _lines(remarks: Sequence["Remark"], most: int, *, files: bool) -> list[str]:
    """A line for each remark. Advice that several of them end with is given once."""
    lines, advised, remarks = [], set(), list(dict.fromkeys(remarks))
    for remark in remarks[:most]:
        reason, _, advice = remark.text.rpartition(". ")
        text = reason if reason and advice in advised else remark.text.rstrip(".")
        advised.add(advice)
        place = _PLACES[files or not remark.line, bool(remark.line), bool(remark.about)]
        about = clipped(remark.about)
        lines.append(place.format(file=remark.file, line=remark.line, about=about, text=text))
    if len(remarks) > most:
        lines.append(f"… and {len(remarks) - most:,} more.")
    return lines
