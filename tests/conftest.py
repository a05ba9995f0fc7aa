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


@pytest.fixture
def table():
    """A table in memory, with everything that ships with Oddie."""
    return full_session()


@pytest.fixture
def cli(tmp_path):
    """The installed command, with a data folder of its own."""
    return CommandLine(tmp_path)
