"""One game in several places, and one person on several networks."""

from oddie import limits
from oddie._commands.lobby.games import GROUP, check_may_leave
from oddie._declarations.arguments import Flag, Text
from oddie._declarations.command import command, privileged
from oddie._engine.core_turn import CoreTurn
from oddie._engine.outbox import Letter, letter_id, letter_writes
from oddie._engine.permissions import ask, first_group, is_admin_over
from oddie._engine.request import Message, Place
from oddie._engine.script import TERMINAL
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import Refusal
from oddie._messages.blocks import Aside, Styled
from oddie._messages.wording import counted
from oddie._saves.archive import Invitation
from oddie._saves.game import Game
from oddie._tokens import token

_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""32 letters and digits, none of which looks like another."""
_CODE_LENGTH = 10


@privileged(lobby=True)
@command(
    "Share this game with another chat, by a code. With “me”, join two of your accounts.",
    Flag("me"),
    Text("code", optional=True, verbatim=True, longest=limits.NAME_CHARACTERS, secret=True),
    examples=["link", "link me"],
    group=GROUP,
    sends_privately=True,
    kind="setup",
)
def link(turn: CoreTurn, me: bool, code: str | None) -> None:
    if code is None:
        _invite(turn, me)
        return
    request, bare = turn.context.request, "".join(filter(str.isalnum, code)).upper()
    invitation = turn.work.archive.use_code(bare, turn.now)
    if invitation is None:
        raise Refusal("That code is wrong, used or out of date. Ask for a new one with `link`.")
    if invitation.game and not me:
        _bring_here(turn, invitation.game)
    elif me and not invitation.game:
        _join_accounts(turn, invitation.player)
    elif me:
        raise Refusal("That code is for a game. Send it without “me”.")
    elif request.delivery and not request.place.private:
        # A refusal would leave the code valid, for anyone here to use.
        turn.tell(Aside("That code was for link me. Others have seen it, so it is cancelled."))
    else:
        raise Refusal(
            "That code would let whoever made it act as you. If you made it, send: link me CODE"
        )


def _invite(turn: CoreTurn, me: bool) -> None:
    work, game, roster = turn.work, turn.work.game, turn.work.roster
    if not me and not work.archive.is_saved(game):
        raise work.load_error or Refusal("There is no game here to link yet. Start one first.")
    if not (me or roster.speaker_is_owner):
        raise Refusal(f"Only the game's owner can link it. {ask(work, roster.owner)}")
    code, expires = token(_CODE_LENGTH, _CODE_LETTERS), turn.now + 60 * limits.CODE_MINUTES
    work.archive.invite(code, Invitation(roster.accounts[0], None if me else game.id, expires))
    if me:
        how = Aside(["Send this from your other account: ", Styled(f"link me {code}", "code")])
    else:
        where = f"Send this where you want to play {game.name}: "
        how = Aside([where, Styled(f"link {code}", "code")])
    turn.tell(Aside(f"A code has gone to {roster.speaker.name} in private."))
    turn.tell_speaker_instead(
        how, Aside(f"It works once, within {limits.CODE_MINUTES} minutes. Keep it from strangers.")
    )
    turn.data["code"] = code


def _bring_here(turn: CoreTurn, id: str) -> None:
    work, place = turn.work, turn.context.request.place
    here = place.id
    check_may_leave(turn)
    game = work.archive.game(id)
    if game is None:
        raise Refusal("The game that this code was for has been deleted.")
    if here in game.places:
        raise Refusal(f"{game.name} is here already. Enter the code in the other place.")
    if len(game.places) >= limits.LINKED_PLACES:
        raise Refusal(f"A game can be in {limits.LINKED_PLACES} places at most. Unlink one first.")
    _note_first_group(game, place)
    game.places.append(here)
    work.switch_to(game)
    work.log(PendingLogEntry("link"))
    work.archive.list_at(here, game)
    work.archive.bind(here, game)
    turn.announce(
        "{name} has linked {game}, which is now in {places}.",
        "You have linked {game}, which is now in {places}.",
        game=game.name,
        places=counted(len(game.places), "place"),
    )
    turn.data["game"] = game.name


def _note_first_group(game: Game, linked: Place) -> None:
    """A new group takes the place of one that has left, unless it would gain a referee's seat."""
    game.first_group = first_group(game)
    has_left = game.first_group not in game.places and game.referee is None
    if (game.first_group is None or has_left) and not (linked.private or linked == TERMINAL):
        game.first_group = linked.id


def _join_accounts(turn: CoreTurn, other: str) -> None:
    work = turn.work
    if other in work.roster.accounts:
        raise Refusal("That code is from this same account. Enter it from your other one.")
    work.join_accounts(work.archive.accounts_of(other))
    turn.announce(
        "{name} is now one player on {count} accounts.",
        "You are now one player on {count} accounts.",
        count=str(len(work.roster.accounts)),
    )


@privileged(lobby=True)
@command(
    "Stop sharing this game with other chats. With “me”, separate your accounts.",
    Flag("me"),
    group=GROUP,
    kind="setup",
)
def unlink(turn: CoreTurn, me: bool) -> None:
    if me:
        _separate_accounts(turn)
        return
    work, request = turn.work, turn.context.request
    game, here = work.game, request.place.id
    if len(game.places) == 1:
        raise work.load_error or Refusal(
            "This game is not linked anywhere. To link it, type: `link`"
        )
    # The first place is the game's home, which it never leaves.
    leaving = [here] if here in game.places[1:] else game.places[1:]
    if not work.roster.speaker_is_owner and not (
        request.is_admin() if here in leaving else is_admin_over(game, request)
    ):
        raise Refusal("Only the game's owner, or an admin of its group, can unlink it.")
    game.first_group = first_group(game)
    farewell = Aside(f"{game.name} has left here.")
    for place in leaving:
        if place != here and work.archive.playing(place) == game.id:
            id = letter_id(work.archive.store, place, turn.now)
            letter = Letter(id, place, Message(None, [farewell]))
            work.archive.writes += letter_writes(letter, turn.now)
        game.places.remove(place)
        work.archive.unlist_at(place, game)
    work.save_game()
    if here in leaving:
        turn.tell(farewell)
        work.switch_to(work.new_game())
    else:
        turn.tell(Aside(f"{game.name} has left every other place."))


def _separate_accounts(turn: CoreTurn) -> None:
    roster = turn.work.roster
    if len(roster.accounts) == 1:
        raise Refusal("You have joined no other account. To join one, type: `link me`")
    turn.work.archive.separate_accounts(roster.accounts)
    turn.tell(Aside(f"The accounts of {roster.speaker.name} are separate players again."))


COMMANDS = [link, unlink]
