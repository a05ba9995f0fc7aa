"""`edit` and `cut`. Each adds an entry to the log, and whoever reads the log applies it."""

from collections.abc import Sequence
from typing import Any

from oddie import limits
from oddie._commands.undo import gist
from oddie._declarations.arguments import Name, Text
from oddie._declarations.command import command, privileged
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import Refusal
from oddie._language.words import Word, head
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Styled
from oddie._messages.told import Told, heard
from oddie._messages.wording import clipped
from oddie._saves import own_words
from oddie._saves.log import Entry
from oddie._saves.numbering import NUMBER

_GROUP = "Journal"
_WORDS_REPEATED = 80


class EntryNumber(Name):
    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        if not NUMBER.fullmatch(words[0].whole):
            raise Refusal("Give the entry's number first. `log` shows the numbers.", "log")
        return words[0].whole, 1


def _names_no_entry(line: str) -> bool:
    return not NUMBER.fullmatch(head(head(line)[1])[0])


@privileged()
@command(
    "Mend your own note or speech. “log” shows the numbers.",
    EntryNumber("entry"),
    Text("text", verbatim=True, longest=limits.NOTE_CHARACTERS),
    examples=["edit 12 The steward lied about the *cellar* keys."],
    kind="setup",
    group=_GROUP,
    gives_way=_names_no_entry,
)
def edit(turn: CoreTurn, entry: str, text: str) -> None:
    from oddie._saves.log_reader import kind_and_title, words_of

    found, commands = _find(turn, entry), turn.work.command_names
    if found.player != turn.player.id:
        raise Refusal("That entry is not yours. You can edit only your own words.")
    own = own_words.told_in_own_words(words_of(found, commands))
    if own is None or kind_and_title(found, commands)[0] not in own_words.KINDS:
        raise Refusal(
            "Only a note or a speech can be edited, and dice are never changed. "
            f"To take this entry out of the story: `cut {entry}`"
        )
    news = Aside(["Edited: ", Styled(clipped(text, _WORDS_REPEATED), "soft")])
    _amend(turn, PendingLogEntry("edit", amends=found.number, words=text), news, own.audience)


@privileged()
@command(
    "Take an entry out of the story. What it did to the game stands.",
    EntryNumber("entry"),
    examples=["cut 12"],
    kind="setup",
    group=_GROUP,
    gives_way=True,
)
def cut(turn: CoreTurn, entry: str) -> None:
    from oddie._saves.log_reader import kind_and_title

    found = _find(turn, entry)
    if found.player != turn.player.id and not turn.powers:
        raise Refusal("That entry is not yours. Only the referee can cut someone else's.")
    if kind_and_title(found, turn.work.command_names)[0] == "setup":
        raise Refusal("That entry is in no journal, so it needs no cutting.")
    shown = _most_open(found, turn)
    blocks = heard((each for each in found.told if each.audience == shown.audience), turn.viewer)
    news = Aside(["Cut from the story: ", Styled(gist(blocks) or found.command, "soft")])
    _amend(turn, PendingLogEntry("cut", amends=found.number), news, shown.audience)


def _find(turn: CoreTurn, typed: str) -> Entry:
    """What the speaker cannot see is refused just as what is not there."""
    if not typed.lstrip("#").isdecimal():
        turn.keep_private()
    found = turn.work.archive.numbered(turn.work.game, typed, turn.viewer)
    if found is None or not _visible(found, turn):
        raise Refusal("There is no such entry. `log` shows the numbers.", "log")
    return found


def _visible(entry: Entry, turn: CoreTurn) -> list[Told]:
    """Without the table's notice that something was done in secret."""
    told = (each for each in entry.told if not (entry.secret and each.audience.table))
    return [each for each in told if each.audience.admits(turn.viewer)]


def _most_open(entry: Entry, turn: CoreTurn) -> Told:
    return max(_visible(entry, turn), key=lambda told: told.audience.table)


def _amend(turn: CoreTurn, entry: PendingLogEntry, news: Aside, to: Audience) -> None:
    """Whoever heard the entry hears of its change, and nobody else."""
    if to.table and not turn.audience.table:
        raise Refusal("The whole table heard that entry, so change it without secret or blind.")
    entry.kind, entry.undoable = "setup", True
    turn.work.log(entry)
    turn.tell(news, to=to)


COMMANDS = [edit, cut]
