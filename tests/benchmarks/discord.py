"""A slash command's round trip. Each bot is a process, with a local Discord of its own."""

import subprocess
import sys
from contextlib import ExitStack

from tests.benchmarks.figures import Figure, side_by_side
from tests.support.command_line import CommandLine
from tests.support.discord_api import TOKEN, DiscordApi, DiscordBot

ROUNDS = 300

ECHO_BOT = """
import sys, discord, yarl

token, discord.http.Route.BASE, gateway = sys.argv[1:]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
client = discord.Client(
    intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
)
tree = discord.app_commands.CommandTree(client)
client.setup_hook = tree.sync

@tree.command()
async def roll(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(dice)

client.run(token, log_handler=None)
"""


def round_trip(api):
    api.wait_for_login()
    channel, ada = api.channel(), api.user("Ada")

    def roll():
        assert "4d6kh3" in channel.use(ada, "roll", "4d6kh3").answer.json["content"]

    return roll


def figures(folder):
    ours, theirs, cli = DiscordApi(), DiscordApi(), CommandLine(folder)
    with ExitStack() as running:
        running.callback(ours.go_down)
        running.callback(theirs.go_down)
        running.callback(DiscordBot(cli, ours).stop)
        echo = subprocess.Popen(
            [sys.executable, "-c", ECHO_BOT, TOKEN, theirs.url, theirs.gateway_url], env=cli.env
        )
        running.callback(echo.wait)
        running.callback(echo.kill)
        times = side_by_side(round_trip(ours), round_trip(theirs), rounds=ROUNDS)
    yield Figure("A Discord slash command's round trip", "A bare discord.py echo bot", *times, 1.5)
