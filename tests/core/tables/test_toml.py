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
        ("[t]\nrow = ['x']", "Did you mean `rows`"),
        ("[t]\ndie = 'd6'\nrows = ['x']", "needs 6 rows"),
        ("[t.rows]\nfirst = 'x'", "not a range"),
        ("[t]\ncolumns = ['A', 'B']\nrows = ['x']", "needs 2 cells"),
        ("[t.columns]\nA = ['a']\nB = ['b', 'c']", "one length"),
    ],
)
def test_a_mistake_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_toml(text)


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("rows = [“a”, “b”]", 3, "curly quotes"),
        ('rows = ["a”, "b"]', 3, "curly quotes"),
        ('rows = [\n"a",\n"b,\n"c"]', 5, "a quote is missing"),
        ("rows = ['Ann's hat']", 3, "a quote is missing"),
        ('rows = ["a", "b"', 3, "never closed"),
        ('rows = [\n"a",\n"b",\n\n[u]\nrows = ["c"]', 3, "never closed"),
        ('rows = ["a [", "b"\ntitle = "T"', 3, "never closed"),
        ('rows = [\n"a"\n"b"]', 5, "a comma or a ] is missing"),
        ('rows = ["a",, "b"]', 3, "a comma too many"),
        ('title = "T",\nrows = ["a"]', 3, "no comma at the end"),
        ("rows = [heron, rook]", 3, "text needs quotes"),
        ("die = d6", 3, "text needs quotes"),
        ('rows: ["a"]', 3, "not by a colon"),
        ('rows.10+ = "a"', 3, "needs quotes"),
        ('rows =\n["a"]', 3, "same line"),
        ('rows = ["a"]\n[bad omens]', 4, "as in [bad-omens]"),
        ('rows = ["a"]\n[t]', 4, "rename one"),
        ('rows.1 = "a"\nrows.1 = "b"\n', 4, "has a value already"),
        ('rows = ["a\\q"]', 3, "Write it twice"),
        ('rows = ["a"]\ntitel = "T"', 4, "no key “titel”. Did you mean `title`?"),
        ('entries = ["a"]', 3, "Did you mean `rows`?"),
        ('1-3 = "a"', 3, 'rows."1-3" ='),
        ('rows = ["a"]\ndie = 6', 4, 'die = "d6"'),
        ('rows = ["a"]\ntitle = 1984', 4, "text in quotes"),
        ('rows = ["a"]\ndeck = "yes"', 4, "true or false"),
        ('rows = "a, b"', 3, "a list of texts"),
        ('rows = [{text = "a"}]', 3, "a list of texts"),
        ('rows = ["a"]\ndie = "six"', 4, "not a table's die"),
        ('rows.1 = "a"\nrows.2 = ["b", "c"]', 4, "needs 1 cell, and it has 2"),
    ],
)
def test_a_mistake_has_its_line_and_its_fix(text, line, advice):
    with pytest.raises(Refusal) as raised:
        read_toml(f"# Ann's\n[t]\n{text}")
    assert f"line {line}" in raised.value.reason.lower()
    assert advice in raised.value.reason


def test_each_flaw_is_found_at_its_row():
    (table,) = read_toml(
        "[t]\ndie = 'd10'\n[t.rows]\n"
        "2-4 = '[[gone]]'\n4-5 = '[[t.Nope]]'\n8 = '[[1d]] [[t|loud]]'\n12 = 'x'"
    )
    found = [(flaw.row, flaw.text.partition(";")[0]) for flaw in flaws(table, {"t": table}.get)]
    assert found == [
        (0, "no row covers 1"),
        (1, "rows 2–4 and 4–5 overlap at 4"),
        (2, "no row covers 6–7"),
        (2, "no row covers 9–10"),
        (3, "d10 never rolls 12, and no row covers 11"),
        (0, "[[gone]] names no table"),
        (1, "[[t.Nope]] names no column of t"),
        (2, "[[1d]] names no table"),
        (2, "[[t|loud]] has an unknown filter"),
    ]


@pytest.mark.parametrize(
    ("die", "ranges", "expected"),
    [
        ("d6", "0; 1-6; 7; 8+", []),
        ("d6", "-2 or less; -1 to 0; 1-5; 6-8; 9", []),
        ("d66", "10; 11-66; 67+", []),
        ("d6", "1-6; 8; 9", ["d6 never rolls 8, and no row covers 7"]),
        ("d6", "-3 or less; 1-6", ["d6 never rolls -3 or less, and no row covers -2–0"]),
        ("d6", "1-5; 7", ["no row covers 6"]),
        ("d6", "1-6; 7-8; 8+", ["rows 7–8 and 8+ overlap at 8"]),
        ("d6", "1-5; 6+; 7", ["rows 6+ and 7 overlap at 7"]),
        ("d6", "-1 or less; -1 to 0; 1-6", ["rows -1–0 and -1 or less overlap at -1"]),
        ("d66", "11-16; 17; 21-66", ["d66 never rolls 17"]),
    ],
)
def test_rows_for_a_bonus_are_sound_if_they_follow_on_from_the_die(die, ranges, expected):
    rows = "".join(f"'{each}' = 'x'\n" for each in ranges.split("; "))
    (table,) = read_toml(f"[t]\ndie = '{die}'\n[t.rows]\n{rows}")
    assert [flaw.text for flaw in flaws(table, {}.get)] == expected


def test_the_manuals_example_imports_without_a_warning(table):
    page = (ROOT / "docs/tables.md").read_text("utf-8")
    table.ok("import " + page.partition("```toml")[2].partition("```")[0], warnings=[])
    table.ok("table omens rolled 1 1 2", result="A rook on the roof · A guest")
