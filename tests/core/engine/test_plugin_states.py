"""Plugins' saved states are kept apart, shown by `peek`, and carried by `load` untouched."""

import json
from dataclasses import dataclass, field, replace
from types import ModuleType

import pytest

import oddie
import oddie_journal
import oddie_solo
from oddie import File, Place, Player, Request
from oddie.hosting import Catalogue
from oddie.ports import SeededDice
from oddie.testing import Answer, MemoryStore, Session, TickingClock
from tests.support.journals import exported
from tests.support.toy import plugin, send, toy


def scorer(word, name="score", state=None):
    """A plugin as the first release had them, with no hook for its state."""

    @dataclass
    class Score:
        points: int = 0

    saved = oddie.Saved(name, state or Score)

    @oddie.command("Score.", name=word)
    def score(turn):
        turn.saved(saved).points += 1
        turn.data["points"] = turn.saved(saved).points

    return plugin(commands=[score])


def engine_with(store, **plugins):
    catalogue = Catalogue([("solo", oddie_solo), ("journal", oddie_journal), *plugins.items()])
    return catalogue.engine(store, SeededDice(1), TickingClock(), strict=True)


def points(engine, *words):
    return [send(engine, word).data["points"] for word in words]


def test_two_plugins_with_one_name_are_reported_and_keep_their_own_data():
    store, home, away = MemoryStore(), scorer("home"), scorer("away")
    assert points(engine_with(store, home=home), "home", "home") == [1, 2]
    assert points(engine_with(store, away=away, home=home), "away", "home", "away") == [1, 3, 2]
    assert points(engine_with(store, away=away), "away") == [3]
    assert points(engine_with(store, home=home), "home") == [4]
    [problem] = Catalogue([("home", home), ("away", away)]).problems
    assert (problem.plugin, "home also has a saved state" in problem.text) == ("away", True)


def test_data_from_before_owners_were_stored_is_written_over_by_neither():
    table = Session(scorer("home"))
    table.ok("new freeform")
    table.restore("score", {"points": 5}, 1)
    both = engine_with(table._store, home=scorer("home"), away=scorer("away"))
    assert points(both, "away", "away", "home") == [6, 7, 6]


@pytest.mark.parametrize("name", ["kit", "toy"])
def test_a_plugin_cannot_wipe_a_built_ins_state_or_a_games(name):
    engine = engine_with(MemoryStore(), toy=toy(), home=scorer("home", name))
    for line in ("new toy", "home", "bump", "clock Doom", "home"):
        assert send(engine, line).ok
    assert send(engine, "bump").data == {"count": 2}
    assert "Doom" in send(engine, "clocks").text
    assert points(engine, "home") == [3]


def test_a_renamed_plugin_goes_on_from_its_data():
    store = MemoryStore()
    points(engine_with(store, old=scorer("home")), "home")
    assert points(engine_with(store, new=scorer("home")), "home", "home") == [2, 3]


def test_plugins_that_share_a_class_share_the_state():
    @dataclass
    class Shared:
        points: int = 0

    plugins = {word: scorer(word, state=Shared) for word in ("home", "away")}
    assert points(engine_with(MemoryStore(), **plugins), "home", "away") == [1, 2]
    assert Catalogue(plugins.items()).problems == []


@dataclass
class Plot:
    traitor: str = ""
    motto: str = ""
    purses: dict[str, int] = field(default_factory=dict)


def hide_the_traitor(plot, viewer):
    return plot if viewer.secrets else replace(plot, traitor="")


def plotting(**declared):
    """A package whose state is in a module of its own."""
    package, inner = ModuleType("plot"), ModuleType("plot.state")
    package.state = inner
    inner.PLOT = oddie.Saved("plot", Plot, hide_the_traitor, **declared)

    @oddie.command("Plot.", oddie.arg.Text("motto"))
    def plot(turn, motto):
        state = turn.saved(package.state.PLOT)
        state.traitor, state.motto = "the mayor", motto
        state.purses[turn.viewer.player] = state.purses.get(turn.viewer.player, 0) + 1
        turn.data["purse"] = state.purses[turn.viewer.player]

    package.oddie_commands = oddie.hookimpl(lambda: [plot])
    return package


def test_peek_shows_what_a_plugins_view_hides():
    table = Session(plotting())
    table.ok("plot Onward")
    answer = table.ok("peek")
    assert answer.to("you") == "Kept secret\ntraitor: the mayor"
    assert "mayor" not in answer.to("table")


def test_a_plugin_can_say_what_peek_shows():
    table = Session(plotting(secrets=lambda plot: [oddie.Story(f"It was {plot.traitor}.")]))
    table.ok("plot Onward")
    assert table.ok("peek").to("you") == "It was the mayor."


def test_a_plugin_can_refuse_a_loaded_state():
    def validate(plot):
        if plot.motto == "Forged":
            raise ValueError

    table = Session(plotting(validate=validate))
    for motto, loads in (("Onward", True), ("Forged", False)):
        table.ok(f"plot {motto}")
        assert in_a_chat(table, EVE, "load", exported(table, "export save")).ok is loads


EVE, SAVER = Player("chat:eve", "Eve"), Player("terminal:you", "you")


def in_a_chat(table, player, line, save=None):
    attachment = save and File("game.json", save.encode())
    return Answer(table.engine.handle(Request(player, Place("chat:1"), line, attachment)))


def test_load_leaves_a_plugins_state_as_it_was_and_the_loader_has_the_savers_things():
    table = Session(plotting())
    table.play("join Ada", "plot terminal:you", "secret draw tarot")
    save = exported(table, "export save")
    assert in_a_chat(table, EVE, "load", save).ok
    again = in_a_chat(table, EVE, "export save").reply.messages[-1]
    assert again.to == EVE
    assert json.loads(again.blocks[0].data)["play"] == json.loads(save)["play"]
    assert in_a_chat(table, EVE, "plot Onward").data == {"purse": 2}
    assert len(in_a_chat(table, EVE, "hand").data["cards"]) == 1
    assert "Eve · owner · Ada" in in_a_chat(table, EVE, "players").text


def test_the_savers_own_account_is_then_another_player_with_none_of_those_things():
    table = Session(plotting())
    table.play("referee", "plot Onward", "secret note The key is under the mat")
    assert in_a_chat(table, EVE, "load", exported(table, "export save")).ok
    assert in_a_chat(table, SAVER, "plot Onward").data == {"purse": 1}
    assert in_a_chat(table, SAVER, "plot Onward").data == {"purse": 2}
    assert "under the mat" not in in_a_chat(table, SAVER, "log").text
    assert not in_a_chat(table, SAVER, "peek").ok
    whisper = in_a_chat(table, EVE, "whisper you Hello").reply
    assert {each.to for each in whisper.messages} == {None, EVE, SAVER}


def test_someone_who_took_a_place_keeps_it_in_the_next_save():
    table, bo = Session(plotting()), Player("chat:bo", "Bo")
    table.play("join Ada", "plot Onward")
    in_a_chat(table, EVE, "load", exported(table, "export save"))
    assert in_a_chat(table, bo, "join Bo").ok
    save = in_a_chat(table, bo, "export save")
    assert in_a_chat(table, bo, "load", save.reply.messages[-1].blocks[0].data.decode()).ok
    assert in_a_chat(table, EVE, "plot Onward").data == {"purse": 2}
    assert "Eve · Ada" in in_a_chat(table, bo, "players").text


def test_a_stranger_does_not_inherit_the_data_of_a_plugin_that_is_gone():
    @dataclass
    class Tally:
        points: int = 0

    store = MemoryStore()
    points(engine_with(store, old=scorer("home")), "home", "home")
    assert points(engine_with(store, new=scorer("away", state=Tally)), "away") == [1]


def test_one_plugins_unreadable_state_stops_only_its_own_commands():
    table = Session(scorer("home"))
    table.play("join Ada", "track str=2", "clock Doom")
    table.restore("score", {"points": 5}, 2)
    table.refused("home", "newer score")
    table.play("roll d6+@str", "clocks", "tick", "sheet", "as Ada say Hi", "peek", "export save")


def test_deleting_a_loaded_game_leaves_nothing_under_the_loaders_account():
    table = Session()
    table.ok("note Hello")
    in_a_chat(table, EVE, "load", exported(table, "export save"))
    assert table._store.scan("games-of/chat:eve")
    assert in_a_chat(table, EVE, "delete yes").ok
    assert table._store.scan("games-of/chat:eve") == []
