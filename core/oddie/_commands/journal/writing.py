"""Writing in the log, and reading it back."""

from oddie import limits
from oddie._commands.journal.reading import Reading
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Number, Text, whole_number
from oddie._messages.blocks import Aside, Story, Styled
from oddie._messages.wording import clipped

GROUP = "Journal"
_PAGE = 10
_RECAP = 50


@command(
    "Write a note in the journal.",
    Text("text", verbatim=True),
    examples=["note The steward lied about the keys."],
    group=GROUP,
)
def note(turn: CoreTurn, text: str) -> None:
    turn.tell(Story([Styled("Note: ", "soft"), text]))
    turn.undoable()


@command(
    "Speak in character, for the journal.",
    Text("words", verbatim=True),
    examples=["say We are expected."],
    group=GROUP,
)
def say(turn: CoreTurn, words: str) -> None:
    narrates = turn.viewer.secrets and not turn.manner.acting
    if narrates:
        turn.tell(words)
    else:
        voice = turn.manner.acting or next(iter(turn.characters), turn.sitting.speaker.name)
        turn.tell(Story([Styled(f"{voice}: "), f"“{words}”"]))
    turn.undoable()


@command(
    "Read the log: its latest entries, an earlier page, or those with some words in them.",
    Number("count", high=limits.LOG_PAGE, default=_PAGE),
    Text("search", optional=True, verbatim=True, longest=200),
    Number("page", option=True, default=1),
    examples=["log", "log 30", "log page=2", "log steward"],
    reads=True,
    group=GROUP,
)
def log(turn: CoreTurn, count: int, search: str | None, page: int) -> None:
    if search and count == _PAGE and whole_number(search) is not None:
        raise Refusal(
            f"A page has 1 to {limits.LOG_PAGE:,} entries. To look for a number: log #{search}"
        )
    reading = Reading(turn, search=(search or "").lstrip("#"))
    entries, more = reading.page(count, skip=count * (page - 1))
    if not entries:
        turn.tell(Aside(_nothing_found(search, page)))
        return
    if more:
        older = _log_line(count, search, page + 1)
        turn.tell(Aside(["For what came before: ", Styled(older, "code")]))
        turn.offer(older)
    if page > 1:
        turn.offer(_log_line(count, search, page - 1))
    turn.tell(*reading.retold(entries))
    turn.data |= {"entries": len(entries), "more": more}


def _log_line(count: int, search: str | None, page: int) -> str:
    parts = ("log", str(count) * (count != _PAGE), search, f"page={page}" * (page > 1))
    return " ".join(filter(None, parts))


def _nothing_found(search: str | None, page: int) -> str:
    if page > 1:
        return f"There is no page {page:,}: the log does not go back so far."
    return (
        f"Nothing in the log mentions “{clipped(search)}”."
        if search
        else "The log is empty so far."
    )


@command("Catch up on what has happened since you last acted.", reads=True, group=GROUP)
def recap(turn: CoreTurn) -> None:
    member = turn.sitting.game.members.get(turn.sitting.speaker.id)
    reading = Reading(turn, since=member.last_entry if member else 0)
    entries, more = reading.page(_RECAP)
    if more:
        older = _log_line(_RECAP, None, 2)
        turn.tell(Aside(["You missed more before this: ", Styled(older, "code")]))
    turn.tell(*reading.retold(entries) if entries else [Aside("You have missed nothing.")])


COMMANDS = [note, say, log, recap]
