"""Writing in the log, and reading it back."""

import re
from typing import Any

from oddie import (
    Aside,
    Refusal,
    Story,
    Styled,
    Turn,
    Word,
    arg,
    clipped,
    command,
    limits,
    whole_number,
    words,
)

GROUP = "Journal"
_ROOM = r"(?i)(?:[0-9]++|here):?"
_PAGE = 10


@command(
    "Write a note in the journal, or with room=N on that room.",
    arg.Text("text", verbatim=True, keep_quotes=True, longest=limits.NOTE_CHARACTERS),
    examples=["note The steward lied about the keys."],
    kind="note",
    group=GROUP,
    prominence=1,
)
def note(turn: Turn[Any], text: str) -> None:
    typed = words(text)
    if room := _room_option(turn, typed):
        turn.delegate(f"page add {room.typed.rstrip(':')}: {text[: room.start]}{text[room.end :]}")
        return
    text = typed[0].whole if len(typed) == 1 else text
    if not text.strip():
        raise Refusal("Give the text, as in: `note The steward lied about the keys.`")
    turn.tell(Story([Styled("Note: ", "soft"), text], markdown=True))
    turn.allow_undo()


def _room_option(turn: Turn[Any], typed: list[Word]) -> Word | None:
    """A `room=4` at either end, in a game whose `page` can take the note."""
    page = turn.commands.get("page")
    if not (page and page.provider == "oddie"):
        return None
    ends = (word for word in (typed[0], typed[-1]) if word.key == "room")
    return next((word for word in ends if re.fullmatch(_ROOM, word.text)), None)


@command(
    "Speak in character, for the journal.",
    arg.Text("words", verbatim=True, longest=limits.NOTE_CHARACTERS),
    examples=["say We are expected."],
    kind="speech",
    group=GROUP,
    prominence=2,
)
def say(turn: Turn[Any], words: str) -> None:
    narrates = turn.viewer.secrets and not turn.acting
    if narrates:
        turn.tell(Story(words, markdown=True))
    else:
        turn.tell(Story([Styled(f"{_voice(turn)}: "), "“", words, "”"], markdown=True))
    turn.allow_undo()


@command(
    "Say what your character does, for the journal.",
    arg.Text("deed", verbatim=True, longest=limits.NOTE_CHARACTERS),
    examples=["me bars the door."],
    kind="speech",
    emotes=True,
    group=GROUP,
    gives_way=True,
    prominence=1,
)
def me(turn: Turn[Any], deed: str) -> None:
    turn.tell(Story([Styled(_voice(turn)), " ", deed], markdown=True))
    turn.allow_undo()


def _voice(turn: Turn[Any]) -> str:
    return turn.acting or next(iter(turn.characters), turn.player.name)


@command(
    "Read the log's latest entries or an earlier page, or search it for words.",
    arg.Number("count", high=limits.LOG_PAGE, default=_PAGE),
    arg.Text("search", optional=True, verbatim=True, longest=200),
    arg.Number("page", option=True, default=1),
    arg.Number("skip", option=True, low=0, default=0),
    examples=["log", "log 30", "log page=2", "log steward"],
    reads=True,
    group=GROUP,
    prominence=1,
)
def log(turn: Turn[Any], count: int, search: str | None, page: int, skip: int) -> None:
    from oddie_journal.reading import LogReader

    if search and count == _PAGE and whole_number(search) is not None:
        raise Refusal(
            f"A page has 1 to {limits.LOG_PAGE:,} entries. To look for a number: `log #{search}`"
        )
    reader = LogReader(turn)
    newer, sought = skip + count * (page - 1), (search or "").lstrip("#")
    entries, more = reader.page(turn.log(brief=True), count, newer, sought)
    if not entries:
        turn.tell(Aside(_nothing_found(search, page, skip)))
        return
    if more:
        older = _log_line(count, search, newer + len(entries))
        turn.tell(Aside(["For what came before: ", Styled(older, "code")]))
        turn.offer(older)
    if newer:
        turn.offer(_log_line(count, search, max(0, newer - count)))
    turn.tell(*reader.retold(entries))
    turn.data |= {"entries": len(entries), "more": more}


def _log_line(count: int, search: str | None, newer: int) -> str:
    """The line that reads what comes before the `newer` latest entries."""
    pages, rest = divmod(newer, count)
    parts = (
        "log",
        "" if count == _PAGE else str(count),
        search,
        f"page={pages + 1}" if pages else "",
        f"skip={rest}" if rest else "",
    )
    return " ".join(filter(None, parts))


def _nothing_found(search: str | None, page: int, skip: int) -> str:
    if skip:
        return "The log does not go back so far."
    if page > 1:
        return f"There is no page {page:,}: the log does not go back so far."
    return (
        f"Nothing in the log mentions “{clipped(search)}”."
        if search
        else "The log is empty so far."
    )


COMMANDS = [note, say, me, log]
