"""Called rolls and votes."""

from types import SimpleNamespace

import pytest
from msgspec import Struct

import oddie
from tests.support.group import Group
from tests.support.journals import exported, loaded
from tests.support.sessions import full_session

VOTE = "vote Which way: the marsh, the pass"


def test_each_rolls_with_their_own_values_and_the_results_are_summed_up(party):
    party.ok("gm: call d20+@dex vs 12", waiting=["Ada", "Bo"])
    assert party.ok("ann: status").next[0] == "answer"
    party.ok("ann: answer rolled 9", total=12, success=True)
    party.refused("ann: answer", "Wait for Bo")
    last = party.ok("bob: answer rolled 9", results={"Ada": 12, "Bo": 10})
    assert last.text.endswith("Success: Ada 12. Failure: Bo 10.")
    party.refused("bob: answer", "No roll has been called for")


def test_a_call_can_be_for_some_and_be_ended(party):
    party.ok("gm: call Bo d6", waiting=["Bo"])
    assert party.ok("gm: call end").text == "Did not roll: Bo."
    party.play("gm: call d6", "ann: answer rolled 4")
    assert "Highest first: Ada 4." in party.ok("bob: away").text


def test_a_roll_of_ones_own_is_not_taken_for_the_answer_in_silence(party):
    party.ok("gm: call Ada d20")
    assert "Send answer" in party.ok("ann: roll d20").text
    assert "answer" not in party.ok("bob: roll d20").text


def test_a_secret_answer_stays_out_of_the_summing_up(party):
    party.play("ann: secret track luck=700", "gm: call d6+@luck", "ann: answer")
    assert party.ok("bob: answer rolled 2").text.endswith("Highest first: Bo 2. Unseen: Ada.")


@pytest.mark.parametrize(
    "line", ["ann: call d20", "gm: call 3#d6", "gm: call d6; d8", "gm: call hi"]
)
def test_a_call_is_one_roll_from_the_referee(party, line):
    party.refused(line)


def test_a_vote_gives_each_player_one_ballot_and_tells_the_counts(party):
    party.play("ann: join Asha", "cat: join Cy")
    party.ok(f"ann: {VOTE}", waiting=["Ada", "Bo", "Cy"])
    party.ok("ann: choose 2")
    party.refused("ann: choose 1", "Wait for Bo and Cy")
    assert party.refused("bob: choose 3", "from 1 to 2").to("table") == ""
    party.ok("bob: vote marsh")
    party.ok("cat: choose pass", counts={"the marsh": 1, "the pass": 2})


def test_the_asker_or_the_referee_closes_a_vote(party):
    party.play("cat: join Cy", f"ann: {VOTE}", "bob: choose 1", "cat: choose 2")
    party.refused("bob: vote close", "Only ann or a referee")
    party.refused("bob: vote Again: yes, no", "open already")
    assert "tied" in party.ok("ann: vote close").text


def test_a_lone_ballot_is_never_counted(party):
    party.play(f"gm: {VOTE}", "ann: choose 1")
    closed = party.ok("gm: vote close")
    assert "uncounted" in closed.text
    assert closed.data == {}


def test_a_vote_does_not_wait_for_a_player_who_is_away(party):
    party.play("cat: join Cy", f"gm: {VOTE}", "ann: choose 1", "bob: choose 1")
    assert "the marsh: 2" in party.ok("cat: away").text


def test_undoing_an_away_opens_the_vote_again_and_says_who_is_still_away(party):
    party.play("cat: join Cy", f"gm: {VOTE}", "ann: choose 1", "bob: choose 1", "cat: away")
    assert "Still away: cat." in party.ok("gm: undo").text
    party.ok("gm: waiting", waiting=["Ada", "Bo"])
    party.ok("ann: choose 1")
    party.play("ann: note We argue.")
    assert "Still away" not in party.ok("gm: undo").text
    party.ok("cat: back")
    party.ok("gm: waiting", waiting=["Bo", "Cy"])


def test_undoing_the_count_cannot_single_out_the_last_ballot(party):
    party.play("cat: join Cy", f"gm: {VOTE}", "ann: choose 1", "bob: choose 2", "cat: choose 1")
    party.ok("gm: undo")
    party.ok("gm: waiting", waiting=["Ada", "Bo", "Cy"])
    assert "uncounted" in party.ok("gm: vote close").text


def test_a_last_ballot_in_secret_is_counted_in_the_open(party):
    party.play(f"gm: {VOTE}", "ann: choose 1", "bob: secret choose 1")
    assert "the marsh: 2" in party.ok("bob: vote close").to("table")


def test_a_vote_that_is_loaded_elsewhere_asks_everyone_again(party):
    party.play(f"gm: {VOTE}", "ann: choose 1")
    other = full_session()
    assert loaded(other, exported(party, "gm: export save"), "gm").ok
    other.ok("gm: waiting", waiting=["Ada", "Bo"])


def test_one_terminal_can_vote_for_a_whole_table(table):
    table.play("referee", "join Ada", "join Bo", VOTE, "as Bo choose 1")
    assert table.ok("status").next[0] == "as Ada choose 1"
    table.ok("as Ada choose 1", counts={"the marsh": 2, "the pass": 0})


@pytest.mark.parametrize("text", ["", "Which way", "Way: left", "Way: left, Left", ": a, b"])
def test_a_vote_needs_a_question_and_options(party, text):
    party.refused(f"gm: vote {text}")


@pytest.mark.parametrize("text", ["Meet at 8:30? yes, no", "Go: yes or no", "Go?: yes, or no"])
def test_a_vote_can_be_written_in_several_ways(party, text):
    party.ok(f"gm: vote {text}", options=["yes", "no"])


@pytest.mark.parametrize(("opening", "line"), [(VOTE, "choose 2"), ("call d20", "answer")])
def test_everyone_presses_the_same_button(table, opening, line):
    chat = Group(table)
    chat.ok("ann", "new freeform")
    for player in ("ann", "bob", "cat"):
        chat.ok(player, "join")
    offered = chat.ok("ann", opening).reply.moment
    assert line in chat.buttons["group"][0]
    for player in ("ann", "bob", "cat"):
        chat.ok(player, line, offered=offered)
    chat.ok("ann", opening)
    assert not chat.send("bob", line, offered=offered).ok


def test_the_steps_use_another_word_where_a_game_has_taken_one():
    class Nothing(Struct):
        pass

    def join(turn, name):
        turn.join(name)

    own = [oddie.command("Ours.", name=name)(lambda turn: None) for name in ("choose", "next")]
    own.append(oddie.command("Join.", oddie.arg.Name("name"))(join))
    game = oddie.System(name="taken", title="Taken", summary="A game.", state=Nothing, commands=own)
    table = full_session(SimpleNamespace(oddie_systems=oddie.hookimpl(lambda: [game])))
    table.play("new taken", "join Ada")
    assert "endturn" in table.ok("initiative").next
    table.ok(table.ok(VOTE).next[1], counts={"the marsh": 0, "the pass": 1})


@pytest.mark.parametrize(("name", "kind"), [("throw", "roll"), ("roll", "story")])
def test_a_games_own_command_is_a_roll_by_its_kind_and_not_its_name(name, kind):
    class Nothing(Struct):
        pass

    def join(turn, name):
        turn.join(name)

    own = [
        oddie.command("Ours.", name=name, kind=kind)(lambda turn: turn.tell("Done.")),
        oddie.command("Join.", oddie.arg.Name("name"))(join),
    ]
    game = oddie.System(name="own", title="Own", summary="A game.", state=Nothing, commands=own)
    table = full_session(SimpleNamespace(oddie_systems=oddie.hookimpl(lambda: [game])))
    table.play("gm: new own", "gm: referee", "ann: join Ada", "gm: call Ada d20")
    assert ("Send answer" in table.ok(f"ann: {name}").text) == (kind == "roll")
