"""Who may make a move now: by their seat, and in a game with turns by whose turn it is."""

from oddie import Aside, Refusal
from oddie.parts import TurnOrder
from oddie_game_files.play.game import Game
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.rules.model import Move


def order(game: Game) -> list[str]:
    rank, absent = game.book.turn_order, game.view.absent if game.view else ()
    here = [name for name in game.party if name not in absent]
    return sorted(here, key=lambda name: -Scope(game, name).number(rank)) if rank else []


def whose_turn(game: Game) -> str:
    """The turn of someone who has gone falls to the first."""
    names, turns = order(game), game.state.turns
    return turns.whose_turn if turns and turns.whose_turn in names else next(iter(names), "")


def check_may_make(game: Game, move: Move, actor: str) -> None:
    if move.who == "referee" and game.view and not game.view.powers:
        raise Refusal(f"Only the referee can make the move {move.title}.")
    if move.who == "character" and not actor:
        raise Refusal("You need a character who can act. Type `join` and a name.")
    if move.takes_turn and (mover := whose_turn(game)) not in (actor, ""):
        raise Refusal(f"It is {mover}'s turn. Wait for yours.")


def pass_turn(run: Run, actor: str, before: list[str]) -> None:
    """`before` is the order as it was before the move, which may have put someone out of it."""
    game = run.game
    turns = game.state.turns = game.state.turns or TurnOrder()
    able, round = order(game), turns.round
    if not able or game.state.is_over:
        return
    turns.whose_turn = actor
    turns.sitting_out = [name for name in before if name not in able]
    turns.pass_turn(before)
    if turns.round != round:
        game.note_a_change()
        run.teller.tell(Aside(f"Round {turns.round}."))
        if game.book.each_round:
            run.happen(game.book.each_round, Scope(game))
            run.upkeep.settle()
        turns.whose_turn = next(iter(order(game)), "")
    if len(able) > 1 and not game.state.is_over:
        run.teller.tell(Aside(f"It is {whose_turn(game)}'s turn.", prompt=True))
