"""`load`: a save file becomes a new game of this place, with only the people who are here."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import Raw, json
from msgspec.structs import replace

from oddie import limits
from oddie._commands.lobby import games
from oddie._commands.lobby.rehearsal import rehearse
from oddie._commands.uploads import received
from oddie._declarations.command import command
from oddie._engine.permissions import LOBBY
from oddie._engine.request import Player, network_of
from oddie._engine.script import NETWORK
from oddie._engine.sitting import Deed, Sitting
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Text
from oddie._messages.blocks import Aside, Heading
from oddie._messages.wording import agreeing, clipped, listed, printable
from oddie._saves.game import Role, Stored
from oddie._saves.log import Told
from oddie._saves.save_file import SaveFile, read_save


@command(
    "Carry on from a save file, as a new game of your own.",
    Text("file", optional=True, verbatim=True),
    examples=["load game.json"],
    group=LOBBY,
)
def load(turn: CoreTurn, file: str | None) -> None:
    sitting = turn.sitting
    save = _received_save(turn, file)
    games.start(turn, save.system, save.name)
    here = _present(sitting, save)
    _seat(sitting, save, here)
    _copy_log(sitting, save, here)
    for id in [id for id, player in here.items() if player.id != id]:
        _pass_on(save.play.states, id, here[id].id)
    sitting.restore(save.play)
    sitting.tables.adopt(save.tables, save.name)
    rehearse(sitting)
    sitting.deed = Deed("load", opening=True)
    game = sitting.game
    turn.tell(Heading(game.name), Aside("Loaded. Play goes on from where it was saved."))
    if game.referee:
        turn.tell(Aside(f"{agreeing(sitting.player(game.referee).name, 'is')} the referee."))
    if spare := [name for name, role in game.play.cast.items() if role.spare]:
        turn.tell(Aside(f"Free for anyone to claim: {listed(spare)}."))


def _received_save(turn: CoreTurn, path: str | None) -> SaveFile:
    files = received(turn, path, limits.SAVE_BYTES)
    if len(files) != 1:
        raise Refusal(
            "Name one save file, as in: load game.json"
            if turn.sitting.request.files
            else "Send the save file here, with load as its caption."
        )
    save = read_save(files[0].data)
    if save.system not in turn.sitting.catalogue.systems:
        system = clipped(printable(save.system))
        raise Refusal(f"That is a game of “{system}”. Install its plugin, and load it again.")
    return save


def _present(sitting: Sitting, save: SaveFile) -> dict[str, Player]:
    """Who each of the file's players is here. A file's word alone makes nobody a player.

    They are here if they have played in this place, or share the terminal. Whoever loads a game
    that they never played stands in for whoever saved it, as on moving to another front end.
    """
    names = _names_known_here(sitting)
    if _at_terminal(sitting.request.place.id):
        names = {id: name for id, name in save.players.items() if _at_terminal(id)} | names
    here = {id: Player(id, names[id]) for id in save.players if id in names}
    own = save.players.keys() & set(sitting.identities)
    here |= dict.fromkeys(sorted(own), sitting.speaker)
    if not own:
        here.setdefault(save.saved_by, sitting.speaker)
    return here


def _names_known_here(sitting: Sitting) -> dict[str, str]:
    names: dict[str, str] = {}
    for id in sitting.archive.games_at(sitting.request.place.id):
        with suppress(Refusal):  # A game that cannot be opened vouches for nobody.
            if game := sitting.archive.game(id):
                names |= {player: member.name for player, member in game.members.items()}
    return names


def _at_terminal(id: str) -> bool:
    return network_of(id) == NETWORK


def _seat(sitting: Sitting, save: SaveFile, here: Mapping[str, Player]) -> None:
    """The loader takes an absent referee's seat, and absent players' characters become spare."""
    game, play = sitting.game, save.play
    for each in here.values():
        sitting.enrol(each).last_entry = len(save.log)
    if save.referee is not None:
        game.referee = here.get(save.referee, sitting.speaker).id
    for name, role in play.cast.items():
        if player := here.get(role.player or ""):
            play.cast[name] = Role(player.id, role.spare)
        elif role.player is not None or role.spare:
            play.cast[name] = Role(game.referee or game.owner, spare=True)
    play.proposal = None  # Accepting it would run the file's line with the referee's powers.
    if play.curtain:
        play.curtain.held = _readdressed(play.curtain.held, here)


def _pass_on(states: dict[str, Stored], old: str, new: str) -> None:
    """A plugin may know a player by id, as the holder of a hand of cards."""
    for name, stored in states.items():
        state = bytes(stored.state).replace(json.encode(old), json.encode(new))
        states[name] = Stored(stored.version, Raw(state))


def _copy_log(sitting: Sitting, save: SaveFile, here: Mapping[str, Player]) -> None:
    for entry in save.log:
        player = here[entry.player].id if entry.player in here else ""
        told = _readdressed(entry.told, here)
        sitting.archive.append(sitting.game, replace(entry, player=player, told=told))
    sitting.game.entries = len(save.log)


def _readdressed(told: Iterable[Told], here: Mapping[str, Player]) -> list[Told]:
    """What was private to someone absent passes to nobody, not even to their character's heir."""
    return [
        Told(
            replace(t.audience, players=tuple(here[p].id for p in t.audience.players if p in here)),
            t.blocks,
        )
        for t in told
    ]


COMMANDS = [load]
