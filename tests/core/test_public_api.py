"""The API is a promise. To add to it, see tools/api.py; nothing may be changed or taken away."""

import ast
import builtins
import re
from importlib.resources import files

import oddie
import oddie.testing
from oddie import API_VERSION
from tests.support.command_line import ROOT
from tools import api

STANDARD = {"Any", "Awaitable", "Callable", "Enum", "Event", "Generic", "Iterable", "Literal"}
STANDARD |= {"Mapping", "Path", "Sequence", "P", "S", "T", *dir(builtins)}
OPAQUE = {"Argument"}


def test_the_names_hooks_and_signatures_are_as_pinned():
    assert API_VERSION == 1
    assert api.pinned().splitlines() == api.PIN.read_text("utf-8").splitlines()


def test_the_reference_has_every_public_name():
    documented = {name for names in api.SECTIONS.values() for name in names.split()}
    public = {*oddie.__all__, *(f"testing.{name}" for name in oddie.testing.__all__)} - {"arg"}
    assert {name for name in documented if not name.startswith(("arg.", "oddie_"))} == public


def test_no_signature_names_a_private_type():
    code = re.sub(r'"[^"]*"', "", api.pinned())
    named = set(re.findall(r"\b[A-Z](?:[a-z]\w*)?\b", code))
    public = {*oddie.__all__, *oddie.arg.__all__, *oddie.testing.__all__}
    assert named - public - STANDARD == OPAQUE


def test_the_package_is_typed():
    assert files("oddie").joinpath("py.typed").is_file()


def test_the_examples_import_only_public_names():
    paths = sorted((ROOT / "examples" / "plugins").rglob("*.py"))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert "import oddie" in imports
    assert [line for line in imports if re.search(r"oddie\._|oddie_adapters", line)] == []
