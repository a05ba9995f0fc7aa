"""Who sits where: the referee's seat, characters' players, and words between them."""

from collections.abc import Iterable
from typing import Any

from oddie._commands.refereeing.settings import GROUP as REFEREEING
from oddie._declarations.command import Who, command
from oddie._engine.permissions import ask
from oddie._engine.request import Player
from oddie._engine.sitting import Sitting
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View, sitting_of
from oddie._errors import Refusal
from oddie._language.arguments import Character, Name, Text
from oddie._language.matching import fold, matches, some_of
from oddie._language.words import quote
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Grid, Story, Styled
from oddie._messages.wording import agreeing, clipped, printable
from oddie._saves.game import Role

GROUP = "Players"


def _people(view: View[Any]) -> Iterable[str]:
    return dict.fromkeys(name for name, _ in _names(sitting_of(view)))


def _names(sitting: Sitting) -> list[tuple[str, str]]:
    """Each name by which someone here is known, with their id. Two may share a name."""
    game = sitting.game
    names = [(member.name, id) for id, member in game.members.items()]
    names += [(name, role.player) for name, role in game.play.cast.items() if role.player]
    return [("referee", game.referee), *names] if game.referee else names


def _person(sitting: Sitting, typed: str) -> Player:
    names, lookup = _names(sitting), sitting.request.lookup
    for exactly in (True, False):
        found = set(map(fold, matches(typed.lstrip("@"), dict(names), exactly=exactly)))
        ids = {id for name, id in names if fold(name) in found}
        if len(ids) > 1:
            raise Refusal(f"“{typed}” could be more than one person. Use their character's name.")
        if ids:
            return sitting.player(ids.pop())
    stranger = lookup(typed) if lookup else None
    if stranger is None:
        known = f"Choose {some_of(dict(names))}, or have" if names else "Have"
        raise Refusal(f"Nobody here is called “{clipped(typed)}”. {known} them join or roll first.")
    id = sitting.game.known_as(sitting.archive.identities(stranger.id))
    player = Player(id, printable(stranger.name))
    sitting.enrol(player)
    return player


def _in_the_open(turn: CoreTurn) -> None:
    if turn.manner.veil:
        raise Refusal("Seats change hands in the open. Send that without secret or blind.")


@command(
    "Take the referee's seat, or give it to someone.",
    Name("player", _people, optional=True),
    examples=["referee"],
    group=REFEREEING,
)
def referee(turn: CoreTurn, player: str | None) -> None:
    _in_the_open(turn)
    sitting = turn.sitting
    game, speaker = sitting.game, sitting.speaker
    if game.referee not in (None, speaker.id):
        holder = sitting.player(game.referee).name
        how = f"referee {quote(speaker.name)}"
        raise Refusal(f"{agreeing(holder, 'has')} the seat, and can hand it over with: {how}")
    if game.referee is None and speaker.id != game.owner and (game.begun or player):
        raise Refusal(
            f"Only the game's owner can take or grant the seat{' now' * (not player)}. "
            f"{ask(sitting, game.owner)} They send: referee {quote(speaker.name)}"
        )
    chosen = _person(sitting, player) if player else speaker
    if chosen.id == game.referee:
        raise Refusal("You have the seat already. Name who should have it, or resign.")
    _seat(sitting, chosen.id)
    turn.tell(Aside(f"{agreeing(chosen.name, 'is')} now the referee, and keeper of the secrets."))
    turn.tell(
        Aside(f"You referee {game.name}. Its secrets will come to you here."),
        to=Audience(players=(chosen.id,)),
    )
    turn.data["referee"] = chosen.name


def _seat(sitting: Sitting, player: str | None) -> None:
    sitting.game.referee = player
    sitting.game.revision += 1


@command("Leave the referee's seat empty.", who=Who.SEAT, group=REFEREEING)
def resign(turn: CoreTurn) -> None:
    _in_the_open(turn)
    _seat(turn.sitting, None)
    turn.tell(Aside("The referee's seat is empty. Everyone has its powers, and Oddie its secrets."))


@command("As a chat's admin, take over a game whose owner or referee has gone.", group=REFEREEING)
def recover(turn: CoreTurn) -> None:
    _in_the_open(turn)
    sitting = turn.sitting
    if not (sitting.request.place.id in sitting.game.places and sitting.request.is_admin()):
        raise Refusal("Only an admin can recover a game, in the chat that it belongs to.")
    sitting.game.owner = sitting.speaker.id
    seated = sitting.game.referee is not None
    if seated:
        _seat(sitting, sitting.speaker.id)
    owns = agreeing(sitting.speaker.name, "now owns")
    referees = f" and {'referee' if owns.endswith('own') else 'referees'} it"
    turn.tell(Aside(f"{owns} this game{referees * seated}."))


@command(
    "Play a character that the referee prepared.",
    Character(),
    examples=["claim Ada"],
    group=GROUP,
)
def claim(turn: CoreTurn, character: str) -> None:
    _in_the_open(turn)
    cast = turn.sitting.game.play.cast
    if not cast[character].spare:
        spare = [name for name, role in cast.items() if role.spare]
        instead = f"Claim {some_of(spare)}." if spare else "Make your own with join."
        raise Refusal(f"{character} is spoken for. {instead}")
    cast[character] = Role(turn.sitting.speaker.id)
    turn.tell(Aside(f"{agreeing(turn.sitting.speaker.name, 'now plays')} {character}."))
    turn.data["name"] = character


@command(
    "Give up a character, for someone else to claim.",
    Character(),
    examples=["release Ada"],
    group=GROUP,
)
def release(turn: CoreTurn, character: str) -> None:
    _in_the_open(turn)
    game = turn.sitting.game
    player = game.play.cast[character].player
    if player is None:
        raise Refusal(f"{character} is not a player's character.")
    if player != turn.sitting.speaker.id and not turn.powers:
        raise Refusal(f"Only the referee or {character}'s own player can release them.")
    game.play.cast[character] = Role(game.referee or game.owner, spare=True)
    turn.tell(Aside(f"{character} is free for anyone to claim."))


@command("List who is at the table, and whom they play.", reads=True, group=GROUP)
def players(turn: CoreTurn) -> None:
    game = turn.sitting.game
    rows = []
    for id, member in game.members.items():
        posts = ["referee"] * (id == game.referee) + ["owner"] * (id == game.owner)
        roles = game.play.cast.items()
        cast = [name + " (spare)" * role.spare for name, role in roles if role.player == id]
        rows.append((member.name, ", ".join(posts), ", ".join(cast)))
    turn.tell(Grid(rows, ("Player", "Seat", "Characters")) if rows else Aside("Nobody yet."))
    turn.data["players"] = [member.name for member in game.members.values()]


@command(
    "Say something to one player. The referee hears it too.",
    Name("player", _people),
    Text("words", verbatim=True),
    examples=["whisper Ada The steward is lying."],
    group=GROUP,
)
def whisper(turn: CoreTurn, player: str, words: str) -> None:
    speaker, listener = turn.sitting.speaker, _person(turn.sitting, player)
    voice = turn.manner.acting or speaker.name
    turn.tell(Aside(f"{agreeing(voice, 'whispers')} to {listener.name}."))
    turn.tell(
        Story([Styled(f"{voice} to {listener.name}: "), words]),
        to=Audience(referee=True, players=(speaker.id, listener.id)),
    )


COMMANDS = [referee, resign, recover, claim, release, players, whisper]
