"""The wording, sessions and cast that every format of journal shares."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime

from msgspec import Struct

from oddie import (
    Aside,
    Block,
    Fields,
    Grid,
    Heading,
    Journal,
    JournalPage,
    Map,
    Passage,
    Roll,
    Scene,
    Story,
    Styled,
    fold,
    lines,
    listed,
    plain,
    printable,
)

SECRET_HEADING = "Behind the screen"
SECRET_EDITION = "Referee’s edition"
SESSION_GAP_HOURS = 8

_CONSULTATIONS = ("question", "table", "scene")


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def line_text(line: Sequence[str | Styled]) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in line)


def block_text(block: Block) -> str:
    """A player's Markdown is as they typed it."""
    return plain([block]) if is_prose(block) else "\n".join(map(line_text, lines(block)))


def is_prose(block: Block) -> bool:
    return isinstance(block, Story) and block.markdown


def is_marginal(passage: Passage, block: Block) -> bool:
    """Whether it is the margin of the story: rolls, rules, the oracle, and labelled news."""
    if isinstance(block, Roll | Aside):
        return True
    if is_prose(block) or isinstance(block, Heading):
        return False
    match block:
        case Story(text=[Styled(style="soft"), _, *_]):
            return True
    return passage.kind in _CONSULTATIONS and isinstance(block, Story | Fields)


class Links:
    """Finds the page that a `[[link]]` means: by its title, or by the part before a comma."""

    def __init__(self, pages: Sequence[JournalPage]) -> None:
        titles = [(fold(page.title), index) for index, page in enumerate(pages)][::-1]
        short = {fold(pages[index].title.partition(",")[0]): index for _, index in titles}
        self._indexes = short | dict(titles)

    def index(self, title: str) -> int | None:
        return self._indexes.get(fold(title))


class Session(Struct):
    number: int
    heading: str
    scenes: list[Scene] = []


def sessions(journal: Journal) -> list[Session]:
    """Those that the players declared. If they declared none, a long pause starts one."""
    if journal.sessions:
        found = {number: Session(number, title) for number, title in journal.sessions.items()}
        for scene in journal.scenes:
            found[scene.session].scenes.append(scene)
        return [each for each in found.values() if each.scenes]
    runs = enumerate(_parted_at_pauses(journal.scenes), 1)
    return [Session(number, f"Session {number}", scenes) for number, scenes in runs]


def _parted_at_pauses(scenes: Sequence[Scene]) -> list[list[Scene]]:
    """A scene that spans a pause goes on after it, with no title."""
    parts: list[list[Scene]] = [[]]
    last: float | None = None
    for scene in scenes:
        title = scene.title
        run: list[Passage] = []
        for passage in scene.passages:
            if last is not None and passage.at - last >= SESSION_GAP_HOURS * 60 * 60:
                if run:
                    parts[-1].append(Scene(title, run))
                    title = ""
                parts.append([])
                run = []
            run.append(passage)
            last = passage.at
        parts[-1].append(Scene(title, run))
    return parts if scenes else []


def first_day(session: Session) -> date | None:
    return next((day_of(each) for scene in session.scenes for each in scene.passages), None)


def written_out(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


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
    dates = map(written_out, dict.fromkeys(days(journal) or ()))
    system = "" if journal.title.startswith(journal.system) else journal.system
    edition = SECRET_EDITION if journal.secrets else ""
    return list(filter(None, (system, " to ".join(dates), edition)))


def has_several_players(journal: Journal) -> bool:
    return len(journal.players) > 1


def cast(journal: Journal) -> list[str]:
    """The players' characters: `Ada (Bob)`, or the bare name where one person played them all."""
    named = has_several_players(journal)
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
            found.setdefault(name, Card()).facts += map(line_text, lines(block))
        else:
            found.setdefault(name, Card()).blocks.append(block)
    return found


def cast_sentence(journal: Journal) -> str:
    """The characters and the referee, as a sentence or two."""
    sentences = []
    if characters := cast(journal):
        sentences.append(f"With {listed(characters)}.")
    if journal.referee and has_several_players(journal):
        sentences.append(f"Refereed by {journal.referee}.")
    return " ".join(sentences)


def roller_name(journal: Journal, passage: Passage) -> str:
    """Who made a plain `roll`, since its reply does not say. Empty for any other command."""
    if passage.kind != "roll":
        return ""
    return passage.character or (passage.speaker if has_several_players(journal) else "")


def key(chart: Map) -> Grid:
    """The key to a referee's map. For the players' map, it has no rows."""
    rows = [(str(room.id), room.name, room.key) for room in chart.rooms if room.key]
    return Grid(rows, ("No.", "Room", "In it"))


def credit_sentence(journal: Journal) -> str:
    return f"{journal.credit} Played and written down with Oddie.".strip()
