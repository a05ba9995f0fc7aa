"""`share`, and what the library's other commands need to keep a private table private."""

from collections.abc import Iterable
from typing import Any

from oddie._commands.library.tables import GROUP
from oddie._declarations.arguments import Text
from oddie._declarations.command import command, privileged
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import visible_tables
from oddie._engine.permissions import require_powers
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._language.words import quote
from oddie._messages.audience import TABLE, Audience
from oddie._messages.blocks import Aside
from oddie._messages.wording import clipped
from oddie._saves.library import Listing
from oddie._tables.slugs import slug


def imported(view: View[Any]) -> list[Listing]:
    """Even those whose id one of the game's own tables has."""
    return [each for each in visible_tables(view).imported_listings.values() if each.source]


def files(view: View[Any]) -> list[str]:
    return list(dict.fromkeys(listing.source for listing in imported(view)))


def tables_and_files(view: View[Any]) -> list[str]:
    return [*(listing.id for listing in imported(view)), *files(view)]


def named_in_full(turn: CoreTurn, name: str) -> list[str]:
    """The id of the imported table so called, or of each table from the file so called."""
    listings, id = imported(turn), slug(name)
    if any(listing.id == id for listing in listings):
        return [id]
    if sources := {source for source in files(turn) if fold(source) == fold(name)}:
        return [listing.id for listing in listings if listing.source in sources]
    near = matches(name, tables_and_files(turn))
    if near != matches(name, tables_and_files(turn.for_the_table())):
        turn.keep_private()
    advice = f"Type it in full: {some_of(near)}." if near else "Type `tables` for the list."
    raise Refusal(f"No imported table or file is called “{clipped(name)}”. {advice}")


def is_in_the_open(turn: CoreTurn) -> bool:
    """Whether a command is for this place, and not for the speaker's own library."""
    return turn.audience.table and not turn.context.request.place.private


def require_owner_or_powers(turn: CoreTurn, reason: str) -> None:
    if not turn.work.roster.speaker_is_owner:
        require_powers(turn, turn.work, reason)


def hearers_of_a_private_change(turn: CoreTurn) -> Audience:
    """A private chat may be playing a group's game, which need not hear of the speaker's tables."""
    in_private = turn.context.request.place.private
    if not (in_private and turn.audience.table and turn.work.is_in_company):
        return TABLE
    turn.keep_private()
    return Audience(players=(turn.player.id,))


def share_openly(turn: CoreTurn, ids: Iterable[str]) -> list[str]:
    """Opens these tables to everyone, with all that they refer to. Gives those that were not."""
    from oddie._engine import sharing

    private = sharing.unshared(turn.work.tables, ids)
    if private:
        if turn.behind_screen and not turn.audience.table:
            raise Refusal(f"That would show your table to everyone. First: `share {private[0]}`")
        if not turn.audience.table:
            raise Refusal("That shows your table to everyone. Send it without secret or blind.")
        sharing.share(turn.work.tables, private)
        turn.tell(Aside(f"Everyone in this game can now read and roll {some_of(private, 'and')}."))
    return private


@privileged()
@command(
    "Let everyone in this game use a table from your library, or all from one file.",
    Text("name", tables_and_files, verbatim=True),
    examples=["share omens"],
    group=GROUP,
    heavy=True,
    kind="setup",
    gives_way=True,
)
def share(turn: CoreTurn, name: str) -> None:
    require_owner_or_powers(turn, "Only the referee or the game's owner can share tables.")
    ids = named_in_full(turn, name)
    turn.data["shared"] = share_openly(turn, ids)
    if not turn.data["shared"]:
        turn.tell(Aside(f"Everyone in this game has {clipped(name)} already."))
    turn.offer(*(f"table {quote(id)}" for id in ids[:3]))
