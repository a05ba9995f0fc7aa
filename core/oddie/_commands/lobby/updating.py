"""`update`: gives a game a fresh copy of its file."""

from oddie._declarations.command import command, privileged
from oddie._declarations.info import Who
from oddie._engine.core_turn import CoreTurn
from oddie._engine.permissions import require_revealed
from oddie._engine.playable import Playable
from oddie._errors import Refusal
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside
from oddie._saves.imported_games import copy_of
from oddie._system import is_absent


@privileged()
@command(
    "Play on by the latest file of this game's rules. The sheets keep their values.",
    who=Who.REFEREE,
    group="Games",
    heavy=True,
    kind="setup",
    gives_way=True,
)
def update(turn: CoreTurn) -> None:
    work, playable = turn.work, Playable(turn.execution, with_own=True)
    name, title, old = work.game.system, work.system.title, work.game.play.rules
    if not (old or work.system.source):
        raise Refusal(f"{title} is not played from a game file, so there is nothing to update.")
    if playable.is_code(name) or name not in playable.listings:
        raise Refusal(f"There is no file of {name} here. Bring its latest with `import` first.")
    if not turn.audience.table:
        raise Refusal("New rules concern everyone in the game. Send that in the open.")
    require_revealed(work)
    source = playable.source(name)
    if (copy_of(source) if source else None) == old:
        raise Refusal("This game has the latest rules already. Import a changed file first.")
    work.play_by(source)
    if is_absent(work.system):
        raise Refusal(f"The file of {name} cannot be read any more. Import it again.")
    turn.tell(
        Aside("The rules are updated." if source else "This game has the built-in rules again.")
    )
    turn.data["system"] = name


def offer_update(turn: CoreTurn) -> None:
    """Says so if a file here differs from the game's own copy."""
    work = turn.work
    is_a_file = work.game.play.rules or work.system.source
    if is_a_file and Playable(turn.execution).has_other_rules_for(work.game):
        turn.tell(advice("This game's file has changed. To play on by the new one, send `update`."))
        turn.offer("update")
        turn.data["outdated"] = True


COMMANDS = [update]
