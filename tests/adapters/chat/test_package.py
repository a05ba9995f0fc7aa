import ast
import subprocess
import sys

import pytest

import oddie_chat
from tests.support.command_line import ROOT


def test_every_public_name_loads_and_no_other_does():
    assert all(getattr(oddie_chat, name) for name in oddie_chat.__all__)
    with pytest.raises(AttributeError):
        oddie_chat.OutboxWorker  # noqa: B018


def test_registering_a_front_end_and_importing_pictures_load_nothing_heavy():
    program = "import sys, oddie_chat.pictures; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"asyncio", "PIL", "tenacity", "click"}.isdisjoint(loaded)


@pytest.mark.parametrize("folder", ["adapters/oddie_adapters", "examples/plugins"])
def test_front_ends_import_only_public_names(folder):
    paths = (ROOT / folder).rglob("*.py")
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [line for line in imports if "oddie_chat" in line and "._" in line] == []
