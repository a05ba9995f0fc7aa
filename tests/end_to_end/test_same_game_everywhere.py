"""One transcript, with the same dice, through `oddie run`, Telegram, Matrix and Discord."""

import re
import subprocess
from contextlib import ExitStack

import pytest

from oddie_chat import SECRET_MARK
from tests.support import bot_api, discord_api
from tests.support.bot_api import BotApi
from tests.support.bot_api_process import BotProcess
from tests.support.command_line import CommandLine
from tests.support.discord_api import DiscordApi, DiscordBot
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


def test_discord_tells_each_reader_the_same(cli, in_a_terminal):
    """A reader's secrets are ephemeral or direct, and its ids put them in one order."""
    api = DiscordApi()
    bot = DiscordBot(cli, api, seed=SEED)
    try:
        people, channel = {name: api.user(name) for name in PLAYERS}, api.channel()
        for name, command in LINES:
            channel.play((people[name], command))
    finally:
        bot.stop()
        api.go_down()
    told = sorted(
        (each for place in api.channels.values() for each in place.messages),
        key=lambda each: int(each.json["id"]),
    )
    # A refusal is for its speaker alone here, and is the only private message with no padlock.
    readers = [x.reader.name if x.text.startswith(SECRET_MARK) else "table" for x in told]
    heard = {
        to: words(
            x.text.replace("/oddie ", "") for x, r in zip(told, readers, strict=True) if r == to
        )
        for to in in_a_terminal
    }
    assert heard == in_a_terminal
    assert [x.reader for x in told].count(None) == readers.count("table") - 1
    assert not api.broken


def test_one_game_is_played_from_all_four(synapse, tmp_path):
    with ExitStack() as stack:
        world = stack.enter_context(World(synapse, tmp_path))
        telegram, discord, matrix = BotApi(), DiscordApi(), world.bot()
        stack.callback(telegram.go_down)
        stack.callback(discord.go_down)
        cli = matrix.cli
        cli.env |= {
            "ODDIE_TELEGRAM_TOKEN": bot_api.TOKEN,
            "ODDIE_TELEGRAM_API_URL": telegram.url,
            "ODDIE_DISCORD_TOKEN": discord_api.TOKEN,
            "ODDIE_DISCORD_API_URL": discord.url,
            "NO_PROXY": "*",
        }
        serving = stack.enter_context(cli.start("serve", stderr=subprocess.PIPE))
        stack.callback(serving.kill)
        assert any("Serving as" in line for line in serving.stderr)
        ada, bo, cy = telegram.user("Ada"), world.person("Bo"), discord.user("Cy")
        group, room, channel = telegram.group(ada), matrix.room(bo), discord.channel()

        def link():
            return re.search(r"link [A-Z0-9]{6,}", cli("link").stdout)[0]

        cli("new", "palace-run")
        cli("referee")
        group.ask(ada, f"/{link()}")
        room.ask(bo, f"!{link()}")
        channel.play((cy, link()))
        group.say(ada, "/join Wren")
        channel.saying("Wren comes")
        bo.say(room.id, "!join Moth")
        channel.saying("Moth comes")
        channel.use(cy, "join", "Lark")
        group.saying("Lark comes")
        cli("begin", "rolled", "1", "1")
        channel.saying("Courtyard").press(cy, "go north")
        room.hear(bo, "south to the Courtyard")
        cli("whisper", "Lark", "The steward is lying.")
        cy.direct.saying("steward")
        assert "south to the Courtyard" in cli("look").stdout
        assert not any("steward" in each.text for each in (*channel.settle(cy), *group.settle()))
        serving.terminate()
        log = serving.communicate(timeout=bot_api.PATIENCE)[1]
        assert (serving.returncode, "Traceback" in log, discord.broken) == (0, False, []), log
