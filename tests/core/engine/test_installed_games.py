"""Game files that plugins bring: listed at start-up, and read when they are played."""

import pytest
from msgspec.structs import replace

import oddie
import oddie_game_files
import oddie_solo
from oddie.hosting import Catalogue
from oddie.ports import SeededDice
from oddie.testing import Answer, MemoryStore, Session, TickingClock
from oddie_adapters import importers
from tests.support.hosted_games import Shipping, game, variant, water


class Watched:
    """The TOML format, with a note of each file that it reads."""

    ODDIE_BUILT_IN = True

    def __init__(self):
        self.read = []

    @oddie.hookimpl
    def oddie_game_formats(self):
        (real,) = oddie_game_files.oddie_game_formats()

        def read(document, find):
            self.read.append(document.name)
            return real.read(document, find)

        return [replace(real, read=read)]


class Program:
    """One start of Oddie, on a store that may outlive it."""

    def __init__(self, *plugins, store=None):
        self.format, self.store = Watched(), store or MemoryStore()
        named = [("solo", oddie_solo), ("importers", importers), ("format", self.format)]
        self.catalogue = Catalogue([*named, *((each.__name__, each) for each in plugins)])
        self._engine = self.catalogue.engine(self.store, SeededDice(1), TickingClock(), strict=True)

    def send(self, line):
        return Answer(self._engine.handle(oddie.terminal_request(line)))

    def ok(self, *lines):
        answers = list(map(self.send, lines))
        assert all(each.ok for each in answers), [each.text for each in answers]
        return answers[-1]


def test_no_file_is_read_until_its_game_is_played():
    program = Program(Shipping(game(), game("7seas")))
    assert "salt-road · Cross the sand." in program.ok("systems").text
    assert "There is no command" in program.send("crosss the sand").text
    program.ok("import Omens: a crow, a bell", "status", "help")
    assert program.format.read == []
    program.ok("new 7seas", "join Ada", "cross")
    assert program.format.read == ["1.toml"]


def test_a_lazy_system_with_a_title_is_listed_without_being_loaded():
    class Lazy:
        __name__ = "lazy"

        @oddie.hookimpl
        def oddie_systems(self):
            return [oddie.LazySystem("dive", pytest.fail, "Dive", "Go deep.")]

    assert "dive · Go deep." in Program(Lazy()).ok("systems").text


@pytest.mark.parametrize("later", [[], [Shipping(game(), name="renamed")]])
def test_a_game_keeps_its_values_whoever_has_its_file(later):
    first = Program(Shipping(game()))
    first.ok("new salt-road", "join Ada", "cross")
    again = Program(*later, store=first.store)
    again.ok("cross")
    assert water(again) == 4
    assert "update" not in again.ok("status").next


def test_a_changed_file_is_offered_and_not_forced():
    first = Program(Shipping(game()))
    first.ok("new salt-road", "join Ada")
    again = Program(Shipping(game(most=3)), store=first.store)
    assert water(again) == 6
    assert "update" in again.ok("status").next
    again.ok("update")
    assert water(again) == 3


def test_a_built_in_game_keeps_no_copy_and_is_not_taken_over_by_a_file_of_its_name():
    first = Program(Shipping(game(), name="shelf", built_in=True))
    first.ok("new salt-road", "join Ada")
    shelf = Shipping(game(more="[moves.wait]\ntext = 'Time passes.'"), name="shelf", built_in=True)
    again = Program(shelf, Shipping(variant("salt-road", "salt-road")), store=first.store)
    assert "Time passes." in again.ok("wait").text
    assert "luck" not in again.ok("sheet Ada").data["values"]
    assert again.ok("update", "sheet Ada").data["values"] == {"water": 6, "luck": 7}
    assert again.catalogue.problems == []


def test_files_that_extend_each_other_are_reported():
    program = Program(Shipping(variant("hen", "egg"), variant("egg", "hen")))
    assert "oddie plugin check 0.toml" in program.send("new hen").text
    assert "leads back to it" in str(program.catalogue.problems[0])
    assert program.ok("games").data["games"] == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [("[birds]\nrows = ['rook']", "cannot be read as a game file"), (game("42"), "cannot name")],
)
def test_a_file_that_is_no_game_is_reported(text, reason):
    catalogue = Program(Shipping(text)).catalogue
    catalogue.read_all_tables()
    ((file, said),) = [(each.file, each.text) for each in catalogue.problems]
    assert file == "0.toml"
    assert reason in said


def test_a_file_that_is_offered_to_both_hooks_is_one_or_the_other():
    class Both(Shipping):
        @oddie.hookimpl
        def oddie_tables(self):
            return self.files

    table = Session(Both(game(), '[game]\ntitle = "Wild game"\nrows = ["hare"]'))
    table.ok("table game", result="hare")
    table.ok("new salt-road")
    table.refused("table sheet")


def test_the_first_screen_names_a_group_on_one_line(table):
    table.ok(f"import\n{game()}")
    answer = table.ok("systems")
    games = ["new palace-run", "new labyrinthiathan", "new salt-road", "new freeform"]
    assert answer.next[:5] == [*games, "systems shelf"]
    assert len(answer.text.splitlines()) == 6
    assert "Ironsworn, Starforged" in answer.text.splitlines()[-1]
    assert table.ok("systems shelf").next[:2] == ["new ironsworn", "new starforged"]
    assert table.completions("new iro") == ["ironsworn"]


def test_many_games_do_not_crowd_out_freeform_or_the_shelf():
    steps = Session(Shipping(*(game(f"game-{n}") for n in range(12)))).ok("systems").next
    assert steps[-2:] == ["new freeform", "systems shelf"]


def test_the_shelf_takes_no_line_that_worked(table):
    table.ok("new f", game="Freeform")
    assert "answer" in table.ok("Systems are failing?").data
    assert "answer" in table.ok("Update the map?").data
