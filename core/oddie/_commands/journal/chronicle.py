"""Turns the log into a journal: one edition of the story, in scenes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from oddie._commands.freeform import FREEFORM
from oddie._commands.hidden import secrets_in
from oddie._commands.kit.sheets import pages
from oddie._commands.kit.state import KIT
from oddie._commands.kit.values import sheet_names
from oddie._declarations.exporter import Journal, Passage, Scene
from oddie._engine.sitting import Sitting
from oddie._engine.view import View
from oddie._messages.audience import Viewer
from oddie._messages.blocks import Aside, Block, Fields, Grid, Heading, Roll, Story
from oddie._saves.log import Entry, undone

_FICTION = (Heading, Story, Fields)
_EVERYTHING = (*_FICTION, Aside, Roll, Grid)
_NOT_STORY = ("undo", "redo", "load", "set")
_NUMBERING = re.compile(r"^Scene \d+: ")


def chronicle(sitting: Sitting, *, fiction: bool, secrets: bool) -> Journal:
    """An edition belongs to no one player, so it is the same whoever asks for it."""
    game, system = sitting.game, sitting.system
    view: View[Any] = View(sitting, sitting.speaker.id, Viewer(secrets=secrets))
    story = _story(list(sitting.archive.entries(game)), view.viewer)
    names = {id: member.name for id, member in game.members.items()}
    chart = system.chart(view) if system.chart else None
    scenes = _scenes(story, _FICTION if fiction else _EVERYTHING)
    if secrets and story and (hidden := _still_hidden(sitting, view, keyed=chart is not None)):
        last = Passage(
            at=story[-1].at, speaker="", character=None, command="peek", blocks=hidden, secret=True
        )
        scenes.append(Scene("Still hidden", [last]))
    return Journal(
        title=game.name,
        system=system.title,
        credit=system.credit,
        players=list(dict.fromkeys(entry.speaker for entry in story)),
        referee=names.get(game.referee or ""),
        cast={
            name: None if role.spare else names.get(role.player or "")
            for name, role in game.play.cast.items()
        },
        sheets=[] if fiction else list(_sheets(sitting, view)),
        chart=chart,
        scenes=scenes,
        fiction=fiction,
        secrets=secrets,
    )


def _still_hidden(sitting: Sitting, view: View[Any], *, keyed: bool) -> list[Block]:
    """What `peek` shows, less any table of rooms where the map has its own key."""
    blocks = secrets_in(view)
    return [b for b in blocks if isinstance(b, _EVERYTHING) and not (keyed and isinstance(b, Grid))]


def _sheets(sitting: Sitting, view: View[Any]) -> Iterator[Block]:
    if sitting.system.sheets:
        yield from sitting.system.sheets(view)
    if sitting.system is not FREEFORM:  # Its own sheets are these.
        counters = view.saved(KIT).counters
        yield from pages(counters, sheet_names(counters))


def _story(log: Sequence[Entry], viewer: Viewer) -> list[Entry]:
    taken_back = undone(log)
    kept = [e for e in log if e.number not in taken_back and e.command not in _NOT_STORY]
    return [seen for entry in _revealed_once(kept) if (seen := entry.seen_by(viewer))]


def _revealed_once(entries: list[Entry]) -> list[Entry]:
    """A paced move is told to the referee and later to the table. The story needs it once."""
    accepted = 0
    for place, entry in enumerate(entries):
        if entry.command == "accept":
            accepted = place
        elif entry.command == "reveal":
            shown = [list(told.blocks) for told in entry.told]
            for before in range(accepted, place):
                told = entries[before].told
                once = [t for t in told if t.audience.table or list(t.blocks) not in shown]
                entries[before] = replace(entries[before], told=once)
            accepted = place + 1
    return entries


def _scenes(story: Iterable[Entry], kinds: tuple[type, ...]) -> list[Scene]:
    """`scene` starts a scene. Until it is first used, so does a command's first heading."""
    scenes: list[tuple[str, list[Passage]]] = [("", [])]
    named = False
    for entry in story:
        named |= entry.command == "scene"
        may_open = entry.command == "scene" or not named
        for passage in _passages(entry, kinds):
            parted = _parted(passage) if may_open and not passage.secret else None
            if parted:
                before, title, after = parted
                scenes[-1][1].append(before)
                scenes.append((_NUMBERING.sub("", title), [after]))
                may_open = False
            else:
                scenes[-1][1].append(passage)
    told = [Scene(title, [p for p in passages if p.blocks]) for title, passages in scenes]
    return [scene for scene in told if scene.title or scene.passages]


def _passages(entry: Entry, kinds: tuple[type, ...]) -> Iterator[Passage]:
    if entry.command == "new":
        kinds = (Story,)  # The rest is the game's name, and advice on what to type.
    command = entry.command
    for in_the_open, run in groupby(entry.told, lambda told: told.audience.table):
        if blocks := [block for told in run for block in told.blocks if isinstance(block, kinds)]:
            yield Passage(
                at=entry.at,
                speaker=entry.speaker,
                character=entry.character,
                command=command,
                blocks=blocks,
                secret=not in_the_open,
            )
            command = ""


def _parted(passage: Passage) -> tuple[Passage, str, Passage] | None:
    """A passage cut at its first heading. The dice that chose what comes next go with that."""
    blocks = passage.blocks
    for place, heading in enumerate(blocks):
        if isinstance(heading, Heading):
            cut = place
            while cut and _is_unexplained(blocks[cut - 1]):
                cut -= 1
            rest = [*blocks[cut:place], *blocks[place + 1 :]]
            after = replace(passage, blocks=rest, command="" if cut else passage.command)
            return replace(passage, blocks=blocks[:cut]), heading.text, after
    return None


def _is_unexplained(block: Block) -> bool:
    return isinstance(block, Roll) and not block.result
