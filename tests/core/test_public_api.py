"""The API is a promise. To add to it, see tools/api.py; nothing may be changed or taken away."""

import ast
import builtins
import collections.abc
import pkgutil
import re
import tomllib
import typing
from importlib import import_module
from importlib.resources import files

import pytest

import oddie
from oddie.hosting import API_VERSION, HOOKS
from tests.support.command_line import ROOT
from tools import api

STANDARD = {
    "AbstractAsyncContextManager",
    "BaseConnector",
    "Enum",
    "Event",
    "Logger",
    "Path",
    "Task",
    "Args",
    "Meta",
    *dir(builtins),
    *dir(typing),
    *dir(collections.abc),
}
STRUCTURAL = {"HasOdds"}
"""Protocols that a public class fits, so that nobody needs their names."""


def public_names():
    return {
        f"{prefix}.{name}".lstrip(".")
        for prefix, module in api.MODULES.items()
        for name in import_module(module).__all__
        if not (prefix and getattr(oddie, name, None) is getattr(import_module(module), name))
    } - {"arg"}


def by_owner(pinned):
    """Each name's signature, and those of its members by name, in order."""
    owners = {}
    for line in pinned.splitlines():
        name = re.search(r"[\w.]+", line)[0]
        if line.startswith(" "):
            owners[next(reversed(owners))][name] = line.strip()
        else:
            owners[name] = {"": line}
    return owners


def extends(new, old):
    """Whether a signature is the old one, perhaps with a type or with more keywords."""
    arguments, returns = old.partition(") -> ")[0].removesuffix(")"), old.partition(") -> ")[1:]
    more = "(" in old and new.startswith(f"{arguments}, ") and new.endswith("".join(returns))
    wider = old.startswith("oddie_") and new.startswith(f"{old[:-1]} | ")  # A hook may give more.
    return new == old or more or wider or (":" not in old and new.startswith(f"{old}: "))


def test_the_names_hooks_and_signatures_are_as_pinned():
    assert API_VERSION == 1
    assert api.pinned().splitlines() == api.PIN.read_text("utf-8").splitlines()


def test_all_of_the_first_release_is_still_there():
    released = by_owner((ROOT / "tests/fixtures/release-1/public_api.txt").read_text("utf-8"))
    now = by_owner(api.pinned())
    for owner, members in released.items():
        for name, signature in members.items():
            inherited = now["View"] | now[owner] if owner == "Turn" else now[owner]
            assert extends(inherited[name], signature), (owner, signature)


@pytest.mark.parametrize("name", ["Saved", "Glance", "Request", "Reply", "Message", "Letter"])
def test_fields_that_can_be_given_in_order_keep_their_order(name):
    released = by_owner((ROOT / "tests/fixtures/release-1/public_api.txt").read_text("utf-8"))
    kind = getattr(oddie, name)
    fields = [each for each in released[name] if each in kind.__match_args__]
    now = [each for each in kind.__match_args__ if each != "files"]  # It was there, but unlisted.
    assert now[: len(fields)] == fields


def test_the_reference_has_every_public_name():
    documented = {name for names in api.SECTIONS.values() for name in names.split()}
    assert documented - set(HOOKS) == public_names()
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert [each for each in api.SECTIONS if f"<!-- begin api {each} -->" not in pages] == []


def test_every_name_in_the_reference_has_a_meaning():
    every = [(each, member) for each in api.entries() for member in (each, *each.members)]
    assert [f"{each.signature}: {it.signature}" for each, it in every if not it.doc] == []


def test_no_signature_names_a_private_type():
    code = re.sub(r'"[^"]*"', "", api.pinned())
    named = set(re.findall(r"\b[A-Z][a-z]\w*\b", code))
    public = {name.rpartition(".")[2] for name in public_names()}
    assert named - public - STANDARD == STRUCTURAL


def test_the_packages_are_typed():
    assert all(files(each).joinpath("py.typed").is_file() for each in ("oddie", "oddie_chat"))


def test_import_linter_guards_every_private_module_of_the_core():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = project["tool"]["importlinter"]["contracts"]
    guarded = {name for each in contracts for name in each.get("protected_modules", ())}
    modules = {each.name for each in pkgutil.iter_modules(oddie.__path__, "oddie.")}
    assert {name for name in modules if "._" in name} <= guarded


def test_the_examples_import_only_public_names():
    paths = sorted((ROOT / "examples").rglob("*.py"))
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert "import oddie" in imports
    private = r"oddie(_chat)?(\.| import )_|oddie_adapters"
    assert [line for line in imports if re.search(private, line)] == []
