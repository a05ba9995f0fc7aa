"""A save file becomes a new game of this place, with only the people who are here.

Player ids stay as the file has them, so no plugin's state is rewritten. Whoever takes another's
place is given that id in the new game.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from oddie import limits
from oddie._commands.lobby import games
from oddie._commands.lobby.save_validation import validate
from oddie._engine.core_turn import CoreTurn
from oddie._engine.request import network_of
from oddie._engine.script import TERMINAL
from oddie._engine.settings import CHAT
from oddie._engine.sharing import adopt
from oddie._engine.unit_of_work import PendingLogEntry, UnitOfWork
from oddie._errors import Refusal
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Heading
from oddie._messages.told import Told
from oddie._messages.wording import clipped, listed, printable
from oddie._saves.game import Game, Member, Play, Role
from oddie._saves.save_file import SaveFile, damaged
from oddie._saves.save_reader import entries_of, read_save
from oddie._system import is_absent


def load_save(turn: CoreTurn, file: str | None) -> None:
    work, save = turn.work, _received_save(turn, file)
    game = games.new_game(turn, save.system, save.name)
    game.members = _present(turn, save)
    _seat(game, save, game.player_id(work.roster.accounts))
    game.play, game.omitted = save.play, save.omitted
    game.play.settings.pop(CHAT.name, None)  # Nobody here has been told that they are overheard.
    work.switch_to(game, (save.files or {}).values())
    if game.play.rules and is_absent(work.system):
        raise damaged("its copy of the game's rules cannot be read")
    for player in game.members:
        work.archive.enrol(game.account_of(player), game)
    _copy_log(work, save)
    adopt(work.tables, save.tables, set(save.private_tables), save.name)
    validate(turn.execution)
    work.log(PendingLogEntry("load", kind="setup", undoable=False))
    turn.tell(Heading(game.name), Aside("Loaded. Play goes on from where it was saved."))
    if game.referee:
        referee = work.roster.player(game.referee)
        turn.announce("{name} is the referee.", "You are the referee.", about=referee)
    if spare := [name for name, role in game.known_cast.items() if role.spare]:
        turn.tell(Aside(f"Free for anyone to claim: {listed(spare)}."))


def _received_save(turn: CoreTurn, path: str | None) -> SaveFile:
    files = turn.files(path, limits.SAVE_BYTES)
    if len(files) != 1:
        raise Refusal(
            "Name one save file, as in: load game.json"
            if turn.takes_paths
            else "Send the save file here, with `load` as its caption."
        )
    save = read_save(files[0].data)
    copy, rules = save.play.rules, turn.context.registry.rules
    if copy and copy.format not in rules.formats:
        format = clipped(printable(copy.format))
        raise Refusal(f"That game's rules are in the format “{format}”. Install its plugin first.")
    if not (copy or save.system in rules.listings):
        system = clipped(printable(save.system))
        raise Refusal(f"That is a game of “{system}”. Install its plugin, and load it again.")
    return save


def _present(turn: CoreTurn, save: SaveFile) -> dict[str, Member]:
    """The file's players who are here. Being named in the file is not enough.

    They are here if they have played in this place, or share the terminal. Whoever loads a game
    that they never played takes the place of whoever saved it, as on moving to another front end.
    """
    roster, names = turn.work.roster, _names_known_here(turn)
    accounts = {id: save.accounts.get(id, id) for id in save.players}
    if _at_terminal(turn.context.request.place.id):
        names = {a: save.players[id] for id, a in accounts.items() if _at_terminal(a)} | names
    names |= dict.fromkeys(roster.accounts, roster.speaker.name)
    if set(roster.accounts).isdisjoint(accounts.values()):
        saver = accounts.get(save.saved_by, save.saved_by)
        accounts[save.saved_by] = saver if saver in names else roster.accounts[0]
    return {
        id: Member(names[account], len(save.log), account=None if account == id else account)
        for id, account in accounts.items()
        if account in names
    }


def _names_known_here(turn: CoreTurn) -> dict[str, str]:
    names: dict[str, str] = {}
    for id in turn.work.archive.games_at(turn.context.request.place.id):
        if game := turn.work.archive.readable_game(id):
            names |= {game.account_of(id): each.name for id, each in game.members.items()}
    return names


def _at_terminal(id: str) -> bool:
    return network_of(id) == network_of(TERMINAL.id)


def _seat(game: Game, save: SaveFile, loader: str) -> None:
    """The loader takes an absent referee's seat, and absent players' characters become spare."""
    play: Play = save.play
    if save.referee is not None:
        game.referee = save.referee if save.referee in game.members else loader
    for cast in (play.cast, (play.unrevealed and play.unrevealed.cast) or {}):
        for name, role in cast.items():
            if role.player not in game.members and (role.player is not None or role.spare):
                cast[name] = Role(game.referee or loader, spare=True)
    play.set_proposals(())  # Accepting one would run the file's line with the referee's powers.
    if play.unrevealed:
        play.unrevealed.told = _readdressed(play.unrevealed.told, game.members)


def _copy_log(work: UnitOfWork, save: SaveFile) -> None:
    present = work.game.members
    for entry in entries_of(save):
        player = entry.player if entry.player in present else ""
        told = _readdressed(entry.told, present)
        omitted = tuple(replace(t, audience=_narrowed(t.audience, present)) for t in entry.omitted)
        work.archive.append(work.game, replace(entry, player=player, told=told, omitted=omitted))
    work.game.entries = len(save.log)


def _readdressed(told: Iterable[Told], present: Collection[str]) -> list[Told]:
    return [Told(_narrowed(each.audience, present), each.blocks) for each in told]


def _narrowed(audience: Audience, present: Collection[str]) -> Audience:
    """What was private to someone absent passes to nobody, even with their character."""
    return replace(audience, players=tuple(id for id in audience.players if id in present))
