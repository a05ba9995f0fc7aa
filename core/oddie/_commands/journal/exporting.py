"""`export`: a journal in any registered format, or the whole game as a save file."""

import re
from collections.abc import Sequence
from typing import Any

from oddie._commands.journal.chronicle import chronicle
from oddie._commands.journal.writing import GROUP
from oddie._declarations.command import command
from oddie._declarations.exporter import Exporter, Journal
from oddie._engine.permissions import require_powers
from oddie._engine.sitting import Deed, Sitting
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View, sitting_of
from oddie._errors import Refusal
from oddie._language.arguments import Choice, Flag, Text
from oddie._language.matching import fold, some_of
from oddie._messages.blocks import Aside, File, Grid
from oddie._messages.wording import agreeing, clipped
from oddie._saves.save_file import SaveFile, write_save

SAVE = "save"
_LONGEST_STEM = 50


def _formats(view: View[Any]) -> dict[str, str]:
    exporters = sitting_of(view).catalogue.exporters
    summaries = {name: exporter.summary for name, exporter in exporters.items()}
    return summaries | {SAVE: "The whole game, secrets and all, for load to read anywhere."}


@command(
    "Write out the journal, the map or a save. fiction omits the rolls; referee adds the secrets.",
    Choice("format", _formats, optional=True),
    Text("file", optional=True, verbatim=True, longest=1_000),
    Flag("fiction"),
    Flag("referee"),
    examples=["export html", "export markdown story.md fiction", "export save game.json"],
    group=GROUP,
)
def export(
    turn: CoreTurn, format: str | None, file: str | None, fiction: bool, referee: bool
) -> None:
    # It only reads, but unlike a read it may have to log a peek, and is too heavy to run twice.
    sitting = turn.sitting
    sitting.deed = None
    if format is None:
        _list_formats(turn, file)
        return
    if not sitting.game.entries:
        raise Refusal("There is nothing to export yet. Play a little first.", "new")
    if format == SAVE and fiction:
        raise Refusal("A save holds the whole game. Leave off “fiction”, or export a journal.")
    secrets = referee or format == SAVE
    if secrets:
        _check_may_see_secrets(turn, "a save" if format == SAVE else "the referee's edition")
    if format == SAVE:
        files: Sequence[File] = [File(_file_name(turn, file, ".json"), write_save(_save(sitting)))]
    else:
        journal = chronicle(sitting, fiction=fiction, secrets=referee)
        files = _written(turn, sitting.catalogue.exporters[format], journal, file)
    if secrets:
        _hand_over(turn, files, logged=format == SAVE or not turn.refereed)
    else:
        turn.tell(*files)


def _written(
    turn: CoreTurn, exporter: Exporter, journal: Journal, typed: str | None
) -> Sequence[File]:
    suffix = exporter.suffix if isinstance(exporter.suffix, str) else exporter.suffix(journal)
    edition = "-story" * journal.fiction + "-referee" * journal.secrets
    return exporter.write(journal, _file_name(turn, typed, suffix, edition))


def _list_formats(turn: CoreTurn, typed: str | None) -> None:
    formats = _formats(turn)
    offers = [f"export {name}" for name in formats]
    if typed:
        unknown = clipped(typed.split()[0])
        raise Refusal(f"There is no format “{unknown}”. Choose {some_of(formats)}.", *offers)
    turn.tell(
        Grid(list(formats.items()), ("Format", "What you get")),
        Aside("Add “fiction” for the story alone, or “referee” for the edition with the secrets."),
    )
    turn.offer(*offers)


def _check_may_see_secrets(turn: CoreTurn, what: str) -> None:
    require_powers(turn, f"export {what}, which holds the secrets")
    if turn.manner.veil and not turn.refereed:
        raise Refusal("That is a peek, which is on the record. Send it without secret or blind.")


def _hand_over(turn: CoreTurn, files: Sequence[File], *, logged: bool) -> None:
    sitting = turn.sitting
    sitting.private = list(files)
    if logged:
        sitting.deed = Deed("peek")
        turn.tell(
            Aside(
                f"{agreeing(sitting.speaker.name, 'took')} a copy with the secrets in it: a peek."
            )
        )


def _file_name(turn: CoreTurn, typed: str | None, suffix: str, edition: str = "") -> str:
    """A terminal gets the very path that was typed; a chat, a name that a phone can open."""
    if typed and turn.sitting.request.files:
        return typed
    if typed and (base := re.split(r"[/\\]", " ".join(typed.split()))[-1].strip(". ")):
        return base if "." in base else base + suffix
    stem = "-".join(re.findall(r"\w+", fold(turn.sitting.game.name).replace("'", "")))
    return f"{stem[:_LONGEST_STEM] or 'journal'}{edition}{suffix}"


def _save(sitting: Sitting) -> SaveFile:
    game = sitting.game
    return SaveFile(
        name=game.name,
        system=game.system,
        saved_by=sitting.speaker.id,
        referee=game.referee,
        players={id: member.name for id, member in game.members.items()},
        play=game.play,
        tables=sitting.tables.in_use(),
        log=list(sitting.archive.entries(game)),
    )


COMMANDS = [export]
