"""Two games that differ only in a secret look the same to a player, until a rule reveals it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import sample
from tests.support.secrecy import PairedGames
from tests.support.sessions import full_session

PLAYERS_LINES = [
    *("look", "map", "map all", "sheet", "status", "log 50", "recap", "waiting", "help", "players"),
    *("go up", "go nowhere", "take", "escape", "peek", "undo", "tables all", "odds check"),
    *("check rolled 4", "search rolled 20 6", "rest rolled 5", "say Hm.", "use sword"),
]
REFEREES_LINES = ["look", "map all", "log", "peek", "go nowhere", "status", "hurt Ada 1", "recap"]
REFEREES_LINES += ["door west secret", "rename Vault room=9", "place Gem room=4", "reroll room=5"]
LINES = [f"bob: {line}" for line in PLAYERS_LINES] + [f"gm: {line}" for line in REFEREES_LINES]

SECRETS = {
    "a secret door": ([], ["gm: door west secret"]),
    "which secret door": (["gm: door west secret"], ["gm: door down secret"]),
    "prepared rooms": ([], ["gm: prep 40"]),
    "a prepared treasure": (["gm: prep 3"], ["gm: prep 3", "gm: place Crown room=4"]),
    "a blind roll": (["gm: blind roll d20 rolled 1"], ["gm: blind roll d100 rolled 77"]),
    "a whisper": (["gm: whisper eve Run."], ["gm: whisper eve Stay."]),
}


def game(secret):
    table = full_session()
    table.play("new palace-run", "gm: referee", "bob: join Ada sword", "eve: join Bo rope")
    table.play("bob: begin rolled 1 1", "bob: go north rolled 2 2 1 3 1", *secret)
    return table


def paired(secrets):
    return PairedGames(*map(game, secrets), stems=("", "go ", "take ", "attack "))


@pytest.mark.parametrize("secrets", SECRETS.values(), ids=SECRETS)
@settings(max_examples=sample(2, full=8))
@given(lines=st.permutations(LINES))
def test_a_player_cannot_tell_the_games_apart(secrets, lines):
    games = paired(secrets)
    games.assert_alike(*lines)
    games.assert_records_alike()


def test_a_search_does_tell_them_apart():
    one, other = paired(SECRETS["a secret door"]).seen("bob: search rolled 1")
    assert one != other


def test_with_no_referee_a_ruling_does_not_sound_out_a_secret_door():
    games = paired([[*secret, "gm: resign"] for secret in SECRETS["a secret door"]])
    games.assert_alike("bob: door west secret", "bob: look")
