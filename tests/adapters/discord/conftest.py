import pytest

from tests.support.command_line import CommandLine
from tests.support.discord_api import DiscordApi, DiscordBot


@pytest.fixture(scope="session")
def _running(tmp_path_factory):
    api = DiscordApi()
    bot = DiscordBot(CommandLine(tmp_path_factory.mktemp("discord"), forks=True), api)
    api.wait_for_login()
    yield api, bot
    assert bot.stop() == 0
    api.go_down()


@pytest.fixture
def discord(_running):
    """A server whose bot is already running. Tests share it, each with channels of its own."""
    api, bot = _running
    yield api
    api.fault = lambda method, path: None
    broken, api.broken = api.broken, []
    assert not broken
    assert "Traceback" not in bot.log


@pytest.fixture
def ada(discord):
    return discord.user("Ada")


@pytest.fixture
def bo(discord):
    return discord.user("Bo")


@pytest.fixture
def channel(discord):
    return discord.channel()


@pytest.fixture
def api():
    """A server of the test's own, with no bot yet."""
    api = DiscordApi()
    yield api
    api.go_down()
    assert not api.broken


@pytest.fixture
def start(cli, api):
    """Starts a bot on `api`. Each shares the test's database."""
    bots = []

    def start(*flags, **options):
        bots.append(DiscordBot(cli, api, *flags, **options))
        return bots[-1]

    yield start
    for bot in bots:
        bot.stop()
