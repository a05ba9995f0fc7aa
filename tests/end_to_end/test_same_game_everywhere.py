"""One transcript, with the same dice, through `oddie run`, Telegram and Matrix."""

import pytest

from tests.support.bot_api import BotApi
from tests.support.bot_api_process import BotProcess
from tests.support.command_line import CommandLine
from tests.support.matrix import World
from tests.support.phones import without_the_chats_own as words

SEED = 7
PLAYERS = ("gm", "ada", "bob")
TRANSCRIPT = """\
gm: new palace-run The Winter Palace
gm: referee
ada: join Wren
bob: join Moth
gm: begin
ada: go north
bob: check to lift the portcullis
ada: secret roll d20 to palm the key
gm: whisper bob The steward is lying.
bob: blind roll 2d6
bob: undo
gm: undo
ada: ask likely Is anyone listening?
gm: new labyrinthiathan The House at Gaines Ford
gm: referee
ada: join Hester
bob: join Josiah
ada: test pick the lock
gm: foe Sawbones
gm: fight
ada: attack Sawbones
bob: act put out the lamp
bob: roll 4d6kh3"""
LINES = [line.split(": ", 1) for line in TRANSCRIPT.splitlines()]


@pytest.fixture(scope="module")
def in_a_terminal(tmp_path_factory):
    replies = CommandLine(tmp_path_factory.mktemp("run")).replies(TRANSCRIPT, seed=SEED)
    assert [line for line, reply in zip(LINES, replies, strict=True) if not reply["ok"]] == [
        ["bob", "undo"]
    ]
    messages = [message for reply in replies for message in reply["messages"]]
    heard = {to: words(m["text"] for m in messages if m["to"] == to) for to in ("table", *PLAYERS)}
    assert all(heard.values())
    return heard


def test_telegram_tells_each_reader_the_same(cli, in_a_terminal):
    api = BotApi()
    bot = BotProcess(cli, api, seed=SEED)
    try:
        people = {name: api.user(name) for name in PLAYERS}
        group = api.group(*people.values())
        for name, command in LINES:
            group.say(people[name], f"/{command}")
        chats = {"table": group} | {name: user.chat for name, user in people.items()}
        heard = {to: words(m.text for m in chat.settle()) for to, chat in chats.items()}
    finally:
        bot.stop()
        api.go_down()
    assert heard == in_a_terminal


def test_matrix_tells_each_reader_the_same(synapse, tmp_path, in_a_terminal):
    with World(synapse, tmp_path) as world:
        bot = world.bot()
        bot.cli.env["ODDIE_SEED"] = str(SEED)
        bot.start()
        people = {name: world.person(name) for name in PLAYERS}
        rooms = {name: bot.room(person, is_direct=True) for name, person in people.items()}
        rooms = {"table": bot.room(*people.values())} | rooms
        for name, command in LINES:
            people[name].say(rooms["table"].id, f"!{command}")
        heard = {}
        for to, room in rooms.items():
            _welcome, *messages = room.settled(people.get(to, people["gm"]))
            heard[to] = words(message.text for message in messages)
    assert heard == in_a_terminal
