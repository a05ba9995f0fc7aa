"""`post`: the referee shows the table something that they rolled, asked or noted in private."""

from collections.abc import Sequence
from itertools import islice

from oddie._commands.amending import EntryNumber
from oddie._commands.refereeing.seats import require_the_open
from oddie._commands.refereeing.settings import GROUP
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._engine.core_turn import CoreTurn
from oddie._engine.hearing import KEPT_BEHIND_SCREEN
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import Refusal
from oddie._messages.told import Told
from oddie._saves.log import Entry

_ENTRIES_SEARCHED = 200


@privileged()
@command(
    "Show the table what you last rolled, asked or noted in private.",
    EntryNumber("entry", optional=True, secret=True),
    who=Who.SEAT,
    group=GROUP,
    gives_way=True,
)
def post(turn: CoreTurn, entry: str | None) -> None:
    require_the_open(turn)
    archive, game = turn.work.archive, turn.work.game
    recent = islice(archive.entries(game, back=True), _ENTRIES_SEARCHED)
    entries = [archive.numbered(game, entry, turn.viewer)] if entry else recent
    found = next((each for each in entries if each and _can_be_posted(turn, each)), None)
    if found is None:
        raise Refusal("You have no such private roll, answer or note to show the table.")
    turn.work.log(
        PendingLogEntry(found.command, found.character, found.kind or "story", undoable=True)
    )
    told = _as_it_stands(turn, found)
    turn.tell(*(block for each in told if not each.audience.table for block in each.blocks))


def _can_be_posted(turn: CoreTurn, entry: Entry) -> bool:
    return entry.secret and entry.player == turn.player.id and entry.kind in KEPT_BEHIND_SCREEN


def _as_it_stands(turn: CoreTurn, entry: Entry) -> Sequence[Told]:
    """The table must not be shown words that have since been edited away."""
    from oddie._saves.log_reader import as_seen

    if entry.kind != "note":
        return entry.told
    work = turn.work
    newer = work.entries_back_to(entry.number)
    *_, seen = as_seen(newer, work.archive.counts(work.game), turn.viewer, work.command_names)
    return seen.told


COMMANDS = [post]
