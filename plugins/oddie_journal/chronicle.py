"""Turns the log into a journal: one edition of the story, in scenes."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from oddie import (
    Aside,
    Block,
    Fields,
    Grid,
    Heading,
    Journal,
    JournalPage,
    LogEntry,
    Overview,
    Passage,
    Roll,
    Scene,
    Story,
    View,
    limits,
)
from oddie.parts import Page
from oddie_journal.prose import in_paragraphs, is_prompt, unlabelled
from oddie_journal.selecting import Selection
from oddie_journal.told_once import told_once

_FICTION = (Heading, Story, Fields)
_EVERYTHING = (*_FICTION, Aside, Roll, Grid)
_LEFT_OUT = Aside("This page is left out, since the pages are too large for one journal.")


def chronicle(view: View[Any], selection: Selection, *, fiction: bool) -> Journal:
    """The view is the table's or a peek's, so an edition is the same whoever asks for it."""
    overview, players = view.overview(), view.players
    story: list[LogEntry] = []
    scenes: list[Scene] = []
    for number, entries in selection.by_session.items():
        story += (told := told_once(entries))
        scenes += _scenes(told, _FICTION if fiction else _EVERYTHING, number)
    if story and (hidden := _still_hidden(overview)):
        last = Passage(
            at=story[-1].at, speaker="", character=None, command="peek", blocks=hidden, secret=True
        )
        scenes.append(Scene("Still hidden", [last], max(selection.by_session)))
    played_by = {name: player.name for player in players for name in player.characters}
    return Journal(
        title=view.game_name,
        system=overview.system,
        credit=overview.credit,
        players=list(dict.fromkeys(entry.speaker for entry in story)),
        referee=next((player.name for player in players if player.referee), None),
        cast={name: played_by.get(name) for name in view.cast},
        sheets=[] if fiction else overview.sheets,
        chart=overview.chart,
        scenes=scenes,
        fiction=fiction,
        secrets=view.viewer.secrets,
        pages=list(_pages(view)),
        sessions={n: selection.heading(n) for n in selection.by_session if n},
        whole=selection.whole,
    )


def _pages(view: View[Any]) -> Iterator[JournalPage]:
    """Pages may share one file, so together they could come to far more than a game keeps."""
    bytes_left = limits.GAME_FILE_BYTES
    for page in view.parts(Page):
        text, picture = (
            (page.read(view), page.picture_file(view)) if bytes_left >= 0 else ("", None)
        )
        bytes_left -= len(text.encode()) + (len(picture.data) if picture else 0)
        if bytes_left < 0:
            yield JournalPage(title=page.name, text="", blocks=[_LEFT_OUT], secret=page.secret)
            continue
        blocks = page.paragraphs(view)
        yield JournalPage(
            title=page.name, text=text, blocks=blocks, picture=picture, secret=page.secret
        )


def _still_hidden(overview: Overview) -> list[Block]:
    """What `peek` shows, without any table of rooms where the map has its own key."""
    blocks = [block for block in overview.secrets if isinstance(block, _EVERYTHING)]
    return [block for block in blocks if not (overview.chart and isinstance(block, Grid))]


def _scenes(story: Iterable[LogEntry], kinds: tuple[type, ...], session: int) -> list[Scene]:
    """Splits at scene entries. Before a session's first, it splits at each entry's heading."""
    scenes: list[tuple[str, list[Passage]]] = [("", [])]
    named = False
    for entry in story:
        named |= entry.kind == "scene"
        may_open = entry.kind == "scene" or not named
        for passage in _passages(entry, kinds):
            split = _split_at_heading(passage) if may_open and not passage.secret else None
            if split:
                before, heading, after = split
                scenes[-1][1].append(before)
                scenes.append((entry.title or heading, [after]))
                may_open = False
            else:
                scenes[-1][1].append(passage)
    told = [Scene(title, [p for p in passages if p.blocks], session) for title, passages in scenes]
    return [scene for scene in told if scene.title or scene.passages]


def _passages(entry: LogEntry, kinds: tuple[type, ...]) -> Iterator[Passage]:
    if entry.kind == "opening":
        kinds = (Story,)  # The rest is the game's name, and advice on what to type.
    first = True
    for in_the_open, run in groupby(entry.told, lambda told: told.audience.table):
        kept = (block for told in run for block in told.blocks if isinstance(block, kinds))
        if blocks := [each for block in kept for each in _printed(entry, block, in_the_open)]:
            passage = Passage(
                at=entry.at,
                speaker=entry.speaker,
                character=entry.character,
                command=entry.command,
                blocks=blocks,
                secret=not in_the_open,
                kind=entry.kind,
            )
            yield passage if first else _continuing(passage)
            first = False


def _printed(entry: LogEntry, block: Block, in_the_open: bool) -> Iterator[Block]:
    if isinstance(block, Story):
        yield from in_paragraphs(unlabelled(entry, block))
    elif not isinstance(block, Aside):
        yield block
    elif not (is_prompt(block) or (in_the_open and not entry.number.isdecimal())):
        yield block  # The other is the table's notice that something was done in secret.


def _continuing(passage: Passage) -> Passage:
    return replace(passage, command="", kind="story")


def _split_at_heading(passage: Passage) -> tuple[Passage, str, Passage] | None:
    """Rolls just before the heading chose what follows it, so they go in the new scene."""
    blocks = passage.blocks
    for index, heading in enumerate(blocks):
        if isinstance(heading, Heading) and not heading.minor:
            cut = index
            while cut and _has_no_result(blocks[cut - 1]):
                cut -= 1
            after = replace(passage, blocks=[*blocks[cut:index], *blocks[index + 1 :]])
            before = replace(passage, blocks=blocks[:cut])
            return before, heading.text, _continuing(after) if cut else after
    return None


def _has_no_result(block: Block) -> bool:
    return isinstance(block, Roll) and not block.result
