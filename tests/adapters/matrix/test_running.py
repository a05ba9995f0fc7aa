import socket

import pytest

from tests.support.matrix_players import PASSWORD
from tests.support.synapse import PATIENCE


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"password": "not-the-password"}, "refused the password"),
        ({"password": "", "token": "not-a-token"}, "expired or been revoked"),
        ({"password": ""}, "set ODDIE_MATRIX_PASSWORD or ODDIE_MATRIX_TOKEN"),
        ({"homeserver": ""}, "Set ODDIE_MATRIX_HOMESERVER"),
    ],
)
def test_a_bad_login_gets_one_clear_line(world, settings, words):
    line = world.bot(**settings).refusal()
    assert words in line
    assert "not-" not in line


def test_a_server_that_is_down_or_is_no_homeserver_gets_one_clear_line(world):
    with socket.socket() as deaf:  # It has the port, and never listens.
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        assert "cannot be reached" in world.bot(homeserver=f"http://127.0.0.1:{port}").refusal()
    assert "homeserver's own URL" in world.bot(homeserver=f"{world.synapse.url}/chat").refusal()


def test_a_token_serves_until_it_is_revoked_and_never_reaches_a_log(world, ada):
    bot = world.bot(password="")
    login = {"type": "m.login.password", "user": bot.id, "password": PASSWORD}
    token = ada.call("POST", "/login", login)[1]["access_token"]
    bot.set(token=token, user="")
    room = bot.start().room(ada)
    assert "Another Oddie is using" in bot.refusal()
    assert room.ask(ada, "!roll d6").encrypted

    ada.call("POST", "/logout", {}, token)
    assert bot.process.wait(PATIENCE) == 1
    serving, expired = bot.log.splitlines()
    assert "expired or been revoked" in expired
    assert token not in serving + expired

    bot.set(password=PASSWORD)
    bot.start()
    ada.sync()
    assert room.ask(ada, "!roll d6").encrypted


def test_a_token_that_another_client_has_keys_for_is_refused(world, ada):
    bot = world.bot(user=ada.id, password="", token=ada.client.access_token)
    assert "keys are elsewhere" in bot.refusal()


def test_a_flood_gets_one_refusal(world, ada):
    bot = world.bot(rate=2).start()
    room = bot.room(ada, bo := world.person("Bo"))
    for _ in range(6):
        ada.say(room.id, "!roll d6")
    _welcome, *answers = room.settled(bo)
    assert ["Steady, Ada" in answer.text for answer in answers] == [False, False, True]
