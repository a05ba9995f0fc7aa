import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.command_line import CommandLine
from tests.support.samples import sample
from tests.support.sessions import full_session

collect_ignore = ["fixtures"]  # Old plugins' own tests, which run in a process of their own.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=sample(25, full=100),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

_MOST_WORKERS = 8
_SLOWEST_FIRST = (
    "test_homeserver_faults",
    "/soak/",
    "/hosting/",
    "/adapters/telegram/",
    "/adapters/matrix/",
    "/end_to_end/",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """The bots' tests spend much of their time waiting, which a second worker can use."""
    return min(2 * (os.cpu_count() or 1), _MOST_WORKERS)


def pytest_collection_modifyitems(items):
    """Quick tests come last, so that no worker is left alone with a slow one."""
    items.sort(key=lambda item: [part not in item.nodeid for part in _SLOWEST_FIRST])


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk every test and every imported module.


@pytest.fixture
def table():
    """A table in memory, with everything that ships with Oddie."""
    return full_session()


@pytest.fixture
def cli(tmp_path):
    """The installed command, with a data folder of its own."""
    return CommandLine(tmp_path, forks=True)


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    from tests.support.matrix import running_synapse  # nio is slow to import.

    with running_synapse(tmp_path_factory.mktemp("synapse")) as synapse:
        yield synapse
