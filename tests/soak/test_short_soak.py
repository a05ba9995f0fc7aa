"""The trials of `make soak`, cut short. Nothing here is timed."""

import math

import pytest

import oddie
from tests.loads import catalogue
from tests.loads.matrix import MatrixBot
from tests.loads.telegram import TelegramBot
from tests.soak import evenings, full_disk
from tests.soak.kills import kill_bots, kill_terminals
from tests.soak.neighbours import SHORT_HUNG_DOWNLOAD, play_beside_loads
from tests.soak.writers import write_together
from tests.support.bot_api import PATIENCE
from tests.support.postgres import POSTGRES, SHARED
from tests.support.samples import sample


def test_made_up_lines_find_no_fault(tmp_path):
    findings = evenings.play(range(len(evenings.catalogue().systems)), tmp_path)
    assert not findings.faults, "\n".join(findings.faults.values())
    assert findings.saves
    assert all(findings.accepted[system] > 100 for system in evenings.catalogue().systems)


def test_a_planted_fault_is_found_and_cut_down(tmp_path, monkeypatch):
    def plain(blocks):
        assert "Did you mean" not in oddie.plain(blocks)
        return ""

    monkeypatch.setattr(evenings, "plain", plain)
    [report] = evenings.play([0], tmp_path).faults.values()
    _, *lines = report.partition("Traceback")[0].splitlines()
    assert 1 <= len(lines) <= 3


def test_killed_terminals(cli, url):
    cli.env["ODDIE_DATABASE_URL"] = url
    kill_terminals(cli, 4)


def test_a_killed_bot(cli):
    kill_bots(cli, 1)


def test_noisy_neighbours_on_telegram(cli):
    loads = [
        catalogue.hung_download,
        catalogue.limited_member_lookups,
        catalogue.long_table_id,
        catalogue.refused_upload,
        catalogue.huge_clock,
    ]
    with TelegramBot(cli, PATIENCE) as bot:
        play_beside_loads(bot, loads, lasting=[SHORT_HUNG_DOWNLOAD], stop_seconds=math.inf)


@pytest.mark.skipif(sample(True, full=False), reason="only in make soak")
def test_noisy_neighbours_on_matrix(tmp_path):
    loads = [catalogue.refused_upload]
    with MatrixBot(tmp_path, PATIENCE) as bot:
        play_beside_loads(bot, loads, lasting=[SHORT_HUNG_DOWNLOAD], stop_seconds=math.inf)


def test_four_writers_on_sqlite(cli):
    write_together(cli, 25)


@SHARED
def test_four_writers_on_postgres_as_it_crashes(cli, postgres):
    cli.env["ODDIE_DATABASE_URL"] = postgres.new_database()
    write_together(cli, 40, meanwhile=postgres.crash)


@pytest.mark.parametrize("store", ["sqlite", POSTGRES])
def test_a_full_disk(store, request):
    if store == "postgres":
        request.getfixturevalue("postgres")  # To skip, or fail, where there is none.
    if reason := full_disk.obstacle(store):
        pytest.skip(reason)
    full_disk.fill_a_disk(store)
