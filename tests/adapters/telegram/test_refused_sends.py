"""Only an outage is waited for. After any other answer the reader is told, and the chat goes on."""

import pytest

from tests.support.bot_api_http import HangUp, ProxyPage
from tests.support.bot_api_rules import ApiError

FINAL = {
    "413 from Telegram": ApiError(413, "Request Entity Too Large"),
    "413 from a proxy": ProxyPage(413),
    "413 with no body": ProxyPage(413, b""),
    "413 in a proxy's JSON": ProxyPage(413, b'["too large"]'),
    "400 from Telegram": ApiError(400, "Bad Request: not for you"),
    "422": ApiError(422, "Unprocessable"),
    **{f"{code} from a proxy": ProxyPage(code) for code in (302, 400, 401, 403, 404, 415, 451)},
}
TEMPORARY = [ProxyPage(code) for code in (200, 407, 408, 429, 503)] + [ProxyPage(200, b"{}")]


def failing(telegram, test, error, times=None):
    """Gives the list of the calls that have failed."""
    failed = []

    def fault(method, fields):
        if test(method, fields) and len(failed) != times:
            failed.append(method)
            raise error

    telegram.fault = fault
    return failed


def uploads(method, _):
    return method == "sendDocument"


@pytest.mark.parametrize("answer", FINAL)
def test_a_refused_file_is_tried_once(telegram, people, answer):
    ada = people[0]
    ada.ask("/note A long road.")
    failed = failing(telegram, uploads, FINAL[answer])
    ada.chat.say(ada, "/export markdown")
    ada.chat.settle()
    assert ("too large to send" if "413" in answer else "would not take the file") in ada.chat.text
    assert len(failed) == 1


@pytest.mark.parametrize("answer", FINAL)
def test_refused_words_are_tried_once(telegram, people, answer):
    failed = failing(telegram, lambda _, fields: "DROP" in fields.get("text", ""), FINAL[answer])
    assert "would not take a reply" in people[0].ask("/note DROP TABLE").text
    assert len(people[0].chat.settle()) == len(failed) == 1


@pytest.mark.parametrize("error", TEMPORARY, ids=lambda page: str(page.code))
def test_a_proxys_passing_fault_loses_no_file(telegram, people, error):
    ada = people[0]
    ada.ask("/note A long road.")
    failed = failing(telegram, uploads, error, times=1)
    assert b"A long road." in ada.ask("/export markdown").document[1]
    assert failed


def test_a_proxy_that_refuses_every_message_for_a_while_is_an_outage(telegram, people):
    failing(telegram, lambda method, _: method == "sendMessage", ProxyPage(403), times=4)
    assert "A long road." in people[0].ask("/note A long road.").text


def test_a_file_that_always_breaks_the_connection_is_given_up(telegram, people):
    ada = people[0]
    ada.ask("/note A long road.")
    failing(telegram, uploads, HangUp())
    assert "would not take the file" in ada.ask("/export markdown").text


@pytest.mark.parametrize("page", [ProxyPage(404), ProxyPage(401), ProxyPage(200, b"{}")])
def test_a_proxys_answer_to_a_poll_does_not_end_the_bot(telegram, people, page):
    failed = failing(telegram, lambda method, _: method == "getUpdates", page, times=1)
    people[0].chat.settle()
    people[0].chat.settle()
    assert failed
    assert "→ 2" in people[0].ask("/roll 2d1").text
