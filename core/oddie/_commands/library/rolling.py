"""`table`: rolling on tables, and the odds of that."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from oddie import limits
from oddie._commands.library.keeping import offer_to_keep
from oddie._commands.library.table_names import TableNames
from oddie._commands.library.tables import GROUP
from oddie._declarations.arguments import Bonus, Flag, Name, Number
from oddie._declarations.command import command, privileged
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._errors import Refusal
from oddie._language.matching import resolve
from oddie._language.words import Word, quote
from oddie._messages.audience import REFEREE
from oddie._messages.wording import clipped, counted
from oddie._patterns import lazy_pattern
from oddie._tables.table import Result, Row, Table

_VALUES_AND_NUMBERS = lazy_pattern(r"(?:[+-](?:@[\w.]++|[0-9]++))++")
_OVERLAPS_NAMED = 10


class _Times(Number):
    """`3` or `x3`."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        number = words[0].text.removeprefix("x")
        return super().read([replace(words[0], text=number)], view, exactly)


class _LaterFlag(Flag):
    """Never the first word, which begins the name in `table unique rooms`."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        return super().read(words, view, exactly) if words[0].start else (False, 0)


class _BonusOrValue(Bonus):
    """Also `+@grit` or `-@wounds+1`, which it gives as notation."""

    def read(self, words: Sequence[Word], view: View[Any], exactly: bool) -> tuple[Any, int]:
        typed = words[0].typed.replace("−", "-")
        if not (words[0].start and typed.startswith(("@", "+", "-")) and "@" in typed):
            return super().read(words, view, exactly)
        signed = f"+{typed}" if typed.startswith("@") else typed
        if not _VALUES_AND_NUMBERS.fullmatch(signed):
            raise Refusal(
                f"“{clipped(typed)}” is no bonus. Add or take away values and numbers, "
                "as in +@grit or -@wounds+1."
            )
        return f"0{signed}", 1


class _RowOdds(Struct, frozen=True):
    table: Table
    totals: dict[int, int]
    bonus: int
    column: int | None

    def odds(self) -> dict[str, int]:
        """A roll into a gap is made again, so it counts for nothing."""
        from oddie._commands.library.results import as_printed
        from oddie._tables.row_index import RowIndex

        index, weights = RowIndex(self.table.rows), Counter[str]()
        for total, ways in self.totals.items():
            covering = index.covering(index.clamped(total + self.bonus) if self.bonus else total)
            if rows := [self._narrowed(self.table.rows[at]) for at in covering[:_OVERLAPS_NAMED]]:
                weights[as_printed(rows) or "(blank)"] += ways
        if not weights:
            raise Refusal(
                f"No total of that roll has a row in {self.table.title}. Try another bonus."
            )
        return dict(weights)

    def _narrowed(self, row: Row) -> Row:
        return row if self.column is None else replace(row, cells=(row.cells[self.column],))


def _row_odds(
    view: View[Any],
    table: list[str],
    times: int,
    apart: bool,
    bonus: int | str,
    column: str | None,
    **_: bool,
) -> _RowOdds:
    from oddie._dice.odds import totals  # It is slow to import.

    chosen = view.table(table[0])
    if len(table) > 1 or times > 1:
        raise Refusal(f"Odds are for one roll on one table, as in `odds table {quote(table[0])}`.")
    if (apart or chosen.apart) and len(chosen.columns) > 1 and not column:
        raise Refusal(
            f"Each column of {chosen.title} has its own roll. Name one, as in "
            f"`odds table {quote(table[0])} column={quote(chosen.columns[0])}`."
        )
    if len(chosen.rows) > limits.TABLE_ODDS_ROWS:
        raise Refusal(
            f"Odds are given for tables of up to {limits.TABLE_ODDS_ROWS:,} rows. "
            f"For those of this one's die, type `odds {chosen.die}`."
        )
    if isinstance(bonus, str):
        if not isinstance(view, Turn):
            raise Refusal("Give the bonus as a number.")
        (bonus,) = view.dice_odds(bonus).weights
    at = chosen.column(_column(chosen, column)) if column else None
    return _RowOdds(chosen, dict(totals.odds(chosen.die, {}).in_all), bonus, at)


@privileged()
@command(
    "Roll on a table, or several. Add a count, a bonus, “unique”, or “apart” for each column.",
    TableNames(),
    _Times("times", high=limits.RESULTS_AT_ONCE, default=1),
    _LaterFlag("unique"),
    _LaterFlag("apart"),
    _BonusOrValue("bonus"),
    Name("column", option=True),
    examples=[
        "table characters",
        "table action, theme",
        "table names 3 unique",
        "table descriptor, focus rolled 3 71",
    ],
    alone="tables",
    check=_row_odds,
    kind="table",
    group=GROUP,
    prominence=1,
)
def table(
    turn: CoreTurn,
    table: list[str],
    times: int,
    unique: bool,
    apart: bool,
    bonus: int | str,
    column: str | None,
) -> None:
    if any(map(turn.work.tables.is_secret, table)):
        turn.answer_in_secret()
    added = _worked_out(turn, bonus)
    chosen = [replace(turn.table(id), apart=True) if apart else turn.table(id) for id in table]
    for id, each in zip(table, chosen, strict=True):
        if unique and times > len(each.rows):
            raise Refusal(f"{id} has only {counted(len(each.rows), 'row')}. Ask for fewer.")
    if times * len(chosen) > limits.RESULTS_AT_ONCE:
        raise Refusal(f"One command gives {limits.RESULTS_AT_ONCE} results at most. Ask for fewer.")
    columns = [_column(each, column) if column else None for each in chosen]
    roller, texts = turn.table_roller(), list[str]()
    for _ in range(times):
        results = [
            roller.roll(each, name, bonus=added, new=unique)
            for each, name in zip(chosen, columns, strict=True)
        ]
        _tell(turn, chosen, results, whole_rows=column is None)
        texts += [result.text for result in results]
    turn.offer(f"table {', '.join(map(quote, table))}")
    turn.data |= {"table": ", ".join(table), "result": "\n".join(texts), "results": texts}


def _worked_out(turn: CoreTurn, bonus: int | str) -> int:
    """The reply shows the bonus, so one from a secret value makes it a secret."""
    if isinstance(bonus, int):
        return bonus
    result = turn.roll_dice(bonus)
    if result.audience == REFEREE and turn.audience != REFEREE:
        raise Refusal("That value is kept from you. Put `blind` before this.")
    if not result.audience.table:
        turn.answer_in_secret()
    return result.total


def _tell(
    turn: CoreTurn, tables: Sequence[Table], results: Sequence[Result], *, whole_rows: bool
) -> None:
    from oddie._commands.library.results import is_plain, name_in, shown, shown_together

    if len(results) > 1 and all(map(is_plain, results)):
        turn.tell(*shown_together(tables, results))
        return
    for table, result in zip(tables, results, strict=True):
        rolled = turn.work.tables.budget.row_index(table).covering(result.number)
        rows = [table.rows[at] for at in rolled] if whole_rows and not table.apart else []
        turn.tell(*shown(table, result, rows))
        if name := name_in(table, result):
            offer_to_keep(turn, table, name)


def _column(table: Table, typed: str) -> str:
    if not table.columns:
        raise Refusal(f"{table.title} has only one column. Leave off column=.")
    return resolve(typed, table.columns, "column")


COMMANDS = [table]
