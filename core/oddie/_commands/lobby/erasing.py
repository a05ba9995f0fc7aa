"""`erase`: everything that Oddie keeps about one chat."""

from contextlib import suppress

from msgspec import Struct

from oddie._commands.lobby.games import GROUP
from oddie._declarations.arguments import Flag
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._engine.request import Moment, Place
from oddie._engine.script import TERMINAL
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Refusal
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside
from oddie._messages.wording import counted
from oddie._saves.archive import decoded, scan_lazily
from oddie._saves.game import Game
from oddie._saves.imported_games import ImportedGames
from oddie.ports import Drop, place_shelf


class _LetterOutline(Struct):
    """As much of a `Letter` as says which game it is from."""

    moment: Moment | None = None


@privileged(lobby=True)
@command(
    "Erase all of this chat's games for good, and in private your own data too. It asks first.",
    Flag("everything"),
    examples=["erase"],
    group=GROUP,
)
def erase(turn: CoreTurn, everything: bool) -> None:
    work, place = turn.work, turn.context.request.place
    if not (place.private or turn.context.request.is_admin()):
        raise Refusal("Only an admin of this chat can erase its data.")
    personal = place.private or place == TERMINAL
    ids = work.archive.games_at(place.id)
    games = counted(len(ids), "game")
    if personal:
        warning = (
            f"This erases {games}, your tables and plugins' records about you, "
            "and separates your accounts."
        )
        report = (
            f"Erased {games}, your tables and plugins' records about you, "
            "and separated your accounts."
        )
    else:
        warning, report = f"This erases {games}.", f"Erased {games}."
    game_files = [ImportedGames.at(work.archive, place.id)]
    if personal:
        game_files.append(ImportedGames.of(work.archive, turn.context.request.player.id))
    turn.data["erased"] = everything
    if not everything:
        # Not offered as a step: this should take more than a tap.
        if any(each.may_have_any for each in game_files):
            warning = f"{warning} Imported game files go too."
        turn.tell(advice(f"{warning} It cannot be undone. To go ahead, type: `erase everything`"))
        return
    for id in ids:
        _delete_or_unlink(work, id, place)
    work.archive.writes += [Drop("places", place.id), Drop(f"outbox/{place.id}")]
    work.archive.writes.append(Drop(place_shelf(place.id)))
    for each in game_files:
        each.erase()
    if personal:
        work.archive.separate_accounts(work.roster.accounts)
        work.archive.forget_player(turn.context.request.player.id)
    work.switch_to(work.new_game())
    turn.tell(Aside(report))


def _delete_or_unlink(work: UnitOfWork, id: str, place: Place) -> None:
    """Deletes a game whose home is here. One that is only linked here goes on elsewhere.

    So does one that began in this private chat, if a group has since recovered it.
    """
    game, here = work.archive.readable_game(id), place.id
    if game is None:
        work.archive.purge(id)
        work.archive.writes.append(Drop(f"games-at/{here}", id))
    elif game.places[0] == here and not (place.private and _is_anothers(work, game)):
        work.archive.delete(game)
        _drop_waiting_letters(work, game)
    else:
        game.places.remove(here)
        work.archive.unlist_at(here, game)
        work.archive.save(game)


def _is_anothers(work: UnitOfWork, game: Game) -> bool:
    return len(game.places) > 1 and game.owner not in work.roster.accounts


def _drop_waiting_letters(work: UnitOfWork, game: Game) -> None:
    """Drops a game's messages that have not been delivered yet."""
    archive = work.archive
    readers = [id for member in game.members for id in archive.accounts_of(game.account_of(member))]
    for address in {*game.places, *readers}:
        # One at a time, since a letter may hold a file.
        for record in scan_lazily(archive.store, f"outbox/{address}"):
            with suppress(Refusal):  # The outbox throws a damaged letter away itself.
                moment = decoded(record.value, _LetterOutline, "A letter").moment
                if moment and moment.game == game.id:
                    archive.writes.append(Drop(f"outbox/{address}", record.name))


COMMANDS = [erase]
