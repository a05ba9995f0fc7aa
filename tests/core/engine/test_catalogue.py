from types import SimpleNamespace

import pytest

import oddie
from oddie import _commands
from oddie._engine.catalogue import Catalogue
from oddie._errors import PluginError
from tests.support.toy import plugin, toy

ROLL = oddie.command("Another roll.", name="roll")(lambda turn: None)


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        (plugin(commands=[ROLL]), "“roll” is already taken"),
        (plugin(commands=["roll"]), "not a Command"),
        (plugin(systems=None), "oddie_systems failed"),
        (SimpleNamespace(ODDIE_API=99), "upgrade Oddie"),
        (toy(name="other", commands=[ROLL]), "hides"),
    ],
)
def test_a_broken_plugin_is_reported_and_the_rest_load(broken, problem):
    catalogue = Catalogue([("oddie", _commands), ("broken", broken), ("toy", toy())])
    assert [problem in each.text for each in catalogue.problems] == [True]
    assert catalogue.commands("toy")["roll"] is not ROLL
    assert "bump" in catalogue.commands("toy")


def test_a_table_with_a_gap_is_caught_on_loading(tmp_path):
    path = tmp_path / "weather.toml"
    path.write_text('[weather]\ndie = "d6"\nrows = { "1-2" = "Rain", "4-6" = "Sun" }')
    with pytest.raises(PluginError, match=r"weather\.toml.*3"):
        Catalogue([("toy", toy(tables=[path]))]).tables("toy")


def test_a_name_that_telegram_cannot_take_is_refused():
    with pytest.raises(PluginError, match="lower-case word"):
        oddie.command("Bad.", name="two-words")(lambda turn: None)
