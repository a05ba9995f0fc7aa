"""`inspiration`: a few words to think with, and the choice of the tables that give them."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddie._commands.library.sharing import share_openly
from oddie._commands.library.table_names import TableNames
from oddie._commands.library.tables import GROUP
from oddie._declarations.command import command, privileged
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import visible_tables
from oddie._engine.permissions import require_powers
from oddie._errors import Refusal
from oddie._language.words import Word
from oddie._messages.blocks import Aside, Story, Styled
from oddie._messages.wording import listed

_OFF = "off"


class _TablesOrOff(TableNames):
    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        if [word.typed.lower() for word in words] == [_OFF]:
            return [], 1
        return super().read(words, view, exactly)

    def suggestions(self, view: View[Any]) -> Mapping[str, str]:
        return {_OFF: "", **super().suggestions(view)}


@privileged()
@command(
    "Get a few words of inspiration, or choose the tables that they come from; “off” undoes that.",
    _TablesOrOff(optional=True),
    examples=["inspiration", "inspiration descriptor, focus", "inspiration off"],
    kind="table",
    group=GROUP,
    gives_way=True,
)
def inspiration(turn: CoreTurn, table: list[str] | None) -> None:
    if table is not None:
        _choose(turn, table)
    elif words := turn.inspiration():
        turn.tell(Story([Styled("Think of: ", "soft"), words]))
        turn.data["inspiration"] = words
    else:
        raise Refusal("No table inspires this game. Choose one, as in: `inspiration omens`")
    turn.offer("inspiration")


def _choose(turn: CoreTurn, ids: list[str]) -> None:
    from oddie._engine.inspiration import inspiring_ids

    require_powers(turn, turn.work, "Only the referee can choose what inspires this game.")
    lasting = list(map(visible_tables(turn).lasting_id, ids))
    share_openly(turn, lasting)
    turn.work.game.play.inspiration = lasting
    names = list(map(visible_tables(turn).short_id, inspiring_ids(turn.work)))
    turn.tell(Aside(f"The oracle takes its inspiration from {listed(names) or 'no table'}."))
    turn.data["tables"] = names


COMMANDS = [inspiration]
