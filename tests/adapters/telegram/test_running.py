"""Starting the bot: its settings, its refusals and its webhook."""

import json
import socket
from contextlib import closing

import httpx
import pytest

from oddie.ports import Put
from oddie_adapters.storage import open_store
from tests.support.bot_api import TOKEN
from tests.support.bot_api_rules import ApiError

HOOK = "https://oddie.example/hook"


def one_line(done):
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


@pytest.mark.parametrize(
    ("token", "saying"),
    [("", "Set ODDIE_TELEGRAM_TOKEN"), ("1:wrong_token", "rejected"), ("1:wrong /x", "stray")],
)
def test_a_missing_or_wrong_token_gets_one_line(cli, api, token, saying):
    cli.env |= {"ODDIE_TELEGRAM_TOKEN": token, "NO_PROXY": "*"}
    line = one_line(cli("telegram", "--api-url", api.url))
    assert saying in line
    assert "wrong" not in line


@pytest.mark.parametrize(
    "proxy",
    [
        "socks4://ada:hush@127.0.0.1:1",
        "gopher://ada:hush@127.0.0.1:1",
        "http://127.0.0.1:hush/x@127.0.0.1:1",
        "http://127.0.0.1:1/hush@127.0.0.1:1",
    ],
)
def test_a_proxy_that_cannot_be_used_gets_one_line(cli, api, proxy):
    cli.env = {k: v for k, v in cli.env.items() if not k.upper().endswith("_PROXY")}
    cli.env |= {"ODDIE_TELEGRAM_TOKEN": TOKEN, "ALL_PROXY": proxy}
    line = one_line(cli("telegram", "--api-url", api.url))
    assert "proxy" in line
    assert "hush" not in line


def test_what_the_first_release_left_in_the_inbox_is_dealt_with(cli, api, start):
    ada = api.user("Ada")
    group, player = api.group(ada), {"id": f"telegram:{ada.id}", "name": "Ada"}
    left = [
        {"type": "Moved", "old": -1},
        {"type": "Joined", "told_by": "status"},
        {"type": "Said", "text": "note typed", "command": True},
        {"type": "Pressed", "query": "1", "step": {"line": "note pressed", "moment": None}},
    ]
    with closing(open_store(cli.home, None)) as store:
        for index, event in enumerate(left):
            event |= {"chat": group.id, "player": player, "delivery": f"left:{index}", "at": 0}
            store.commit([Put("telegram/inbox", str(index), json.dumps(event).encode())])
    bot = start()
    group.saying("Note: pressed")
    assert "I am Oddie" in group.text
    assert "Note: typed" in group.text
    assert "damaged" not in bot.log


def test_a_second_poller_gives_way_with_one_line(api, start):
    ada, first = api.user("Ada"), start()
    ada.ask("/roll d6")
    api.until(lambda: not api.updates)
    second = start()
    assert second.process.wait(90) == 1
    (line,) = second.log.splitlines()
    assert "Another program" in line
    assert "→ 2" in ada.ask("/roll 2d1").text
    assert first.stop() == 0


def test_only_allowed_chats_and_their_members_are_served(cli, api, start):
    ada, eve = api.user("Ada"), api.user("Eve")
    ours, theirs = api.group(ada, kind="group"), api.group(eve)
    cli.home.mkdir()
    (cli.home / "oddie.toml").write_text(f"[telegram]\nallowed_chats = [{ours.id}]\n")
    start()
    for chat in (theirs, eve.chat):
        assert f"by its id: {chat.id}" in chat.ask(eve, "/roll 2d1").text
        chat.say(eve, "/roll 2d1")
    for chat in (ours, ada.chat):
        assert "→ 2" in chat.ask(ada, "/roll 2d1").text
    assert "→ 2" in ours.upgrade().ask(ada, "/roll 2d1").text
    assert (len(theirs.sent), len(eve.chat.sent)) == (1, 1)


class Worker:
    def __init__(self, start):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.address = f"127.0.0.1:{probe.getsockname()[1]}"
        self.bot = start("--webhook-url", HOOK, "--listen", self.address).logged("listening")

    def post(self, secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        url = f"http://{self.address}/hook"
        return httpx.post(url, headers=headers, trust_env=False, timeout=90, **body).status_code


def update(chat, text):
    return {"update_id": 1, "message": chat.compose(chat.creator, text)}


def test_the_webhook_takes_only_calls_with_its_secret(api, start):
    chat, worker = api.user("Ada").chat, Worker(start)
    url, secret = api.webhook
    assert url == HOOK
    for wrong in (None, "guess", TOKEN):
        assert worker.post(wrong, json=update(chat, "/note forged")) == 403
    assert worker.post(secret, content=b"{") == 400
    assert worker.post(secret, json=[]) == 200
    assert worker.post(secret, json=update(chat, "/log")) == 200
    assert "empty" in chat.after(0).text
    assert worker.bot.stop() == 0
    assert secret not in worker.bot.log
    start()
    assert "→ 2" in chat.creator.ask("/roll 2d1").text


def test_two_workers_on_one_database_act_once_and_send_once(api, start):
    chat, workers = api.user("Ada").chat, [Worker(start), Worker(start)]
    for number in range(10):
        sent = update(chat, f"/note n{number}")
        for worker in workers[:: 1 if number % 2 else -1]:
            assert worker.post(api.webhook[1], json=sent) == 200
    chat.saying("n9")
    assert [worker.bot.stop() for worker in workers] == [0, 0]
    assert [message.text for message in chat.sent] == [f"Note: n{n}" for n in range(10)]


def test_a_port_in_use_gets_one_line(cli, api):
    cli.env |= {"ODDIE_TELEGRAM_TOKEN": TOKEN, "NO_PROXY": "*"}
    taken = api.url.removeprefix("http://")
    done = cli("telegram", "--api-url", api.url, "--webhook-url", HOOK, "--listen", taken)
    assert "Cannot listen" in one_line(done)


def test_a_token_revoked_while_it_runs_gets_one_line(api, start):
    def revoked(method, fields):
        if method == "getUpdates":
            raise ApiError(401, "Unauthorized")

    api.fault = revoked
    bot = start()
    assert bot.process.wait(90) == 1
    (line,) = bot.log.splitlines()
    assert "token was rejected" in line
