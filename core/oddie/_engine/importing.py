"""From files to a library: all that the formats have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from zlib import crc32

from msgspec import Struct, json
from msgspec.structs import replace

from oddie import limits
from oddie._declarations.importer import Document, Importer
from oddie._engine.game_file import GameFile
from oddie._engine.game_tables import GameTables
from oddie._errors import Refusal
from oddie._game_format import GameFormat
from oddie._messages.blocks import File
from oddie._messages.wording import printable
from oddie._patterns import lazy_pattern
from oddie._saves.library import Library, Listing
from oddie._tables.building import Built, build, check_size, short
from oddie._tables.checks import flaws
from oddie._tables.decoding import NotText, decoded
from oddie._tables.draft import Draft
from oddie._tables.linking import Linker
from oddie._tables.naming import name_all, title_of_file
from oddie._tables.slugs import slug
from oddie._tables.table import Table

PASTED = "pasted text"
_EMPTY = "it is empty, so it holds no table"
_NO_TABLE = "it holds no table with any rows in it"
_GUESSED = "it was read as {encoding}. If letters look wrong, save it as UTF-8"
_TOO_MANY_CELLS = "One import can hold {limit:,} cells at most. Import it in parts."
_TOO_MUCH_TEXT = "One import can hold {limit:,} characters at most. Import it in parts."
_TOO_MANY_TABLES = "One import can hold {limit:,} tables at most. Import it in parts."
_LONGEST_HEADING = 300
_FENCED = lazy_pattern(r"(\s*+)```[\w-]*+(\n(?:(?!```).*+\n)*+)```\s*+")

Progress = Callable[[str, int, int], None]


class Remark(Struct, frozen=True, order=True):
    """Something to tell the user about a place in a file. `line` is 0 for the whole file."""

    file: str
    line: int
    about: str
    text: str


class Import:
    """One `import`. It writes nothing, so an attempt that meets a conflict can use it again."""

    def __init__(
        self,
        importers: Iterable[Importer],
        formats: Iterable[GameFormat],
        progress: Progress | None,
    ) -> None:
        self._importers = sorted(importers, key=lambda importer: importer.order)
        self._formats = list(formats)
        self.games: list[GameFile] = []
        """The files that hold a whole game. They are not read yet."""
        self._progress: Progress = progress or (lambda *_: None)
        self._batch: list[Built] = []
        self._cells = self._characters = 0
        self.listings: list[Listing] = []
        self.encoded: list[bytes] = []
        """The table of each listing, as JSON."""
        self.replaced: list[Listing] = []
        self.warnings: list[Remark] = []
        self._file_warnings: list[Remark] = []
        self.passed_over: list[Remark] = []

    def read(self, files: Sequence[File], *, pasted: bool) -> None:
        """A file that cannot be read is passed over, so that it does not hold up its folder."""
        done, total = 0, sum(len(file.data) for file in files)
        for file in files:
            name, before = printable(file.name), self._found()
            self._progress(f"Reading {name}", done, total)
            for draft, share in self._drafts(name, file.data, pasted):
                self._progress(f"Reading {name}", done + int(share * len(file.data)), total)
                self._take(draft, name)
            if self._found() == before:
                self.passed_over.append(
                    Remark(name, 0, "", _NO_TABLE if file.data.strip() else _EMPTY)
                )
            done += len(file.data)

    @property
    def remarks(self) -> list[str]:
        """What the importers have to say of their tables."""
        return list(dict.fromkeys(printable(e.draft.remark) for e in self._batch if e.draft.remark))

    def _found(self) -> int:
        return len(self._batch) + len(self.games) + len(self.passed_over)

    def _drafts(self, name: str, data: bytes, pasted: bool) -> Iterator[tuple[Draft, float]]:
        """Each draft, and how far through the file it is."""
        before, kept = len(self._batch), len(self._batch) + len(self.games)
        try:
            if len(data) > limits.FILE_BYTES:
                raise Refusal(f"It is over the limit of {limits.FILE_BYTES >> 20} MB. Split it up.")
            drafts, lines, guess = self._recognised(name, data, pasted)
            for draft in drafts:
                check_size(draft.rows, draft.title or name)
                yield draft, min(1, draft.line / lines)
        except Refusal as refusal:
            del self._batch[before:]
            self.passed_over.append(Remark(name, 0, "", printable(refusal.reason)))
            return
        if guess and len(self._batch) + len(self.games) > kept:
            self._file_warnings.append(Remark(name, 0, "", _GUESSED.format(encoding=guess)))

    def _recognised(
        self, name: str, data: bytes, pasted: bool
    ) -> tuple[Iterable[Draft], int, str | None]:
        """A file's drafts, its number of lines, and its encoding if that was a guess."""
        try:
            text, guess = decoded(data)
        except NotText:
            if (drafts := self._ask(Document(name, "", data), binary=True)) is None:
                raise
            return drafts, limits.FILE_LINES, None
        lines = text.count("\n") + 1
        if lines > limits.FILE_LINES:
            raise Refusal(f"It is over the limit of {limits.FILE_LINES:,} lines. Split it up.")
        document = Document(name, _unfenced(text), data, pasted)
        if game := GameFile.recognised(document, self._formats):
            self.games.append(game)
            return (), lines, guess
        return self._ask(document, binary=False) or (), lines, guess

    def _ask(self, document: Document, *, binary: bool) -> Iterable[Draft] | None:
        """The answer of the first importer that knows the format."""
        answers = (each.read(document) for each in self._importers if each.binary == binary)
        return next((answer for answer in answers if answer is not None), None)

    def _take(self, draft: Draft, name: str) -> None:
        title = short(draft.title) or title_of_file(name)
        try:
            if draft.passed_over:
                raise Refusal(draft.passed_over)
            built = build(draft, name, title)
        except Refusal as refusal:
            is_about_the_file = draft.passed_over and not (draft.title or draft.line)
            about = "" if is_about_the_file else title
            self.passed_over.append(Remark(name, draft.line, about, printable(refusal.reason)))
            return
        within = tuple(heading[:_LONGEST_HEADING] for heading in draft.within)
        built.draft = replace(draft, rows=(), within=within)
        self._batch.append(built)
        self._cells += sum(len(row.cells) for row in built.table.rows)
        self._characters += sum(len(cell) for row in built.table.rows for cell in row.cells)
        for size, limit, reason in (
            (self._cells, limits.IMPORT_CELLS, _TOO_MANY_CELLS),
            (self._characters, limits.IMPORT_CHARACTERS, _TOO_MUCH_TEXT),
            (len(self._batch), limits.LIBRARY_TABLES, _TOO_MANY_TABLES),
        ):
            if size > limit:
                raise Refusal(reason.format(limit=limit))

    def prepare(
        self, tables: GameTables, library: Library, may_replace: Callable[[Listing], bool]
    ) -> None:
        """Names, links and checks the tables, for the library as it now stands."""
        self.listings, self.replaced, self.warnings = [], [], [*self._file_warnings]
        batch = [replace(built, warnings=[*built.warnings]) for built in self._batch]
        tables.budget.limits_reading = False
        visible = tables.seen_from(library)
        earlier = {
            (listing.source, listing.origin): listing for listing in library.listings.values()
        }
        origins = list(_origins(batch))
        for index, built in enumerate(batch):
            while (listing := earlier.get(origins[index])) and not may_replace(listing):
                origins[index] = listing.source, f"{listing.origin}, private"
            if listing:
                built.table = replace(built.table, id=listing.id)
                self.replaced.append(listing)
        name_all(batch, tables.ids_taken_in(library), tables.reserved_ids())
        for built, origin in zip(batch, origins, strict=True):
            if (listing := earlier.get(origin)) and listing.former_ids:
                built.table = replace(built.table, title=listing.title)
        new = {built.table.id: built.table for built in batch}
        known = {key: listing.id for listing in visible.listings() for key in listing.keys}

        def find(id: str) -> Table | None:
            return new.get(id) or visible.find(id)

        linker = Linker(batch, known, lambda id: find(id) is not None)
        for done, (built, origin) in enumerate(zip(batch, origins, strict=True)):
            self._progress("Checking tables", done, len(batch))
            linker.link(built)
            found = [(built.lines[flaw.row], flaw.text) for flaw in flaws(built.table, find)]
            self.warnings += [
                Remark(built.source, line, built.table.id, printable(text))
                for line, text in sorted({*built.warnings, *found})
            ]
            self.listings.append(_listing(built, origin[1], earlier.get(origin)))
        self.encoded = [json.encode(built.table) for built in batch]


def _unfenced(text: str) -> str:
    """Chats put pasted text in a code fence. Its lines keep their numbers."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _origins(batch: Sequence[Built]) -> Iterator[tuple[str, str]]:
    """Each table's file, and a name for its place there that survives edits to its rows."""
    seen: Counter[tuple[str, str]] = Counter()
    for built in batch:
        draft = built.draft
        path = "/".join(map(slug, [draft.id] if draft.id else [*draft.within, draft.title]))
        if built.source == PASTED and not path:  # Nothing says that it is an earlier one again.
            path = str(crc32(json.encode(built.table)))
        seen[built.source, path] += 1
        yield built.source, f"{path}#{seen[built.source, path]}"


def _listing(built: Built, origin: str, earlier: Listing | None) -> Listing:
    return replace(
        Listing.of(built.table),
        rows=built.size,
        source=built.source,
        origin=origin,
        keys=tuple(map(printable, built.draft.keys)),
        former_ids=earlier.former_ids if earlier else (),
        shared_with=earlier.shared_with if earlier else (),
        imported_in=earlier.imported_in if earlier else (),
        predates_sharing=earlier.predates_sharing if earlier else False,
    )
