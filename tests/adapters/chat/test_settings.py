import subprocess
import sys
from dataclasses import dataclass

import pytest

from oddie import Refusal
from oddie_chat import ChatSettings, setting
from oddie_chat._settings import is_configured, read_settings


@dataclass(frozen=True, kw_only=True)
class Settings(ChatSettings):
    key: str = setting("", "A credential.", secret=True)
    pacing: bool = setting(True, "A switch.")
    rooms: tuple[str, ...] = setting((), "A list.")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.delenv("ODDIE_CONFIG", raising=False)

    def read(*args, file=b"", **variables):
        (tmp_path / "oddie.toml").write_bytes(file)
        for name, value in variables.items():
            monkeypatch.setenv(f"ODDIE_PIGEON_{name}", value)
        return read_settings(Settings, "pigeon", tmp_path, args)

    return read


def test_a_flag_beats_the_environment_which_beats_the_file(read):
    file = b"[pigeon]\nrate = 1\nupload_mb = 1\nrooms = [-1, 'b']\nkey = 'hush'"
    found = read("--rate", "3", file=file, RATE="2", UPLOAD_MB="2", PACING="off")
    assert found == Settings(rate=3, upload_mb=2, rooms=("-1", "b"), key="hush", pacing=False)
    assert "hush" not in repr(found)


def test_a_list_is_typed_with_commas(read):
    assert read("--rooms", "-1, 2").rooms == ("-1", "2")


def test_a_file_from_a_windows_editor_is_read(read):
    assert read(file=b"\xef\xbb\xbf[pigeon]\r\nrate = 7\r\n").rate == 7


@pytest.mark.parametrize(
    ("args", "file", "saying"),
    [
        (["--rate", "-1"], b"", "--rate must be a whole number"),
        (["--key", "x"], b"", "No such option"),
        (["--config", "absent.toml"], b"", "cannot be read"),
        ([], b"[pigeon]\nrat = 1", "no setting “rat”"),
        ([], b"[pigeon]\npacing = 'slow'", "pacing must be true or false"),
        ([], b"[pigeon", "is not TOML"),
        ([], b"\xff\xfe[\x00", "is not TOML in UTF-8"),
        ([], b"pigeon = 1", "under a line"),
    ],
)
def test_a_mistake_is_named(read, args, file, saying):
    with pytest.raises(Refusal, match=saying):
        read(*args, file=file)


def test_a_network_is_configured_once_anything_is_said_of_it(read, tmp_path):
    read(file=b"[other]\nrate = 1")
    assert not is_configured("pigeon", tmp_path)
    assert is_configured("other", tmp_path)
    read(KEY="hush")
    assert is_configured("pigeon", tmp_path)


def test_a_credential_reaches_no_log():
    program = """
import logging
from oddie_chat import hide_in_logs
secret = "12:" + "hush"
hide_in_logs(secret)
logging.warning("GET /bot%s and /bot%s", secret, secret.replace(":", "%3A"))
logging.error("failed", exc_info=ValueError(secret))
"""
    log = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert log.count("[hidden]") == 3
    assert "hush" not in log
