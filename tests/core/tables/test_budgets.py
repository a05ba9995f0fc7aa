"""One command has one budget, whatever the tables hold."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddie import Row, limits
from oddie._tables.row_index import RowIndex
from tests.support.importing import attach
from tests.support.journals import editable, files_in, loaded


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 40)), min_size=1, max_size=200))
def test_the_index_finds_the_rows_that_a_scan_would(spans):
    rows = [Row(low, low + extra, ("",)) for low, extra in spans]
    index = RowIndex(rows)
    for total in range(-1, 343, 7):
        assert index.covering(total) == [n for n, r in enumerate(rows) if r.low <= total <= r.high]
    assert index.clamped(-5) == min(row.low for row in rows)
    assert index.clamped(999) == max(row.high for row in rows)


def test_many_rolls_on_a_table_go_through_its_rows_once(table, monkeypatch):
    attach(table, "a thing\n" * 1_000, "big.txt")
    table.ok(f"import Fan: {'[[big]]' * 30}, {'[[big]]' * 30}")
    sizes, index = [], RowIndex.__init__
    monkeypatch.setattr(RowIndex, "__init__", lambda *at: sizes.append(len(at[1])) or index(*at))
    table.ok("table fan 100")
    assert sizes == [2, 1_000]


@pytest.mark.parametrize(
    ("cell", "limit"),
    [
        ("[[coin]]" * 300, limits.COMMAND_TABLE_ROLLS),
        ("[[10000d6]]", limits.COMMAND_TABLE_DICE),
        ("x" * 15_000, limits.COMMAND_TABLE_CHARACTERS),
        (f"[[100#d6{'+1' * 400}]]", limits.COMMAND_TABLE_CHARACTERS),
        (f"[[long{'|title' * 30}]]", limits.COMMAND_TABLE_CHARACTERS),
    ],
    ids=["rolls", "dice", "text", "repeats", "filters"],
)
def test_the_budget_spans_all_the_results(table, cell, limit):
    attach(table, f"[coin]\nrows=['h','t']\n[long]\nrows=['{'y' * 500}']\n[fan]\nrows=['{cell}']")
    table.ok("table fan")
    table.refused("table fan 100", f"{limit:,}")


def test_a_command_reads_only_so_many_tables_but_any_one(table, monkeypatch):
    for name in "abc":
        table.ok(f"import {name * 2}: {name * 15_000}, {name * 15_000}")
    table.ok("import Fan: [[aa]][[bb]][[cc]], [[aa]][[bb]][[cc]]")
    monkeypatch.setattr(limits, "COMMAND_TABLE_BYTES", 20_000)
    table.play("table aa", "rows fan", "export save")
    table.refused("table fan", "One command may read")


def test_a_page_of_long_rows_has_fewer(table):
    attach(table, f"{'x' * 10_000}\n" * 20, "long.txt")
    assert len(table.ok("rows long").text) < 2 * limits.TABLE_PAGE_CHARACTERS
    assert "rows long page=2" in table.ok("rows long").next


@pytest.mark.parametrize("limit", ["LIBRARY_BYTES", "LISTING_BYTES"])
def test_a_library_over_its_bytes_can_shrink_but_not_grow(table, monkeypatch, limit):
    table.play("import Omens: crow, bell", "import Weather: sun, rain")
    monkeypatch.setattr(limits, limit, 10)
    table.refused("import Signs: a, b", "A library holds")
    table.play("table omens", "export save", "forget omens")


@pytest.mark.parametrize(
    ("field", "reason"), [("id", "limit of 100 characters"), ("title", "damaged")]
)
def test_a_save_cannot_bring_a_table_with_a_huge_name(table, field, reason):
    table.play("import Omens: crow, bell", "table omens")
    save = editable(files_in(table.ok("export save"))[0].data)
    save["tables"][0][field] = "a" * 4_000
    answer = loaded(table, save)
    assert not answer.ok
    assert reason in answer.text


def test_an_import_finishes_though_the_game_changes_during_each_slow_step(table):
    table.ok("note begun")
    steps = []

    def interrupt(doing, done, _):
        if not done:
            steps.append(doing)
            table.ok("bob: roll d6")

    assert attach(table, "crow\nbell\n", "omens.txt", progress=interrupt).ok
    assert steps.count("Checking tables") == 1
    table.ok("bob: table omens")


def test_an_import_is_named_again_if_the_library_changed_meanwhile(table):
    lines = ["import Omens: sun, rain"]
    table.ok("note begun")

    def interrupt(doing, *_):
        if doing == "Checking tables" and lines:
            table.ok(lines.pop())

    assert attach(table, "crow\nbell\n", "omens.txt", progress=interrupt).ok
    table.ok("table omens rolled 1", result="sun")
    assert len(table.ok("tables omens").data["tables"]) == 2
