"""`recap`: a short story of what someone has missed, or else of where the story stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from msgspec import Struct

from oddie import (
    Aside,
    Block,
    Fields,
    Heading,
    LogEntry,
    Roll,
    Span,
    Story,
    Styled,
    Turn,
    View,
    advice,
    clipped,
    command,
    limits,
    lines,
    listed,
    plain,
)
from oddie.parts import Known
from oddie_journal.writing import GROUP

_ENTRIES_READ = 200
_BEATS = 12
_LAST_BEATS, _LAST_BEATS_READ = 4, 10
_OPEN_THINGS = 8
_BEAT_CHARACTERS = 160
_EARLIER_HEADINGS = 8
_GREETING_SECONDS = 60 * 60
"""Whoever spoke longer ago than this had read up to there. A fresher word may be only a hello."""
_NOT_STORY = ("setup", "opening", "proposal", "accepted", "session")
_ROLL, _RULES, _FICTION, _PROSE = range(4)


class _Beat(Struct, frozen=True):
    weight: int
    """The lightest are left out first."""
    heading: str
    words: str
    private: bool


@command(
    "Catch up on what you have missed, or on where the story stands.",
    reads=True,
    group=GROUP,
    prominence=2,
)
def recap(turn: Turn[Any]) -> None:
    missed = _missed(turn)
    beats = [beat for entry in reversed(missed) for beat in _beats(entry)]
    if not beats:
        turn.tell(*where_things_stand(turn) or [Aside("You have missed nothing.")])
        return
    weightiest = _weightiest(beats, _BEATS)
    first = min(weightiest)
    turn.tell(Heading("Since you last played"))
    if earlier := [beat.heading for beat in beats[:first] if beat.heading and not beat.private]:
        places = list(dict.fromkeys(earlier))[-_EARLIER_HEADINGS:]
        turn.tell(Aside(f"Earlier came {listed(places)}."))
    turn.tell(*(Aside(_line(beats[at])) for at in sorted(weightiest)))
    turn.tell(advice(f"For all of it: `log {min(len(missed), limits.LOG_PAGE)}`"))


def where_things_stand(view: View[Any]) -> list[Block]:
    """What happened last, and what is open. There is nothing before the story has begun."""
    log = islice(view.log(brief=True), _ENTRIES_READ)
    beats = list(islice((beat for entry in log for beat in _beats(entry)), _LAST_BEATS_READ))
    beats.reverse()
    last = [Aside(_line(beats[at])) for at in sorted(_weightiest(beats, _LAST_BEATS))]
    still_open = [Fields(fields)] if last and (fields := _still_open(view)) else []
    return [Heading("Where the story stands"), *last, *still_open] if last else []


def _still_open(view: View[Any]) -> dict[str, str]:
    by_noun: defaultdict[str, list[str]] = defaultdict(list)
    for part in view.parts(Known):
        if line := part.unfinished():
            by_noun[part.noun.capitalize()].append(f"{line} (secret)" if part.secret else line)
    fields = {}
    for noun, every in by_noun.items():
        more = [f"{len(every) - _OPEN_THINGS:,} more"] if len(every) > _OPEN_THINGS else []
        fields[f"{noun}s" if len(every) > 1 else noun] = " · ".join(every[-_OPEN_THINGS:] + more)
    overview = view.overview()
    waiting = {"Waiting for": listed(overview.waiting)} if overview.waiting else {}
    return fields | dict(overview.status) | waiting


def _weightiest(beats: Sequence[_Beat], count: int) -> list[int]:
    return sorted(range(len(beats)), key=lambda at: (beats[at].weight, at))[-count:]


def _missed(turn: Turn[Any]) -> list[LogEntry]:
    """Newest first."""
    reader = turn.player.id

    def is_unread(entry: LogEntry) -> bool:
        is_own_speech = entry.player == reader and entry.kind == "speech"
        return not (is_own_speech and entry.at < turn.now - _GREETING_SECONDS)

    return list(takewhile(is_unread, islice(turn.log(missed=True, brief=True), _ENTRIES_READ)))


def _beats(entry: LogEntry) -> Iterator[_Beat]:
    if entry.undone or entry.cut or not entry.number or entry.kind in _NOT_STORY:
        return
    for private in (False, True):
        blocks = [b for told in entry.told if told.audience.table != private for b in told.blocks]
        if beat := _beat(entry, blocks, private):
            yield beat


def _beat(entry: LogEntry, blocks: Sequence[Block], private: bool) -> _Beat | None:
    """A heading and the fiction under it; or else a line of the rules; or else the dice."""
    from oddie_journal.prose import is_prompt, unlabelled

    at = next((at for at, block in enumerate(blocks) if isinstance(block, Heading)), None)
    heading = "" if at is None else clipped(plain(blocks[at : at + 1]))
    stories = [unlabelled(entry, b) for b in blocks[at or 0 :] if isinstance(b, Story)]
    if heading or stories:
        is_prose = any(story.markdown for story in stories)
        return _Beat(
            _PROSE if is_prose or heading else _FICTION, heading, _shortened(stories), private
        )
    if rolls := [block for block in blocks if isinstance(block, Roll) and entry.kind != "story"]:
        words = f"{entry.character or entry.speaker} rolled {_shortened(rolls)}"
        return _Beat(_ROLL, "", words, private)
    asides = [
        b for b in blocks if isinstance(b, Roll) or (isinstance(b, Aside) and not is_prompt(b))
    ]
    return _Beat(_RULES, "", _shortened(asides), private) if asides else None


def _shortened(blocks: Sequence[Block]) -> str:
    """Whole sentences, where any fit."""
    *first, last = [_without_marks(block) for block in blocks] or [""]
    sentences = (f"{each}." if each[-1:].isalnum() else each for each in first)
    text = clipped(" ".join([*sentences, last]), _BEAT_CHARACTERS)
    whole, stop, _ = text.rpartition(". ")
    return f"{whole}." if stop and text.endswith("…") else text


def _without_marks(block: Block) -> str:
    return plain([Story(lines(block)[0]) if isinstance(block, Story) else block])


def _line(beat: _Beat) -> list[Span]:
    spans: list[Span] = ["• ", Styled("In private: ", "soft")] if beat.private else ["• "]
    if beat.heading:
        spans += [Styled(beat.heading), ". " if beat.words else ""]
    return [*spans, beat.words]
