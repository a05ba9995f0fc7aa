"""Writes a new plugin from the files in `templates/`."""

import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from string import Template

from oddie import Refusal, clipped, fold
from oddie.hosting import API_VERSION, Catalogue, is_system_name
from oddie_adapters.plugin_kit.sources import BUILT_IN_PACKAGES

_FILES = {
    "README.md": "README.md",
    "pyproject.toml": "pyproject.toml",
    "gitignore": ".gitignore",
    "game.py": "$module/__init__.py",
    "tables.toml": "$module/tables.toml",
    "game.transcript": "tests/$name.transcript",
}
_TAKEN = "“{name}” is taken; see oddie plugin list. Choose another name."


def scaffold_game_file(name: str, parent: Path, catalogue: Catalogue) -> Path:
    """Writes `NAME.toml`."""
    file = parent / f"{name}.toml"
    _check_free(name, file, catalogue)
    try:
        file.write_text(_filled("game.toml", {"name": name, "title": fold(name).title()}), "utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}. Try another folder.") from None
    return file


def scaffold(name: str, parent: Path, catalogue: Catalogue) -> Path:
    """Makes `oddie-NAME/`, whole or not at all."""
    module = f"oddie_{name.replace('-', '_')}"
    folder = parent / f"oddie-{name}"
    _check_free(name, folder, catalogue)
    if find_spec(module):
        raise Refusal(_TAKEN.format(name=name))
    blanks = {"name": name, "module": module, "title": fold(name).title(), "api": API_VERSION}
    try:
        folder.mkdir()
        try:
            _write(folder, blanks)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {error.strerror}. Try another folder.") from None
    return folder


def _write(folder: Path, blanks: dict[str, object]) -> None:
    for template, target in _FILES.items():
        path = folder / Template(target).substitute(blanks)
        path.parent.mkdir(exist_ok=True)
        path.write_text(_filled(template, blanks), "utf-8")


def _filled(template: str, blanks: Mapping[str, object]) -> str:
    text = (Path(__file__).with_name("templates") / f"{template}.in").read_text("utf-8")
    return Template(text).substitute(blanks)


def _check_free(name: str, path: Path, catalogue: Catalogue) -> None:
    if not (is_system_name(name) and name[0].isalpha()):
        raise Refusal(
            f"“{clipped(name)}” cannot name a game. Start with a letter, and use up to 32 "
            "lower-case letters, digits and hyphens, as in night-market."
        )
    if path.exists() or path.is_symlink():
        raise Refusal(f"{path} is already there. Move it away, or choose another name.")
    built_in = (each for each in catalogue.plugins if each.replace("-", "_") in BUILT_IN_PACKAGES)
    shelved = {game for plugin in built_in for game in catalogue.game_files(plugin).values()}
    taken = {*catalogue.systems, *catalogue.plugins} - shelved  # The shelf gives way to anyone.
    if fold(name) in map(fold, taken):
        raise Refusal(_TAKEN.format(name=name))
