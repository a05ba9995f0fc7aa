import json
import subprocess

from tests.soak.ledger import noted, start_script
from tests.support.command_line import CommandLine
from tests.support.postgres import PASSWORD, SHARED


def test_a_backup_taken_in_play_is_restored_elsewhere(cli, url, tmp_path_factory):
    cli.env["ODDIE_DATABASE_URL"] = url
    with start_script(cli, "busy", (f"note <{number}>" for number in range(50_000))) as playing:
        assert json.loads(playing.stdout.readline())["ok"]
        with subprocess.Popen("cat", stdin=playing.stdout, stdout=subprocess.DEVNULL):
            try:
                done = cli("backup")
            finally:
                playing.kill()
    [backup] = (cli.home / "backups").iterdir()
    assert (done.returncode, str(backup) in done.stdout) == (0, True)

    elsewhere = CommandLine(tmp_path_factory.mktemp("elsewhere"))
    assert "Copied and checked" in elsewhere("copy", "--from", backup).stdout
    marks = list(noted(elsewhere).elements())
    assert marks == [f"<{number}>" for number in range(max(len(marks), 1))]
    assert elsewhere("note", "on we go").returncode == 0
    again = elsewhere("copy", "--from", backup)
    assert (again.returncode, "never overwrites" in again.stderr) == (1, True)


@SHARED
def test_a_game_moves_to_postgresql_and_back(cli, postgres):
    cli.replies("new palace-run", "join Ada", "begin", "note <here>")
    url = postgres.new_database()
    moved = cli("copy", "--to", url)
    assert (moved.returncode, PASSWORD in moved.stdout) == (0, False)
    cli.env["ODDIE_DATABASE_URL"] = url
    there = cli.replies("note <there>", "status", "map")[1:]
    assert cli("copy", "--to", "back/oddie.db").returncode == 0
    cli.env |= {"ODDIE_DATABASE_URL": "", "ODDIE_HOME": str(cli.folder / "back")}
    *back, log = cli.replies("status", "map", "log")
    assert back == there
    assert all(mark in str(log) for mark in ("<here>", "<there>"))


def test_refusals_are_one_line_and_make_nothing(cli):
    for args, reason in [
        (["backup"], "no database"),
        (["copy"], "--from"),
        (["copy", "--from", f"postgres:/oddie:{PASSWORD}@127.0.0.1/x"], "not a PostgreSQL URL"),
    ]:
        done = cli(*args)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
        assert reason in done.stderr
        assert PASSWORD not in done.stderr
    assert list(cli.folder.iterdir()) == []


def test_a_missing_driver_is_explained(cli):
    (cli.folder / "psycopg.py").write_text("raise ImportError")
    cli.env |= {"PYTHONPATH": str(cli.folder), "ODDIE_DATABASE_URL": "postgresql://127.0.0.1:1/x"}
    done = cli("roll", "d6")
    assert (done.returncode, "postgres extra" in done.stderr) == (1, True)
