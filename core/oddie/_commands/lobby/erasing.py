"""`erase`: everything that Oddie keeps about one chat."""

from oddie._commands.lobby.games import opened
from oddie._declarations.command import command
from oddie._engine.outbox import Outbox, noted
from oddie._engine.permissions import LOBBY
from oddie._engine.request import network_of
from oddie._engine.script import TERMINAL
from oddie._engine.sitting import Sitting
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Flag
from oddie._messages.blocks import Aside
from oddie._messages.wording import counted
from oddie._saves.game import Game
from oddie.ports import Drop


@command(
    "Erase all of this chat's games for good; in private, your tables too. It asks first.",
    Flag("everything"),
    examples=["erase"],
    group=LOBBY,
)
def erase(turn: CoreTurn, everything: bool) -> None:
    sitting, place = turn.sitting, turn.sitting.request.place
    if not (place.private or sitting.request.is_admin()):
        raise Refusal("Only an admin of this chat can erase its data.")
    personal = place.private or place == TERMINAL
    ids = sitting.archive.games_at(place.id)
    what = counted(len(ids), "game") + ", your tables and your joined identities" * personal
    turn.data["erased"] = everything
    if not everything:
        # Not offered as a step: this should take more than a tap.
        turn.tell(Aside(f"This erases {what}, with no undoing it. To do so: erase everything"))
        return
    for id in ids:
        _give_up(sitting, id)
    sitting.archive.writes += [Drop("places", place.id), Drop(f"outbox/{place.id}")]
    sitting.archive.writes.append(Drop(noted(place.id)))
    if personal:
        player = sitting.request.player.id
        sitting.archive.part_identities(sitting.identities)
        shelves = (Drop(f"{shelf}/{player}") for shelf in ("tables", "outbox"))
        sitting.archive.writes += [Drop("libraries", player), *shelves]
    sitting.trouble = None
    sitting.open(sitting.blank_game())
    turn.tell(Aside(f"Erased {what}."))


def _give_up(sitting: Sitting, id: str) -> None:
    """Deletes a game whose home is here. One that is only linked here goes on elsewhere."""
    here, game = sitting.request.place.id, opened(sitting, id)
    if game is None:
        sitting.archive.purge(id)
        sitting.archive.writes.append(Drop(f"games-at/{here}", id))
    elif game.places[0] == here:
        sitting.archive.delete(game)
        _recall_letters(sitting, game)
    else:
        game.places.remove(here)
        sitting.archive.unlist_at(here, game)
        sitting.archive.save(game)


def _recall_letters(sitting: Sitting, game: Game) -> None:
    """Drops what a game has said that still waits for its reader."""
    archive = sitting.archive
    readers = [id for member in game.members for id in archive.identities(member)]
    for address in {*game.places, *readers}:
        for letter in Outbox(archive.store, network_of(address)).letters(address):
            if letter.moment and letter.moment.game == game.id:
                archive.writes.append(Drop(f"outbox/{address}", letter.id))


COMMANDS = [erase]
