"""The referee's seat, who plays which character, and whispers."""

from collections.abc import Iterable
from typing import Any

from oddie._commands.refereeing.settings import GROUP as REFEREEING
from oddie._declarations.arguments import Character, Name, Text
from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import execution_of
from oddie._engine.permissions import ask, is_admin_over, require_revealed, require_unsealed
from oddie._errors import Refusal
from oddie._language.matching import some_of
from oddie._language.words import quote
from oddie._messages.advice import advice
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Grid, Story, Styled
from oddie._saves.game import Game, Role

GROUP = "Players"
_BEHIND_THE_SCREEN = (
    "You can run the game from your private chat with me. What you roll, ask, note or prepare "
    "there stays there, and a plain sentence is offered as narration. If another game is open "
    "there, `games` lists this one."
)


def people(view: View[Any]) -> Iterable[str]:
    return dict(execution_of(view).work.roster.names()).keys()


def require_the_open(turn: CoreTurn) -> None:
    if not turn.audience.table:
        raise Refusal(
            "Everyone must know who plays and referees. Send that without secret or blind."
        )


@privileged(in_a_pause=True)
@command(
    "Take the referee's seat, or give it to someone.",
    Name("player", people, optional=True),
    examples=["referee"],
    group=REFEREEING,
    sends_privately=True,
    prominence=1,
    kind="setup",
)
def referee(turn: CoreTurn, player: str | None) -> None:
    require_the_open(turn)
    game, roster = turn.work.game, turn.work.roster
    speaker = roster.speaker
    request = f"referee {quote(speaker.name)}"
    if game.referee not in (None, speaker.id):
        raise Refusal(
            f"The seat is taken, and only the referee can hand it over. "
            f"{ask(turn.work, game.referee)} They can type: `{request}`"
        )
    if game.referee is None and not roster.speaker_is_owner and (game.begun or player):
        raise Refusal(
            "Only the game's owner can grant the seat, or take it once a character has joined. "
            f"{ask(turn.work, roster.owner)} They can type: `{request}`"
        )
    chosen = roster.find_or_enrol(player) if player else speaker
    if chosen.id == game.referee:
        raise Refusal("You have the seat already. Name who should have it, or `resign`.")
    _seat(game, chosen.id)
    turn.announce(
        "{name} is now the referee, and keeper of the secrets.",
        "You are now the referee, and keeper of the secrets.",
        about=chosen,
    )
    turn.tell(
        Aside(f"You referee {game.name}. Its secrets will come to you here."),
        *([advice(_BEHIND_THE_SCREEN)] if turn.context.request.delivery else []),
        to=Audience(players=(chosen.id,)),
    )
    turn.data["referee"] = chosen.name


def _seat(game: Game, player: str | None) -> None:
    game.referee = player
    game.revision += 1


@privileged(in_a_pause=True)
@command("Leave the referee's seat empty.", who=Who.SEAT, group=REFEREEING, kind="setup")
def resign(turn: CoreTurn) -> None:
    require_the_open(turn)
    _seat(turn.work.game, None)
    turn.tell(Aside("The referee's seat is empty. Everyone has its powers, and Oddie its secrets."))


@privileged(in_a_pause=True)
@command(
    "As a chat's admin, take over a game whose owner or referee has gone.",
    group=REFEREEING,
    kind="setup",
)
def recover(turn: CoreTurn) -> None:
    require_the_open(turn)
    game, request, roster = turn.work.game, turn.context.request, turn.work.roster
    if not is_admin_over(game, request):
        raise Refusal("Only an admin can recover a game, in the first group that played it.")
    roster.enrol(roster.speaker)
    game.owner = game.account_of(roster.speaker.id)
    if game.referee is None:
        turn.announce("{name} now owns this game.", "You now own this game.")
    else:
        _seat(game, roster.speaker.id)
        turn.announce(
            "{name} now owns this game and referees it.", "You now own this game and referee it."
        )


@privileged()
@command(
    "Play a character that the referee prepared.",
    Character(),
    examples=["claim Ada"],
    group=GROUP,
    joins=True,
    kind="setup",
)
def claim(turn: CoreTurn, character: str) -> None:
    require_the_open(turn)
    require_revealed(turn.work)
    cast = turn.work.game.play.cast
    if not cast[character].spare:
        spare = [name for name, role in cast.items() if role.spare]
        instead = f"Claim {some_of(spare)}." if spare else "Make your own with `join`."
        raise Refusal(f"{character} is not free to claim. {instead}")
    cast[character] = Role(turn.player.id)
    turn.announce("{name} now plays {character}.", "You now play {character}.", character=character)
    turn.data["name"] = character


@privileged()
@command(
    "Give up a character, for someone else to claim.",
    Character(),
    examples=["release Ada"],
    group=GROUP,
    kind="setup",
)
def release(turn: CoreTurn, character: str) -> None:
    require_the_open(turn)
    require_revealed(turn.work)
    game = turn.work.game
    player = game.play.cast[character].player
    if player is None:
        raise Refusal(f"{character} is not a player's character.")
    if player != turn.player.id:
        if not turn.powers:
            raise Refusal(f"Only the referee or {character}'s own player can release them.")
        reason = f"Only {character}'s player can release them while a choice is sealed."
        require_unsealed(turn.work, reason)
        turn.ask_before_harming(character)
    game.play.cast[character] = Role(game.referee or turn.work.roster.owner, spare=True)
    turn.tell(Aside(f"{character} is free for anyone to claim."))


@privileged()
@command("List who is at the table, and whom they play.", reads=True, group=GROUP)
def players(turn: CoreTurn) -> None:
    rows = []
    for each in turn.players:
        posts = {"referee": each.referee, "owner": each.id == turn.work.roster.owner}
        posts["away"] = each.away
        theirs = (name for name in turn.cast if name in (*each.characters, *each.spare))
        cast = [f"{name} (spare)" if name in each.spare else name for name in theirs]
        rows.append((each.name, ", ".join(post for post in posts if posts[post]), ", ".join(cast)))
    turn.tell(Grid(rows, ("Player", "Seat", "Characters")) if rows else Aside("Nobody yet."))
    turn.data["players"] = [each.name for each in turn.players]


@privileged(in_a_pause=True)
@command(
    "Say something to one player. The referee hears it too.",
    Name("player", people),
    Text("words", verbatim=True, secret=True),
    examples=["whisper Ada The steward is lying."],
    group=GROUP,
    sends_privately=True,
    prominence=1,
)
def whisper(turn: CoreTurn, player: str, words: str) -> None:
    speaker, listener = turn.player, turn.work.roster.find_or_enrol(player)
    turn.execution.reply.whisper = speaker.id, listener.id
    if turn.behind_screen:
        turn.keep_private()
    elif turn.acting:
        turn.tell(Aside(f"{turn.acting} whispers to {listener.name}."))
    else:
        turn.announce("{name} whispers to {other}.", "You whisper to {other}.", other=listener.name)
    turn.tell(
        Story([Styled(f"{turn.acting or speaker.name} to {listener.name}: "), words]),
        to=Audience(referee=True, players=(speaker.id, listener.id)),
    )


COMMANDS = [referee, resign, recover, claim, release, players, whisper]
