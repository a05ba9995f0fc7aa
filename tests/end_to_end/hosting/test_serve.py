import re
import signal
import subprocess
from contextlib import ExitStack
from dataclasses import fields
from importlib import import_module

import pytest

from tests.support.bot_api import PATIENCE, TOKEN, BotApi
from tests.support.command_line import ROOT

EXAMPLE = ROOT / "examples" / "hosting" / "oddie.toml"


@pytest.fixture
def api():
    api = BotApi()
    yield api
    api.go_down()


def telegram(api):
    return {"ODDIE_TELEGRAM_TOKEN": TOKEN, "ODDIE_TELEGRAM_API_URL": api.url, "NO_PROXY": "*"}


def serving(stack, cli, *flags):
    process = cli.start("serve", *flags, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def stop(process):
    process.send_signal(signal.SIGTERM)
    log, _ = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Traceback" in log) == (0, False), log


def test_only_what_is_set_up_is_run(cli, api):
    settings = EXAMPLE.read_text("utf-8")
    mine = f'[telegram]\ntoken = "{TOKEN}"\napi_url = "{api.url}"\n'
    (cli.folder / "mine.toml").write_text(settings.replace("\n[telegram]\n", f"\n{mine}"), "utf-8")
    cli.env["NO_PROXY"] = "*"
    with ExitStack() as stack:
        process = serving(stack, cli, "--config", "mine.toml")
        assert "7" in api.user("Ada").ask("/roll d1+6").text
        stop(process)


def test_with_nothing_set_up_it_says_what_to_do(cli):
    done = cli("serve")
    assert (done.returncode, "oddie telegram --help" in done.stderr) == (1, True)


def test_a_network_that_cannot_start_stops_the_other(cli, api):
    cli.env |= telegram(api) | {"ODDIE_MATRIX_USER": "oddie"}
    done = cli("serve")
    assert (done.returncode, "ODDIE_MATRIX_HOMESERVER" in done.stderr) == (1, True)


@pytest.mark.parametrize("network", ["telegram", "matrix", "discord"])
def test_the_example_shows_every_setting(network):
    declared = fields(import_module(f"oddie_adapters.{network}.settings").Settings)
    table = EXAMPLE.read_text("utf-8").partition(f"\n[{network}]\n")[2].partition("\n[")[0]
    assert set(re.findall(r"^#(\w+) = ", table, re.MULTILINE)) == {each.name for each in declared}
