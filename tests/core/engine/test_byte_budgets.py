"""No command, whoever wrote it, can make a reply, a log entry or a state of any size it likes."""

from types import SimpleNamespace

import pytest
from msgspec import Struct

import oddie
from oddie import Aside, File, Grid, Story, arg, limits
from tests.support.sessions import full_session, records, stored_bytes


class Hoard(Struct):
    text: str = ""


HOARD = oddie.Saved("loud-hoard", Hoard)
SHAPES = {
    "text": lambda: [Story("x" * 5_000_000)],
    "escapes": lambda: [Story('\x01"é' * 1_000_000)],
    "blocks": lambda: [Aside("a line")] * 100_000,
    "rows": lambda: [Grid([("a", "row")] * 200_000)],
    "cell": lambda: [Grid([("x" * 5_000_000,)])],
    "fields": lambda: [oddie.Fields({str(n): "value" for n in range(100_000)})],
    "files": lambda: [File("a.txt", b"a")] * 300,
}


@oddie.command("Say too much.", arg.Name("shape"))
def shout(turn, shape):
    turn.tell(*SHAPES[shape]())


@oddie.command("Say too much in secret, and then a little to the table.")
def mutter(turn):
    turn.tell(*SHAPES["text"](), to=oddie.REFEREE)
    turn.tell("The referee mutters.")


@oddie.command("Keep this many letters.", arg.Number("letters", high=10**8))
def hoard(turn, letters):
    turn.saved(HOARD).text = "x" * letters


LOUD = SimpleNamespace(
    __name__="loud",
    oddie_commands=oddie.hookimpl(lambda: [shout, mutter, hoard]),
    oddie_saved=oddie.hookimpl(lambda: [HOARD]),
)


@pytest.fixture
def game():
    return full_session(LOUD)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "files"])
def test_a_long_reply_and_its_log_entry_are_cut(game, shape):
    text = game.ok(f"shout {shape}").text
    assert 10_000 < len(text) < limits.REPLY_BYTES + 200
    assert text.endswith("A reply can hold 500,000 bytes at most.")
    assert stored_bytes(game) < limits.LOG_ENTRY_BYTES + 2_000
    assert "The log keeps 100,000 bytes" in game.ok("log").text


def test_too_many_files_are_refused(game):
    game.refused("shout files", "20 files and maps at most")
    assert stored_bytes(game) == 0


def test_a_long_secret_takes_nothing_from_the_table(game):
    game.play("referee", "bob: join Wren")
    table = game.ok("mutter").reply.messages[0]
    assert oddie.plain(table.blocks) == "The referee mutters."
    assert "left out" not in game.ok("bob: log").text


@pytest.mark.parametrize("dice", ["10000d6", "100#100d6", "10000d6kh3", ";".join(["100#d6"] * 100)])
def test_huge_rolls_leave_a_small_log_and_the_right_statistics(game, dice):
    totals = [game.ok(f"roll {dice}").data["total"] for _ in range(3)]
    assert stored_bytes(game) < 3 * (limits.LOG_ENTRY_BYTES + 3_000)
    counted = game.ok("stats").data["dice"]["d6"]
    assert counted["rolls"] == 30_000
    if "kh" not in dice:
        assert counted["mean"] == pytest.approx(sum(totals) / 30_000, abs=1e-9)


def test_a_reply_that_is_cut_keeps_its_total(game):
    answer = game.ok("roll " + ";".join(["100#d6"] * 100))
    assert answer.text.endswith(f"at most.\nIn all: {answer.data['total']}")


def test_the_log_shows_a_huge_roll_as_its_reply_did(game):
    assert game.ok("roll 10000d6").text in game.ok("log").text
    assert stored_bytes(game) < 10_000


def test_dice_cut_from_a_secret_roll_stay_secret(game):
    game.play("referee", "bob: join Wren", "secret roll 10000d6")
    assert game.ok("bob: stats").data["dice"] == {}
    assert game.ok("stats").data["dice"]["d6"]["rolls"] == 10_000


def test_many_rolls_in_one_command_share_a_budget_of_dice(game):
    game.refused("track " + " ".join(f"a{n}=10000d6" for n in range(300)), "40,000 dice")


def test_a_state_cannot_grow_past_its_limit(game):
    game.ok("hoard 2000000")
    game.refused("hoard 3000000", "2 MB")


def test_a_state_that_is_over_the_limit_plays_on_and_can_shrink(game):
    game.ok("note It begins.")
    game.restore("loud-hoard", {"text": "x" * 3_000_000}, 1)
    game.play("roll d6", "hoard 2500000", "undo", "redo", "export save")
    game.refused("hoard 2600000", "2 MB")


def test_a_page_of_the_log_ends_at_its_budget_and_leads_on_to_all_the_rest(game):
    for number in range(70):
        game.ok(f"note <{number}> {'x' * 9_000}")
    line, seen = "log 1000", []
    while True:
        page = game.ok(line)
        assert len(page.text) < limits.LOG_PAGE_BYTES
        seen += [number for number in range(70) if f"<{number}>" in page.text]
        if not page.data["more"]:
            break
        line = page.reply.next[0]
    assert sorted(seen) == list(range(70))


def test_a_long_search_of_the_log_is_heavy_work_and_a_page_is_not(game):
    game.play(*[f"note {'x' * 9_000}"] * 70)

    def is_heavy(line):
        calls = []
        player, place = oddie.Player("terminal:you", "you"), oddie.Place("terminal:local")
        game.engine.handle(oddie.Request(player, place, line, before_heavy=lambda: calls.append(1)))
        return bool(calls)

    assert is_heavy("log steward")
    assert not is_heavy("log")


@pytest.mark.parametrize("line", ["delete Heist yes", "erase everything"])
def test_no_record_of_a_deleted_game_is_left(game, line):
    game.play("new palace-run Heist", "join Ada", "bob: join Bo", "begin", "note SPOOR", "undo")
    game.play("bob: import Omens: SPOOR, b", "bob: table omens", "roll 10000d6")
    (id,) = [record.name for shelf, record in records(game) if shelf == "games"]
    game.ok(line)
    left = [f"{shelf} {record.name} {record.value}" for shelf, record in records(game)]
    assert [each for each in left if id in each or "Heist" in each] == []
