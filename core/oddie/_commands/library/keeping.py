"""`keep`: makes a page of a character or a place that was rolled.

The text is read back from the log, so that the line to send is short enough for any button.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from oddie import limits
from oddie._commands.library.tables import GROUP
from oddie._declarations.arguments import Text
from oddie._declarations.command import command
from oddie._declarations.step import Step
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._engine.game_view import execution_of
from oddie._errors import Refusal
from oddie._language.matching import resolve
from oddie._messages.audience import Audience
from oddie._messages.blocks import Fields
from oddie._tables.table import Table


def _rolled(view: View[Any]) -> Iterator[tuple[str, str, Audience]]:
    """Each name with its text and who heard it, newest first."""
    for entry in islice(view.log(brief=True), limits.KEEP_ENTRIES):
        if entry.kind in ("table", "question") and not entry.undone:
            for told in reversed(entry.told):
                for block in reversed(told.blocks):
                    if isinstance(block, Fields) and len(block.values) == 1:
                        ((name, text),) = block.values.items()
                        yield name, text, told.audience


@command(
    "Keep a character or a place that was just rolled, as a page.",
    Text("name", optional=True, verbatim=True),
    examples=["keep"],
    group=GROUP,
    gives_way=True,
)
def keep(turn: Turn[Any], name: str | None) -> None:
    from oddie._commands.discretion import line_for

    if not _is_ours(turn, "page"):
        raise Refusal("This game has no pages to keep that on. Write it down with `note`.")
    rolled: dict[str, tuple[str, Audience]] = {}
    for each, text, audience in _rolled(turn):
        rolled.setdefault(each, (text, audience))
    turn.keep_private()  # A refusal may list what was rolled in secret.
    if not rolled:
        raise Refusal(
            "No character or place has been rolled lately. Try `table characters` first.",
            "table characters",
            "table places",
        )
    found = resolve(name, rolled, "rolled character or place") if name else next(iter(rolled))
    text, audience = rolled[found]
    turn.delegate(line_for(audience, f'page add "{found}": {text}', turn))


def offer_to_keep(turn: Turn[Any], table: Table, name: str) -> None:
    if _is_ours(turn, "keep") and _is_ours(turn, "page"):
        turn.offer(Step(f"keep {name}", note="as a page"))
    if table.answers == "who" and _is_ours(turn, "npc"):
        turn.offer(f"npc {name}")


def _is_ours(view: View[Any], name: str) -> bool:
    """A game or a plugin may have taken the word for something else."""
    execution = execution_of(view)
    is_the_games = any(name in each.names for each in execution.work.system.commands)
    return execution.context.registry.is_built_in(name) and not is_the_games


COMMANDS = [keep]
