"""Rows past the ends of a table's die, which `table NAME +2` reaches."""

import pytest

from oddie_adapters.cli.main import main
from tests.support.importing import attach, remarks
from tests.support.sessions import full_session

MORALE = "d6,Morale\n0,flees\n1-3,wavers\n4-6,stands\n7,charges\n8+,rallies\n"


def numbered(die, low, high):
    return f"{die},Omen\n" + "".join(f"{n},omen {n}\n" for n in range(low, high + 1))


def test_they_are_imported_listed_and_rolled_without_complaint():
    session = full_session()
    assert remarks(attach(session, MORALE, "morale.csv")) == []
    assert "Flaws" not in session.ok("rows morale").text
    session.ok("table morale +2 rolled 5", result="charges")
    session.ok("table morale -1 rolled 1", result="flees")


@pytest.mark.parametrize(("total", "reported"), [(7, False), (8, True)])
def test_a_plugins_table_is_reported_at_load_only_for_a_gap(
    total, reported, tmp_path, monkeypatch, capsys
):
    (tmp_path / "plugins").mkdir()
    table = f"[morale]\ndie = 'd6'\nrows = {{ 1-6 = 'stands', {total} = 'charges' }}"
    (tmp_path / "plugins" / "morale.toml").write_text(table, "utf-8")
    monkeypatch.setenv("ODDIE_HOME", str(tmp_path))
    main(["table", "morale", "+2", "rolled", "6"])
    printed = "".join(capsys.readouterr())
    assert "charges" in printed
    assert ("never rolls" in printed) == reported


@pytest.mark.parametrize(
    ("die", "low", "high", "likelier"),
    [("d6", 1, 8, "d8"), ("d6", 1, 30, "d30"), ("2d6", 1, 12, "d12"), ("d12", 1, 20, "d20")],
)
def test_a_die_that_is_probably_wrong_gets_one_warning(die, low, high, likelier):
    answer = attach(full_session(), numbered(die, low, high), "omens.csv")
    warning = f"it says {die}, but its rows suggest {likelier}; some need a bonus to be rolled"
    assert remarks(answer) == [(1, warning)]
    assert answer.data["tables"][0]["die"] == die


@pytest.mark.parametrize(("die", "low", "high"), [("d6", 1, 7), ("d6", 0, 7), ("2d6", 2, 14)])
def test_a_few_rows_past_the_die_get_no_warning(die, low, high):
    assert remarks(attach(full_session(), numbered(die, low, high), "omens.csv")) == []
