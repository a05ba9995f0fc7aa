import pytest

from tests.support.matrix import World
from tests.support.matrix_proxy import running_proxy


@pytest.fixture
def world(synapse, tmp_path):
    with World(synapse, tmp_path, forks=True) as world:
        yield world


@pytest.fixture(scope="session")
def shared_bot(synapse, tmp_path_factory):
    with World(synapse, tmp_path_factory.mktemp("bot"), forks=True) as world:
        yield world.bot(key_wait=600, upload_mb=1, rate=0, pacing=False).start()


@pytest.fixture
def bot(shared_bot):
    """One bot for all the tests that never stop it."""
    yield shared_bot
    assert "Traceback" not in shared_bot.log


@pytest.fixture
def proxy(synapse):
    with running_proxy(synapse) as proxy:
        yield proxy


@pytest.fixture
def ada(world):
    return world.person("Ada")


@pytest.fixture
def bo(world):
    return world.person("Bo")
