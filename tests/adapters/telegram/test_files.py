import asyncio
import time
from itertools import repeat

from oddie_adapters.telegram import downloads
from oddie_adapters.telegram.api import connected
from oddie_adapters.telegram.events import Upload
from oddie_adapters.telegram.settings import Settings
from tests.support.bot_api import TOKEN
from tests.support.bot_api_rules import ApiError

TABLE = ("Weather.csv", b"d2,Weather\n1,Hail\n2,Hail again\n")


def rolls_weather(chat, player):
    return "Hail" in chat.ask(player, "/table weather").text


def test_import_from_a_caption(group, people):
    group.ask(people[0], "/import", file=TABLE)
    assert rolls_weather(group, people[0])


def test_import_by_replying_to_a_file(group, people):
    group.ask(people[0], "/import", reply_to=group.say(people[1], file=TABLE))
    assert rolls_weather(group, people[0])


def test_import_by_answering_the_bots_prompt(group, people):
    group.ask(people[0], file=TABLE, reply_to=group.ask(people[0], "/import"))
    assert rolls_weather(group, people[0])


def test_import_by_sending_a_file_in_private(people):
    people[0].ask("", file=TABLE)
    assert rolls_weather(people[0].chat, people[0])


def test_import_of_pasted_text(group, people):
    group.ask(people[0], "/import\n# Weather\n1. Hail\n2. Hail again")
    assert rolls_weather(group, people[0])


def test_a_journal_is_a_document(group, people):
    group.ask(people[0], "/note The ferryman lied.")
    name, data = group.ask(people[0], "/export markdown ../../повесть.md").document
    assert name == "повесть.md"
    assert b"The ferryman lied." in data


def test_a_save_goes_from_one_chat_to_another(group, people):
    ada = people[0]
    ada.ask("/note The ferryman lied.")
    ada.chat.say(ada, "/export save")
    save = ada.chat.first(lambda message: message.document).document
    group.ask(ada, file=save, reply_to=group.ask(ada, "/load"))
    assert "The ferryman lied." in group.ask(ada, "/log").text


def test_files_over_the_limit_get_one_refusal_and_are_not_fetched(telegram, group, people):
    fetched = telegram.calls["getFile"]
    for _ in range(3):
        group.say(people[0], "/import", file=("big.csv", bytes(20 * 2**20 + 1)))
    (refusal,) = group.settle()
    assert "20 MB" in refusal.text
    assert telegram.calls["getFile"] == fetched


def test_a_file_that_cannot_be_fetched_is_answered(telegram, group, people):
    def gone(method, fields):
        if method == "getFile":
            raise ApiError(400, "Bad Request: wrong file_id or the file is temporarily unavailable")

    telegram.fault = gone
    assert "Send it again" in group.ask(people[0], "/import", file=TABLE).text


def test_a_download_that_never_ends_is_cut_off_at_the_limit(telegram, group, people):
    telegram.stream = lambda _: repeat(bytes(65536))
    assert "over my limit of 20 MB" in group.ask(people[0], "/import", file=TABLE).text


def fetched(api, id):
    async def fetch():
        settings = Settings(token=TOKEN, api_url=api.url)
        async with connected(settings) as connection:
            return await downloads.Downloads(connection, settings).fetch(Upload(id, "a.txt", 1))

    return asyncio.run(fetch())


def test_a_download_that_trickles_is_cut_off_in_time(api, start):
    def trickle(data):
        while True:
            yield data
            time.sleep(0.05)

    start("--download-wait", "1")
    api.stream = trickle
    assert "limit of 1 seconds" in api.user("Ada").ask("/import", file=TABLE).text


def test_a_local_bot_api_server_hands_over_a_path(api, monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    (path := tmp_path / "file").write_bytes(b"on the disk")
    api.files[str(path)] = b"over HTTP"
    assert fetched(api, str(path)).data == b"on the disk"
