import pytest

TABLES = """import
[pets]
columns = ["Beast", "Mood"]
rows = [["owl", "sly"], ["fox", "glum"], ["pony", "vain"]]
[pair]
rows = ["[[pets.Beast|a|capitalize]] and [[2d6]] [[pets.Beast|s]]", "[[gone]]"]
[holes]
die = "d6"
rows = {1-2 = "low", 2-3 = "middling", 6 = "high"}
[loop]
rows = ["again [[loop]]", "and again [[loop]]"]
"""


@pytest.fixture
def table(table):
    table.ok(TABLES)
    return table


def test_one_roll_reads_across(table):
    assert "Beast: fox\nMood: glum" in table.ok("table pets", [(3, 2)], result="fox · glum").text


def test_columns_apart_or_alone(table):
    table.ok("table pets apart rolled 1 3", result="owl · vain")
    table.ok("table pets column=mo rolled 2", result="glum")
    table.refused("table pets column=size", "Choose Beast or Mood")


def test_several_times_and_without_repeats(table):
    table.ok("table pets x2 column=beast rolled 1 1", results=["owl", "owl"])
    answer = table.ok("table pets 2 unique column=beast rolled 1 1 3", results=["owl", "pony"])
    assert "a repeat; rolled again" in answer.text
    table.refused("table pets 4 unique", "only 3 rows")


def test_two_references_in_a_cell_both_expand_and_show_their_trail(table):
    answer = table.ok("table pair rolled 1 1 3 4 3", result="An owl and 7 ponies")
    assert "Pets: d3 [1] → owl" in answer.text
    assert "2d6 [3, 4] → 7" in answer.text


def test_a_missing_table_is_said_to_be(table):
    table.ok("table pair rolled 2", result="[gone: no such table]")


def test_a_gap_says_so_and_rolls_again(table):
    assert "no row for 4; rolled again" in table.ok("table holes rolled 4 6", result="high").text


def test_an_overlap_gives_every_row(table):
    table.ok("table holes rolled 2", result="low; middling")


def test_a_bonus_stops_at_the_ends(table):
    table.ok("table holes +9 rolled 1", result="high")
    table.ok("table holes -5 rolled 3", result="low")


def test_a_cycle_is_stopped(table):
    table.refused("table loop", "probably in a circle: loop")


def test_a_table_that_fans_out_is_stopped(table):
    levels = "".join(f"[l{n}]\nrows = {[f'[[l{n + 1}]]' * 9]}\n" for n in range(9))
    table.ok(f'import\n{levels}[l9]\nrows = ["x"]')
    table.refused("table l0", "2,000 rolls at most")


def test_a_table_is_found_by_any_clear_part_of_its_name(table):
    table.ok("import Café names: Lune, Étoile")
    for name in ("cafe-names", "CAFÉ NAMES", '"cafe names"', "caf", "names 2"):
        table.ok(f"table {name}", table="cafe-names")
    table.play("import Unique pets: a, b")
    table.ok("table unique pets", table="unique-pets")
    table.refused("table p", "could be")
    table.refused("table zebra", "no table “zebra”")
    assert table.completions("table caf") == ["cafe-names"]
