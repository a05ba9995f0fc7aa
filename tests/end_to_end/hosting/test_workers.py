"""Two Telegram webhook workers that share one PostgreSQL."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event

from oddie_chat._lease import LAPSE_SECONDS
from tests.soak.ledger import noted
from tests.support.bot_api import PATIENCE, BotApi
from tests.support.bot_api_process import BotProcess
from tests.support.postgres import PASSWORD, SHARED
from tests.support.synapse import free_port

pytestmark = SHARED

NOTES = 40


def deliver(api, port, message):
    """As Telegram would, through a load balancer."""
    update = json.dumps({"update_id": next(api.update_ids), "message": message})
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as call:
        call.request("POST", "/", update, {"X-Telegram-Bot-Api-Secret-Token": api.webhook[1]})
        assert call.getresponse().status == 200


def test_nothing_is_lost_or_sent_twice_though_the_database_crashes(cli, postgres):
    cli.env["ODDIE_DATABASE_URL"] = postgres.new_database()
    api, ports, sending, crashed = BotApi(), [free_port(), free_port()], Event(), Event()
    groups = [api.group(api.user(name)) for name in ("Ada", "Bo")]
    marks = [f"<{number}>" for number in range(NOTES)]
    said = [groups[n % 2].compose(groups[0].creator, f"/note {m}") for n, m in enumerate(marks)]

    def hold_a_send(method, _):
        # The worst moment for a crash: a message goes out, and that cannot be written down.
        if method == "sendMessage" and api.calls[method] == NOTES // 4:
            sending.set()
            crashed.wait(PATIENCE)

    with ExitStack() as stack:
        stack.callback(api.go_down)
        hook = ("--webhook-url", "https://localhost/hook", "--listen")
        workers = [BotProcess(cli, api, *hook, f"127.0.0.1:{port}") for port in ports]
        for worker in workers:
            stack.callback(worker.kill)
        for worker in workers:
            worker.logged("is listening")
        api.fault = hold_a_send
        with ThreadPoolExecutor(6) as pool:

            def send(messages):
                """Each reaches both workers at once, as a repeated update might."""
                return [pool.submit(deliver, api, p, each) for each in messages for p in ports]

            calls = send(said[: NOTES // 2])
            assert sending.wait(PATIENCE)
            with postgres.down(crash=True):
                crashed.set()
                calls += send(said[NOTES // 2 :])
                time.sleep(LAPSE_SECONDS + 1)  # Long enough for the sender to seem dead.
            for call in calls:
                call.result()
        api.until(lambda: sum(len(group.sent) for group in groups) >= NOTES)
        assert [worker.stop() for worker in workers] == [0, 0]

    answered = Counter((group.id, sent.answers) for group in groups for sent in group.sent)
    assert answered == Counter((each["chat"]["id"], each["message_id"]) for each in said)
    assert noted(cli) == Counter(marks)
    assert not any(PASSWORD in worker.log for worker in workers)
