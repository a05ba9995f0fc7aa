"""`export`: a journal in any registered format, or the whole game as a save file."""

import re
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from oddie import (
    Aside,
    Exporter,
    File,
    Grid,
    Journal,
    Refusal,
    Turn,
    View,
    arg,
    clipped,
    command,
    fold,
    limits,
    listed,
)
from oddie_journal.sessions import SESSIONS
from oddie_journal.writing import GROUP

if TYPE_CHECKING:
    from oddie_journal.selecting import Selection

SAVE = "save"
_LONGEST_STEM = 50
_LONGEST_PATH = 1_000


def _formats(view: View[Any]) -> dict[str, str]:
    summaries = {name: exporter.summary for name, exporter in view.exporters.items()}
    return summaries | {SAVE: "The whole game, secrets and all, for load to read anywhere."}


@command(
    "Export the journal, the map or a save. “fiction” omits rolls, and “referee” adds secrets.",
    arg.Choice("format", _formats, optional=True),
    arg.Text("file", optional=True, verbatim=True, longest=_LONGEST_PATH),
    arg.Flag("fiction"),
    arg.Flag("referee"),
    arg.Number("part", option=True, default=1),
    arg.Number("session", option=True),
    examples=[
        "export html",
        "export markdown story.md fiction",
        "export html session=2",
        "export obsidian Vault/Game",
        "export save game.json",
    ],
    group=GROUP,
    impersonal=True,
    sends_privately=True,
    heavy=True,
    prominence=1,
    kind="setup",
)
def export(
    turn: Turn[Any],
    format: str | None,
    file: str | None,
    fiction: bool,
    referee: bool,
    part: int,
    session: int | None,
) -> None:
    if format is None:
        _list_formats(turn, file)
    elif not turn.players:
        raise Refusal("There is nothing to export yet. Play a little first.", "new")
    elif format != SAVE:
        _write_journal(turn.peek() if referee else turn, format, file, fiction, part, session)
    elif session:
        raise Refusal("A save holds the whole game. Leave off “session=”, or export a journal.")
    elif fiction:
        raise Refusal("A save holds the whole game. Leave off “fiction”, or export a journal.")
    else:
        turn.send_save(_file_name(turn, file, ".json"))


def _write_journal(
    turn: Turn[Any], format: str, typed: str | None, fiction: bool, part: int, session: int | None
) -> None:
    from oddie_journal.chronicle import chronicle

    selection = _selection(turn, part, session)
    exporter, journal = turn.exporters[format], chronicle(turn, selection, fiction=fiction)
    suffix = exporter.suffix if isinstance(exporter.suffix, str) else exporter.suffix(journal)
    marks = {
        f"-session-{session}": session is not None and not exporter.folder,
        "-story": journal.fiction,
        "-referee": journal.secrets,
        f"-{part}": part > 1 and not exporter.folder,
    }
    edition = "".join(mark for mark, applies in marks.items() if applies)
    if exporter.folder:
        turn.tell(*_folder(turn, exporter, journal, _file_name(turn, typed, "", edition), suffix))
    else:
        turn.tell(*exporter.write(journal, _file_name(turn, typed, suffix, edition)))
    if selection.more:
        megabytes = limits.JOURNAL_BYTES // limits.MEGABYTE
        turn.tell(
            Aside(
                f"A journal holds {megabytes} MB of the log at most. "
                f"For what came before this, export it again with part={part + 1}."
            )
        )


def _selection(turn: Turn[Any], part: int, session: int | None) -> "Selection":
    from oddie_journal.selecting import select

    begun = turn.saved(SESSIONS).begun
    if session and not begun:
        raise Refusal("This game has no sessions. Leave off “session=”, or begin one: `session`")
    if session and session > begun:
        raise Refusal(f"There is no session {session:,}. The latest is session {begun:,}.")
    selection = select(turn, part, session)
    if part > 1 and not selection.by_session:
        raise Refusal(f"The journal has no part {part:,}. Leave off “part=”, or give a lower one.")
    if session and not selection.by_session:
        raise Refusal(f"Session {session:,} has no story to export. Choose another.")
    return selection


def _folder(
    turn: Turn[Any], exporter: Exporter, journal: Journal, name: str, suffix: str
) -> list[File]:
    """A chat gets the zip, and so does a terminal that names one."""
    is_a_zip = name.lower().endswith(suffix)
    if is_a_zip or not turn.takes_paths:
        return list(exporter.write(journal, name if is_a_zip else name + suffix))
    files = exporter.write(journal, name)
    return [replace(each, folder=journal.title, partial=not journal.whole) for each in files]


def _list_formats(turn: Turn[Any], typed: str | None) -> None:
    formats = _formats(turn)
    offers = [f"export {name}" for name in formats]
    if words := (typed or "").split():
        unknown = clipped(words[0])
        raise Refusal(f"There is no format “{unknown}”. Choose {listed(formats, 'or')}.", *offers)
    turn.tell(
        Grid(list(formats.items()), ("Format", "What you get")),
        Aside("Add “fiction” for the story alone, or “referee” for the edition with the secrets."),
    )
    turn.offer(*offers)


def _file_name(turn: Turn[Any], typed: str | None, suffix: str, edition: str = "") -> str:
    """A terminal gets the path as it was typed. A chat gets a name that a phone can open."""
    if typed and turn.takes_paths:
        return typed
    if typed and (base := re.split(r"[/\\]", " ".join(typed.split()))[-1].strip(". ")):
        return base if "." in base else base + suffix
    stem = "-".join(re.findall(r"\w+", fold(turn.game_name).replace("'", "")))
    return f"{stem[:_LONGEST_STEM] or 'journal'}{edition}{suffix}"


COMMANDS = [export]
