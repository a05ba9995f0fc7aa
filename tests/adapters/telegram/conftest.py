import pytest

from tests.support.bot_api import BotApi
from tests.support.bot_api_process import BotProcess
from tests.support.command_line import CommandLine


@pytest.fixture(scope="session")
def _running(tmp_path_factory):
    api = BotApi()
    bot = BotProcess(CommandLine(tmp_path_factory.mktemp("telegram"), forks=True), api)
    yield api, bot
    assert bot.stop() == 0
    api.go_down()


@pytest.fixture
def telegram(_running):
    """A server whose bot is already running. Tests share it, each with chats of its own."""
    api, bot = _running
    yield api
    api.fault = lambda method, fields: None
    api.stream = lambda data: data
    broken, api.broken = api.broken, []
    assert not broken
    assert "Traceback" not in bot.log


@pytest.fixture
def people(telegram):
    return [telegram.user(name) for name in ("Ada", "Bo", "Cy")]


@pytest.fixture
def group(telegram, people):
    return telegram.group(*people)


@pytest.fixture
def api():
    """A server of the test's own, with no bot yet."""
    api = BotApi()
    yield api
    api.go_down()
    assert not api.broken


@pytest.fixture
def start(cli, api):
    """Starts a bot on `api`. Each shares the test's database."""
    bots = []

    def start(*flags, **options):
        bots.append(BotProcess(cli, api, *flags, **options))
        return bots[-1]

    yield start
    for bot in bots:
        bot.stop()
