"""The first release's examples, and what its `plugin new` wrote, work without a change."""

import shutil

import pytest

from tests.support.command_line import ROOT
from tests.support.packages import add_site, run

PLUGINS = ROOT / "tests/fixtures/release-1/plugins"


@pytest.mark.parametrize(
    ("folder", "name", "tests"),
    [
        ("oddie-tall-tales", "tall-tales", 5),
        ("oddie-wayside", "wayside", 3),
        ("scaffold", "deep-blue", 4),
    ],
)
def test_it_passes_its_own_tests_and_the_check(cli, folder, name, tests):
    add_site(cli)
    shutil.copytree(PLUGINS / folder, cli.folder / folder)
    assert f"{tests} passed" in run(cli, f"pytest {folder}")
    report = run(cli, f"oddie plugin check {folder} --moves 40")
    assert report.startswith(f"{name}: no faults")
