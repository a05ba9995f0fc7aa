"""No typed path replaces a file of Oddie's own, and files with secrets are for their owner only."""

import resource
import shutil
import stat

import pytest

from oddie import File, Refusal
from oddie_adapters.terminal import files

OWN = ["oddie.toml", "history", "oddie.log", "matrix/login.json", "plugins/notes.txt"]


@pytest.fixture
def home(cli):
    cli("note", "The steward did it.")
    for name in OWN:
        (cli.home / name).parent.mkdir(exist_ok=True)
        (cli.home / name).write_text("# kept")
    return cli.home


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def refuses_all(cli, targets):
    replies = cli.replies(*(f"export save {target}" for target in targets), "log 100")
    for target, reply in zip(targets, replies[:-1], strict=True):
        assert not reply["ok"], target
        assert "Oddie's own files" in reply["messages"][0]["text"]
    assert "steward" in replies[-1]["messages"][0]["text"]


def test_export_refuses_each_of_its_own_files_by_any_path(cli, home):
    (cli.folder / "linked").symlink_to(home)
    targets = ["home/oddie.db-wal", "home/oddie.db-shm", "home/oddie.db-journal", "home/ODDIE.DB"]
    targets += ["home/plugins/new.py", "linked/matrix/new.json"]
    for index, name in enumerate(["oddie.db", *OWN]):
        (cli.folder / f"soft{index}.json").symlink_to(home / name)
        (cli.folder / f"hard{index}.json").hardlink_to(home / name)
        targets += [f"home/{name}", f"linked/matrix/../{name}"]
        targets += [f"soft{index}.json", f"hard{index}.json"]
    refuses_all(cli, targets)
    assert {(home / name).read_text() for name in OWN} == {"# kept"}


def test_export_refuses_its_own_files_outside_the_data_folder(cli, home):
    cli("backup", "safe.db")
    shutil.move(home / "oddie.db", cli.folder / "moved.db")
    (home / "oddie.db").symlink_to(cli.folder / "moved.db")
    cli.env["ODDIE_CONFIG"] = "bot.toml"
    refuses_all(cli, ["safe.db", "safe.db-wal", "moved.db", "moved.db-wal", "bot.toml"])


def test_export_replaces_an_earlier_export_even_in_the_data_folder(cli, home):
    (home / "game.json").write_text("earlier")
    assert cli("export", "save", "home/game.json").returncode == 0
    assert "steward" in (home / "game.json").read_text()


@pytest.mark.parametrize("tool", [["backup"], ["copy", "--to"]])
@pytest.mark.parametrize("name", ["oddie.db-wal", "oddie.db-journal", "oddie.toml", "matrix/a.db"])
def test_a_backup_takes_no_name_that_oddie_would_use(cli, tool, name):
    cli("roll", "d6")
    assert "Oddie's own files" in cli(*tool, f"home/{name}").stderr
    assert not (cli.home / name).exists()


def test_the_live_database_is_never_read_as_a_file(cli, home):
    assert "is Oddie's database" in cli("import", "home/oddie.db").stdout
    assert "oddie.db" not in [file.name for file in files.LocalFiles(home).read(str(home), 10**6)]


def test_only_the_owner_can_read_what_is_written(cli):
    for name in ("old.json", "empty.db"):
        (cli.folder / name).touch(0o644)
    lines = ["note A", "export save new.json", "export save old.json", "export html log.html"]
    cli("run", input="\n".join(lines), umask=0)
    cli("backup", "safe.db", umask=0)
    cli("copy", "--to", "empty.db", umask=0)
    for name in ("new.json", "old.json", "log.html", "safe.db", "empty.db", "home/oddie.db"):
        assert mode(cli.folder / name) == 0o600, name


def test_a_write_that_fails_leaves_the_earlier_file_and_nothing_else(tmp_path):
    (path := tmp_path / "game.json").write_text("earlier")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        with pytest.raises(Refusal, match="Cannot write"):
            files.write(File(str(path), bytes(1000)), tmp_path / "home")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]
