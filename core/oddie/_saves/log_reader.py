"""The log as one viewer reads it: numbered, and with what was undone, edited and cut applied."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from oddie._declarations.info import EntryKind, LogEntry
from oddie._messages.audience import Viewer
from oddie._messages.blocks import Die, Heading
from oddie._messages.told import Told
from oddie._patterns import lazy_pattern
from oddie._saves import own_words
from oddie._saves.log import Entry
from oddie._saves.numbering import Counts

_UNKNOWN: tuple[EntryKind, str] = "story", ""
_FIRST_RELEASE_KINDS: dict[str, EntryKind] = {
    "new": "opening",
    "scene": "scene",
    "note": "note",
    "say": "speech",
    "ask": "question",
    "roll": "roll",
    "table": "table",
    "propose": "proposal",
    "accept": "accepted",
    "reveal": "revealed",
    **dict.fromkeys(("undo", "redo", "load", "set"), "setup"),
}
_FIRST_RELEASE_SCENE_NUMBER = lazy_pattern(r"^Scene \d+: ")
_OLDER_PROSE = ("note", "say", "me")
"""The commands whose words an older release logged without marking them as a player's."""


class CommandNames(Struct, frozen=True):
    """What a game's commands declare today, by which an older release's entries are read."""

    of_the_system: Collection[str]
    setup: Collection[str]


def as_seen(
    newest_first: Iterable[Entry], counts: Counts, viewer: Viewer, commands: CommandNames
) -> Iterator[LogEntry]:
    """As much of each entry as the viewer may see."""
    counts = replace(counts, lengths=dict(counts.lengths))
    edits: dict[int, str] = {}
    cuts: set[int] = set()
    for entry, undone in _with_undone(e for e in newest_first if e.number <= counts.through):
        number = counts.latest(entry, viewer)
        counts.take_back(entry)
        if entry.amends and not undone:
            if entry.words is None:
                cuts.add(entry.amends)
            else:
                edits.setdefault(entry.amends, entry.words)
        whole, words = words_of(entry, commands), edits.pop(entry.number, None)
        if words is not None:
            whole = own_words.reworded(whole, words)
        if told := [each for each in whole if each.audience.admits(viewer)]:
            unknown = entry.secret and not (viewer.secrets or viewer.player == entry.player)
            kind, title = _UNKNOWN if unknown else kind_and_title(entry, commands)
            yield LogEntry(
                at=entry.at,
                player=entry.player,
                speaker=entry.speaker,
                character=None if unknown else entry.character,
                command="secret" if unknown else entry.command,
                kind=kind,
                title=title,
                told=told,
                rolled=entry.thrown > 0 and not unknown,
                undone=undone,
                omitted_dice=_omitted_dice(entry, viewer) if entry.omitted else {},
                number=number,
                edited=words is not None and own_words.told_in_own_words(told) is not None,
                cut=entry.number in cuts and bool(number),
            )


def _with_undone(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    redos, undone_from = 0, float("inf")
    for entry in newest_first:
        # Going backwards, a redo cancels the nearest undo that no later redo has cancelled.
        if entry.redoes:
            redos += 1
        elif entry.undoes is not None and redos:
            redos -= 1
        elif entry.undoes is not None:
            undone_from = min(undone_from, entry.undoes)
        # Nobody's entry is a pause or the like, which `undo` leaves in force.
        stands = entry.undoes is not None or entry.redoes or not entry.player
        yield entry, entry.number >= undone_from and not stands


def words_of(entry: Entry, commands: CommandNames) -> Sequence[Told]:
    """What an entry told, before any edit."""
    if entry.command in _OLDER_PROSE and entry.command not in commands.of_the_system:
        kind = kind_and_title(entry, commands)[0]
        if kind in own_words.KINDS:
            return own_words.upgraded(entry.told, kind)
    return entry.told


def _omitted_dice(entry: Entry, viewer: Viewer) -> Counter[Die]:
    dice = Counter[Die]()
    for tally in entry.omitted:
        if tally.audience.admits(viewer):
            dice.update(tally.dice())
    return dice


def kind_and_title(entry: Entry, commands: CommandNames) -> tuple[EntryKind, str]:
    if entry.kind in (None, "story") and entry.command in commands.setup:
        return "setup", ""
    if entry.kind:
        return entry.kind, entry.title
    if entry.command in commands.of_the_system:
        return "story", ""
    kind = _FIRST_RELEASE_KINDS.get(entry.command, "story")
    headings = (b.text for told in entry.told for b in told.blocks if isinstance(b, Heading))
    return kind, _FIRST_RELEASE_SCENE_NUMBER.sub("", next(headings, "")) if kind == "scene" else ""
