"""What every form of the journal words alike."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime

from msgspec import Struct

from oddie import (
    Block,
    Fields,
    Grid,
    Heading,
    Journal,
    Map,
    Passage,
    Styled,
    lines,
    listed,
    printable,
)

SECRET = "Behind the screen"


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def words_of(line: Sequence[str | Styled]) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in line)


def text_of(block: Block) -> str:
    return "\n".join(map(words_of, lines(block)))


def passages(journal: Journal) -> Iterator[Passage]:
    return (passage for scene in journal.scenes for passage in scene.passages)


def day_of(passage: Passage) -> date:
    return datetime.fromtimestamp(passage.at, UTC).date()


def days(journal: Journal) -> tuple[date, date] | None:
    """The first and last days of play."""
    every = [day_of(passage) for passage in passages(journal)]
    return (min(every), max(every)) if every else None


def subtitle(journal: Journal) -> list[str]:
    """The system, the dates and the edition."""
    dates = (f"{day.day} {day:%B %Y}" for day in dict.fromkeys(days(journal) or ()))
    system = "" if journal.title.startswith(journal.system) else journal.system
    return list(filter(None, (system, " to ".join(dates), "Referee’s edition" * journal.secrets)))


def in_company(journal: Journal) -> bool:
    return len(journal.players) > 1


def cast(journal: Journal) -> list[str]:
    """The players' characters: `Ada (Bob)`, or the bare name where one person played them all."""
    named = in_company(journal)
    return [
        f"{name} ({player})" if named and player != name else name
        for name, player in journal.cast.items()
        if player
    ]


class Card(Struct):
    """One character's part of the sheets: a few short facts, or blocks, or both."""

    facts: list[str] = []
    blocks: list[Block] = []


def cards(journal: Journal) -> dict[str, Card]:
    """The sheets by name. A heading opens a card, and so does a field named for a character."""
    found: dict[str, Card] = {}
    name = ""
    for block in journal.sheets:
        if isinstance(block, Heading):
            name = block.text
        elif isinstance(block, Fields) and block.values.keys() <= journal.cast.keys():
            for name, sheet in block.values.items():
                found.setdefault(name, Card()).facts += sheet.split(" · ")
        elif isinstance(block, Fields):
            found.setdefault(name, Card()).facts += map(words_of, lines(block))
        else:
            found.setdefault(name, Card()).blocks.append(block)
    return found


def billing(journal: Journal) -> str:
    """Who was in it, as a sentence or two."""
    starring = f"With {listed(cast(journal))}." if cast(journal) else ""
    refereed = f"Refereed by {journal.referee}." if journal.referee and in_company(journal) else ""
    return f"{starring} {refereed}".strip()


def roller(journal: Journal, passage: Passage) -> str:
    """Whose bare roll this is, where the roll itself would not say."""
    if passage.command != "roll":
        return ""
    return passage.character or passage.speaker * in_company(journal)


def key(chart: Map) -> Grid:
    """The key to a referee's map. The players' has no rows."""
    rows = [(str(room.id), room.name, room.key) for room in chart.rooms if room.key]
    return Grid(rows, ("No.", "Room", "In it"))


def colophon(journal: Journal) -> str:
    return f"{journal.credit} Played and written down with Oddie.".strip()
