"""Two games that differ only in a secret look the same to a player, until a rule reveals it."""

import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import oddie_labyrinthiathan
from oddie import TERMINAL, TERMINAL_USER, Viewer, terminal_request
from oddie.testing import Session
from oddie_labyrinthiathan.mystery.state import Answer
from tests.support.house import GOOD, editing, facing, in_the_house
from tests.support.samples import sample
from tests.support.secrecy import PairedGames
from tests.support.sessions import full_session

READS = [
    "sheet",
    "sheet Ada",
    "status",
    "log 50",
    "recap",
    "waiting",
    "clues",
    "odds test",
    "stats",
    "clocks",
    "counters",
    "odds d6+@fatigue",
    *("map", "look", "companions", "accuse", "solve", "theory Grave", "marks servant"),
]
PLAYERS_LINES = [
    *READS,
    *("explore", "rest", "aid", "accuse Amos", "clue A draught.", "fatigue Ada", "peek", "undo"),
    *("test rolled 1 2 3", "test rolled 2 2 2", "test rolled 7 9 2", "secret test rolled 1 3 2"),
    *("mark Grave Amos", "hint", "talk Hester", "talk Amos"),
    *("roll @fatigue", "blind roll @hound.fatigue"),
    *("attack Hound", "defend", "same", "resolve rolled 1 2 3 1 2 4", "solve Grave Nobody"),
]
BEASTS_LINES = [
    *("fight Ada Hound", "as Hound attack Ada", "skip", "truce", "amend -1", "undo", "heal Ada"),
    *("sheet", "peek", "log", "fatigue Ada", "generation"),
]
LINES = [f"bob: {line}" for line in PLAYERS_LINES] + [f"gm: {line}" for line in BEASTS_LINES]

# What the Beast does in private, and the faces for what the House is and who serves it.
SECRETS = {
    "fatigue": ((["gm: fatigue Ada 1"], (1, 1)), (["gm: fatigue Ada 10"], (1, 1))),
    "a foe's fatigue": ((["gm: fatigue Hound 1"], (1, 1)), (["gm: fatigue Hound 10"], (1, 1))),
    "the truth": (([], (1, 1)), ([], (4, 5))),
}


def game(lines, truth):
    table = full_session()
    table.ok("new labyrinthiathan", dice=[(6, face) for face in truth])
    table.play("gm: referee", "bob: join Ada", "gm: foe Hound", *lines)
    return table


def paired(games):
    stems = ("", "solve ", "solve Grave ", "attack ", "join ", "accuse ")
    return PairedGames(*games, stems=stems, same_revision=True)


@pytest.mark.parametrize("secrets", SECRETS.values(), ids=SECRETS)
@settings(max_examples=sample(2, full=3), phases=[Phase.generate])
@given(lines=st.permutations(LINES * 2))
def test_a_player_cannot_tell_the_games_apart(secrets, lines):
    games = paired(game(*secret) for secret in secrets)
    for line in lines:
        one, other = games.seen(line)
        if secrets is SECRETS["the truth"] and re.search(r"Clue \d+\. ", str([one, other])):
            return
        assert one == other, line
    games.assert_records_alike()


@pytest.mark.parametrize("secrets", SECRETS.values(), ids=SECRETS)
def test_the_beast_can(secrets):
    one, other = (game(*secret) for secret in secrets)
    assert one.ok("gm: peek").to("gm") != other.ok("gm: peek").to("gm")


def test_with_no_beast_two_truths_look_alike_for_as_long_as_the_evidence_fits_both():
    def night(nature, servant):
        table = in_the_house(1, "bob: join Hester", table=full_session())
        with editing(table) as house:
            house.mystery.truth = Answer(nature, servant)
            house.mystery.signs = {"blind": house.mystery.signs["blind"]}
        return facing(table)

    games = paired([night("Grave", "Amos"), night("Dream", "Odile")])
    assert "the House is blind" in str(games.seen(f"bob: test try {GOOD}")[0])
    moves = ("hint", "hint", "accuse Amos", "talk Odile", "explore", "rest", "rest", "rest")
    games.assert_alike(*(f"bob: {line}" for move in moves for line in (move, *READS[-7:], "clues")))
    games.assert_records_alike()


def test_with_no_beast_fatigue_shows_only_when_it_strikes():
    one, other = (game([f"gm: fatigue Ada {n}", "gm: resign"], (1, 1)) for n in (1, 7))
    paired([one, other]).assert_alike(
        *(f"bob: {line}" for line in ["explore", "test rolled 1 2 10", *READS])
    )
    for table in (one, other):
        table.send("bob: truce")
    assert "Misfortune" not in one.ok("bob: test rolled 1 2 3").text
    assert "Misfortune" in other.ok("bob: test rolled 1 2 3").text


def test_a_held_declaration_is_not_seen_early():
    plans = ("gm: as Hound attack Ada", "gm: as Hound flee")
    one, other = (game(['bob: join Bo self="1 fire"', "gm: fight", p], (1, 1)) for p in plans)
    paired([one, other]).assert_alike(*(f"bob: {line}" for line in READS))


def test_a_paced_room_stays_unseen_until_it_is_revealed():
    table = game(["gm: set pace referee", "bob: explore", "gm: accept"], (1, 1))
    assert table.completions("sheet ", "bob") == ["Ada", "Hound"]
    assert "Hester" not in table.ok("bob: sheet").seen_by("bob")
    assert "Hester" in table.ok("gm: reveal").seen_by("bob")


def press(table, line):
    """What the table is told that bob pressed."""
    request = terminal_request(f"bob: {line}")
    moment = table.engine.glance(request.player, request.place).moment
    assert table.engine.handle(replace(request, offered=moment, delivery="press")).ok
    [letter] = table.engine.outbox("terminal").letters(request.place.id)
    return letter.pressed


def adas_fight(self_card, *setup):
    table = Session(oddie_labyrinthiathan)
    table.play("new labyrinthiathan", *setup, f'bob: join Ada self="{self_card}"')
    table.play('eve: join Bo self="5 air"', "gm: fight")
    return table


@pytest.mark.parametrize("setup", [[], ["gm: referee"]], ids=["no Beast", "a Beast"])
@pytest.mark.parametrize("line", ["attack Bo edge", "defend Bo", "act bar the door", "flee"])
def test_a_held_declaration_is_not_echoed_by_its_button_or_by_undo_or_redo(line, setup):
    table = adas_fight("9 air", *setup)
    assert press(table, line) == "bob: declare"
    assert table.ok("gm: undo").text == "Undone: declare"
    assert table.ok("gm: redo").text == "Redone: declare"


def test_a_declaration_made_in_its_turn_is_echoed():
    table = adas_fight("1 air")
    assert press(table, "attack Bo") == "bob: attack Bo"
    assert table.ok("undo").text == "Undone: attack Bo"


def test_a_players_view_holds_no_secret():
    table = adas_fight("9 air")
    table.play("truce", "bob: secret test", "fight", "bob: flee")

    def secrets(viewer):
        house = table.engine.view(TERMINAL_USER, TERMINAL, viewer).state
        held = house.fight.declared["Ada"].kind == "flee"
        return [house.mystery.truth, house.last, house.people["Ada"].fatigue, held]

    assert all(secrets(Viewer(secrets=True)))
    assert not any(secrets(Viewer()))
