from tests.support.command_line import ROOT
from tests.support.importing import attach


def example(table, name):
    assert attach(table, (ROOT / "examples/tables" / name).read_bytes(), name).ok


def test_the_oracle_in_another_language_for_one_game(table):
    example(table, "orakel.txt")
    table.ok("replace oracle orakel")
    assert "Nein, und" in table.ok("ask Regnet es? rolled 98", answer="no, and").text
    table.ok("undo")
    assert "No, and" in table.ok("ask Is it? rolled 98").text
    table.play("redo", "new freeform")
    assert "No, and" in table.ok("ask Is it? rolled 98").text


def test_a_palace_theme(table):
    example(table, "crypt.toml")
    table.play("new palace-run", "theme crypt.toml", "join Ada")
    assert "Ossuary" in table.ok("begin rolled 1 2").text
    table.ok("theme off", replaced={})
    table.ok("table rooms rolled 1 2", result="Courtyard · Sculptures")


def test_columns_are_matched_by_name_or_else_in_order(table):
    table.play("new palace-run", "import Caves:\nd2,Contents,Cave\n1,Bats,Grotto\n2,Ice,Shaft")
    table.ok("replace rooms caves")
    assert "Room: Grotto\nContents: Ice" in table.ok("table rooms rolled 1 2").text


def test_a_table_of_the_wrong_shape_is_refused_up_front(table):
    table.play("new palace-run", "import Caves: grotto, shaft")
    table.refused("replace rooms caves", "rooms has 2 columns (Room and Contents)")
    table.refused("theme pasted text", "No table in pasted text is named like")


def test_a_deck_needs_only_the_names_of_its_cards(table):
    table.play("new labyrinthiathan", "import Real:\nCard,Boon\nThe Well,Depth\nThe Key,A way in")
    assert "no column for Value" in table.ok("replace arcana real").text
    assert "Name: The Key\nBoon: A way in" in table.ok("table arcana rolled 2").text


def test_a_forgotten_replacement_gives_way_to_the_games_own(table):
    table.play("import Nope: a, b", "replace oracle nope", "forget nope")
    table.ok("ask Is it? rolled 98", answer="no, and")


def test_only_the_referee_replaces(table):
    table.play("import Nope: a, b", "bob: referee")
    table.refused("replace oracle nope", "Only the referee")
