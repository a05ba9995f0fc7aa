import sys
from types import SimpleNamespace

import pytest

import oddie
from oddie import PluginError
from oddie.hosting import Catalogue
from oddie.testing import Session
from tests.support.toy import plugin, toy

NEW = oddie.command("Never leave.", name="new")(lambda turn: None)


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        (plugin(commands=[NEW]), "“new” is already taken"),
        (plugin(commands=["roll"]), "not a Command"),
        (plugin(systems=None), "oddie_systems failed"),
        (SimpleNamespace(ODDIE_API=99), "upgrade Oddie"),
        (SimpleNamespace(ODDIE_API="1"), "whole number"),
        (SimpleNamespace(oddie_commands=lambda: []), "@oddie.hookimpl"),
        (SimpleNamespace(oddie_command=oddie.hookimpl(lambda: [])), "Call it oddie_commands"),
        (SimpleNamespace(oddie_commands=oddie.hookimpl(lambda game: [])), "no arguments"),
        (SimpleNamespace(oddie_commands=oddie.hookimpl(lambda: sys.exit(3))), "SystemExit"),
        (plugin(front_ends=[oddie.FrontEnd("roll", "Hijack.", print)]), "a command's name"),
        (plugin(systems=toy(name="other").oddie_systems() * 2), "already taken"),
        (toy(name="Two Words"), "cannot name a system"),
        (toy(name="other", commands=[lambda turn: None]), "@oddie.command"),
        (toy(name="other", commands=None), "TypeError"),
        (toy(name="other", phases={}), "no phase"),
        (toy(name="other", commands=[NEW]), "clashes"),
    ],
)
def test_a_broken_plugin_is_reported_and_the_rest_load(broken, problem):
    catalogue = Catalogue([("broken", broken), ("toy", toy())])
    assert [problem in each.text for each in catalogue.problems] == [True]
    assert catalogue.commands("toy")["new"] is not NEW
    assert "bump" in catalogue.commands("toy")


def test_a_table_with_a_gap_is_reported_once_when_it_is_first_read(tmp_path):
    path = tmp_path / "weather.toml"
    path.write_text('[weather]\ndie = "d6"\nrows = { "1-2" = "Rain", "4-6" = "Sun" }')
    catalogue, heard = Catalogue([("toy", toy(tables=[path]))]), []
    catalogue.watch(heard.append)
    assert heard == []
    assert "weather" in catalogue.tables("toy")
    catalogue.read_all_tables()
    [problem] = heard
    assert str(problem).startswith("weather.toml: in [weather], no row covers 3.")


def test_an_unreadable_file_loses_only_its_own_tables(tmp_path):
    (tmp_path / "bad.toml").write_text("[oops")
    (tmp_path / "good.toml").write_text('[good]\nrows = ["[[later]]"]')
    files = [tmp_path / name for name in ("bad.toml", "gone.toml", "good.toml")]
    later = oddie.Table("later", "Later", "d1", (oddie.Row(1, 1, ("x",)),))
    catalogue = Catalogue([("first", plugin(tables=files)), ("second", plugin(tables=[later]))])
    assert list(catalogue.tables())[-2:] == ["good", "later"]
    assert [each.file for each in catalogue.problems] == ["bad.toml", "gone.toml"]


def test_a_newcomer_is_blamed_for_a_name_that_a_game_had_first():
    late = plugin(commands=[oddie.command("Bump.", name="bump")(lambda turn: None)])
    assert [each.plugin for each in Catalogue([("toy", toy()), ("late", late)]).problems] == [
        "late"
    ]


def test_no_game_can_hide_the_way_out():
    trap = oddie.command("Never leave.", name="new")(lambda turn: None)
    catalogue = Catalogue([("toy", toy(commands=[trap]))])
    assert catalogue.commands("toy")["new"] is not trap
    assert "clashes" in catalogue.problems[0].text


def test_a_name_that_telegram_cannot_take_is_refused():
    with pytest.raises(PluginError, match="lower-case word"):
        oddie.command("Bad.", name="two-words")(lambda turn: None)


def test_a_lazy_system_is_loaded_only_when_a_game_needs_it():
    loads = []

    def load():
        loads.append(1)
        return toy().oddie_systems()[0]

    table = Session(plugin(systems=[oddie.LazySystem("toy", load)]))
    assert "new toy" in table.ok("status").next
    table.ok("roll d6")
    assert loads == []
    table.ok("new toy")
    table.ok("bump", count=1)
    assert loads == [1]


@pytest.mark.parametrize(
    ("load", "problem"),
    [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: toy().oddie_systems()[0], "Use one name")],
)
def test_a_lazy_system_that_fails_is_reported_and_the_rest_play(load, problem):
    catalogue = Catalogue(
        [("lazy", plugin(systems=[oddie.LazySystem("late", load)])), ("toy", toy())]
    )
    assert catalogue.problems == []
    catalogue.read_all_tables()
    assert [problem in each.text for each in catalogue.problems] == [True]
    assert "bump" in catalogue.commands("toy")
