import pytest

from oddie_adapters.cli.main import main


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """`oddie plugin check`, in this process: gives its exit status and its report."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ODDIE_HOME", str(tmp_path / "home"))

    def check(path, *options):
        status = main(["plugin", "check", str(path), *options])
        return status, "".join(capsys.readouterr())

    return check
