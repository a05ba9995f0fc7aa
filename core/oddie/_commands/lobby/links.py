"""One game in several places, and one person on several networks."""

from oddie import limits
from oddie._commands.lobby.games import check_may_leave
from oddie._declarations.command import command
from oddie._engine import recording
from oddie._engine.outbox import Letter, posted, stamp
from oddie._engine.permissions import LOBBY, ask
from oddie._engine.request import Message
from oddie._engine.sitting import Deed
from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.arguments import Flag, Text
from oddie._messages.blocks import Aside, Styled
from oddie._messages.wording import agreeing, counted
from oddie._saves.archive import Invitation
from oddie._tokens import token

_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""32, with none that looks like another."""
_CODE_LENGTH = 10


@command(
    "Get a code that brings this game to another chat, or enter one. “me” joins your identities.",
    Flag("me"),
    Text("code", optional=True, verbatim=True, longest=limits.NAME_CHARACTERS),
    examples=["link", "link me"],
    group=LOBBY,
)
def link(turn: CoreTurn, me: bool, code: str | None) -> None:
    sitting = turn.sitting
    if code is None:
        _invite(turn, me)
        return
    invitation = sitting.archive.use_code("".join(filter(str.isalnum, code)).upper(), sitting.now)
    if invitation is None:
        raise Refusal("That code is wrong, used or out of date. Ask for a new one with link.")
    if invitation.game and not me:
        _bring_here(turn, invitation.game)
    elif me and not invitation.game:
        _join_identities(turn, invitation.player)
    elif me:
        raise Refusal("That code is for a game. Send it without “me”.")
    elif sitting.request.delivery and not sitting.request.place.private:
        # A refusal would leave the code good, for anyone here to use.
        turn.tell(Aside("That code was for link me. Others have seen it, so it is cancelled."))
    else:
        raise Refusal(
            "That code would let whoever made it act as you. If you made it, send: link me CODE"
        )


def _invite(turn: CoreTurn, me: bool) -> None:
    sitting, game = turn.sitting, turn.sitting.game
    if not me and not sitting.archive.is_saved(game):
        raise sitting.trouble or Refusal("There is no game here to link yet. Start one first.")
    if not me and game.owner not in sitting.identities:
        raise Refusal(f"Only the game's owner can link it. {ask(sitting, game.owner)}")
    code = token(_CODE_LENGTH, _CODE_LETTERS)
    expires = sitting.now + 60 * limits.CODE_MINUTES
    sitting.archive.invite(
        code, Invitation(sitting.identities[0], None if me else game.id, expires)
    )
    where = "from your other account" if me else f"where you want to play {game.name}"
    sitting.private = [
        Aside([f"Send this {where}: ", Styled(f"link {'me ' * me}{code}", "code")]),
        Aside(f"It works once, within {limits.CODE_MINUTES} minutes. Keep it from strangers."),
    ]
    turn.tell(Aside(f"A code has gone to {sitting.speaker.name} in private."))
    sitting.covered = True
    turn.data["code"] = code


def _bring_here(turn: CoreTurn, id: str) -> None:
    sitting, here = turn.sitting, turn.sitting.request.place.id
    check_may_leave(turn)
    game = sitting.archive.game(id)
    if game is None:
        raise Refusal("The game that this code was for has been deleted.")
    if here in game.places:
        raise Refusal(f"{game.name} is here already. Enter the code in the other place.")
    if len(game.places) >= limits.LINKED_PLACES:
        raise Refusal(f"A game can be in {limits.LINKED_PLACES} places at most. Unlink one first.")
    game.places.append(here)
    sitting.open(game)
    sitting.trouble, sitting.deed = None, Deed("link")
    sitting.archive.list_at(here, game)
    sitting.archive.bind(here, game)
    places = counted(len(game.places), "place")
    turn.tell(
        Aside(
            f"{agreeing(sitting.speaker.name, 'has')} linked {game.name}, which is now in {places}."
        )
    )
    turn.data["game"] = game.name


def _join_identities(turn: CoreTurn, other: str) -> None:
    sitting = turn.sitting
    if other in sitting.identities:
        raise Refusal("That code is from this very identity. Enter it from your other account.")
    sitting.identities = [*sitting.archive.identities(other), *sitting.identities]
    sitting.archive.join_identities(sitting.identities)
    sitting.open(sitting.game)
    accounts = len(sitting.identities)
    turn.tell(
        Aside(f"{agreeing(sitting.speaker.name, 'is')} now one player on {accounts} accounts.")
    )


@command(
    "Take this chat out of a linked game, or at its home all others. “me” parts your identities.",
    Flag("me"),
    group=LOBBY,
)
def unlink(turn: CoreTurn, me: bool) -> None:
    sitting = turn.sitting
    if me:
        if len(sitting.identities) == 1:
            raise Refusal("You have joined no other identity. To do so: link me")
        sitting.archive.part_identities(sitting.identities)
        turn.tell(Aside(f"The accounts of {sitting.speaker.name} are separate players again."))
        return
    game, here = sitting.game, sitting.request.place.id
    if len(game.places) == 1:
        raise sitting.trouble or Refusal("This game is not linked anywhere. To link it: link")
    owns = game.owner in sitting.identities
    if not (owns or (here in game.places and sitting.request.is_admin())):
        raise Refusal("Only the game's owner, or an admin here, can unlink it.")
    leaving = [here] if here in game.places[1:] else game.places[1:]
    farewell = Message(None, [Aside(f"{game.name} has left here.")])
    for place in leaving:
        if place != here and sitting.archive.playing(place) == game.id:
            letter = Letter(stamp(sitting.now), place, farewell)
            sitting.archive.writes += posted(letter, sitting.now)
        game.places.remove(place)
        sitting.archive.unlist_at(place, game)
    recording.save(sitting)
    turn.tell(Aside(f"{game.name} has left {'here' if here in leaving else 'every other place'}."))
    if here in leaving:
        sitting.open(sitting.blank_game())


COMMANDS = [link, unlink]
