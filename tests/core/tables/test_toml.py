import pytest

from oddie import Refusal, Row, Table
from oddie._tables.checks import flaws
from oddie._tables.toml import read_toml
from tests.support.command_line import ROOT


def test_a_list_of_rows_needs_nothing_else():
    assert read_toml('[bad-omens]\nrows = ["crow", "bell"]') == [
        Table.of("bad-omens", "crow", "bell")
    ]


def test_rows_under_ranges_and_keys_for_the_whole_file():
    (table,) = read_toml('credit = "Us"\n[mood.rows]\n2-6 = "cold"\n"7,12" = "warm"')
    assert (table.die, table.credit) == ("2d6", "Us")
    assert table.rows == (Row(2, 6, ("cold",)), Row(7, 7, ("warm",)), Row(12, 12, ("warm",)))


def test_columns_with_their_own_entries_are_rolled_apart():
    (table,) = read_toml('[t.columns]\nA = ["a", "b"]\nB = [1, 2]')
    assert table.apart
    assert [row.cells for row in table.rows] == [("a", "1"), ("b", "2")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[t", "not TOML"),
        ("[t]\ntitle = 'x'", "no rows"),
        ("[t]\nrow = ['x']", "unknown field"),
        ("[t]\ndie = 'd6'\nrows = ['x']", "needs 6 rows"),
        ("[t.rows]\nfirst = 'x'", "not a range"),
        ("[t]\ncolumns = ['A', 'B']\nrows = ['x']", "needs 2 cells"),
        ("[t.columns]\nA = ['a']\nB = ['b', 'c']", "one length"),
    ],
)
def test_a_mistake_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_toml(text)


def test_each_flaw_is_found_at_its_row():
    (table,) = read_toml(
        "[t]\ndie = 'd10'\n[t.rows]\n"
        "2-4 = '[[gone]]'\n4-5 = '[[t.Nope]]'\n8 = '[[1d]] [[t|loud]]'\n11 = 'x'"
    )
    found = [(flaw.row, flaw.text.partition(";")[0]) for flaw in flaws(table, {"t": table}.get)]
    assert found == [
        (0, "no row covers 1"),
        (1, "rows 2–4 and 4–5 overlap at 4"),
        (2, "no row covers 6–7"),
        (3, "d10 never rolls 11"),
        (2, "no row covers 9–10"),
        (0, "[[gone]] names no table"),
        (1, "[[t.Nope]] names no column of t"),
        (2, "[[1d]] names no table"),
        (2, "[[t|loud]] has an unknown filter"),
    ]


def test_the_manuals_example_imports_without_a_warning(table):
    page = (ROOT / "docs/tables.md").read_text("utf-8")
    table.ok("import " + page.partition("```toml")[2].partition("```")[0], warnings=[])
    table.ok("table omens rolled 1 1 2", result="A rook on the roof · A guest")
