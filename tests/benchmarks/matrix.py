"""From a player's command to the reply on their screen, in an encrypted room on a real Synapse."""

import logging
import subprocess
import sys

from tests.benchmarks.figures import Figure, side_by_side
from tests.support.matrix import Room, World, running_synapse
from tests.support.matrix_players import PASSWORD

ROUNDS = 100

ECHO_BOT = """
import asyncio, logging, sys, nio

logging.disable()

async def main(url, user, password, store):
    client = nio.AsyncClient(url, user, store_path=store)

    async def join(room, event):
        await client.join(room.room_id)

    async def echo(room, event):
        reply = {"m.in_reply_to": {"event_id": event.event_id}}
        content = {"msgtype": "m.notice", "body": event.body, "m.relates_to": reply}
        await client.room_send(room.room_id, "m.room.message", content, None, True)

    client.add_event_callback(join, nio.InviteMemberEvent)
    client.add_event_callback(echo, nio.RoomMessageText)
    await client.login(password)
    await client.keys_upload()
    await client.sync_forever(30_000)

asyncio.run(main(*sys.argv[1:]))
"""


def echo_room(world, player, folder):
    account = world.bot()
    arguments = (world.synapse.url, account.id, PASSWORD, folder)
    account.process = subprocess.Popen([sys.executable, "-c", ECHO_BOT, *arguments])
    room = Room(account, player.create_room(account.id))
    player.until(lambda: player.membership(room.id, account.id) == "join")
    player.sync()
    return room


def figures(folder):
    logging.getLogger("nio").setLevel(logging.ERROR)  # It warns of each new session.
    with running_synapse(folder, durable=True) as synapse, World(synapse, folder) as world:
        ada, bo = world.person("Ada"), world.person("Bo")
        ours, theirs = world.bot(rate=0).start().room(ada), echo_room(world, bo, folder)
        assert ours.ask(ada, "!roll 4d6kh3").encrypted
        assert theirs.ask(bo, "!roll 4d6kh3").encrypted
        times = side_by_side(
            lambda: ours.ask(ada, "!roll 4d6kh3"),
            lambda: theirs.ask(bo, "!roll 4d6kh3"),
            rounds=ROUNDS,
        )
    yield Figure("A Matrix round trip in an encrypted room", "A bare nio echo bot", *times, 1.5)
