"""Games that tests write as text."""

from textwrap import dedent

import pytest

import oddie
from oddie.formats import BadGameFile
from oddie.testing import Session
from oddie_game_files import loading

HEADING = '[game]\nname = "trial"\n'


def system_of(text, **bases):
    """`text` may leave out `[game]`. `bases` are the texts of games that it may extend."""
    text = dedent(text).lstrip("\n")
    whole = text if "[game]" in text else f"{text}\n{HEADING}"

    def find(name):
        return system_of(bases[name], **bases) if name in bases else None

    return loading.read(oddie.Document("trial.toml", whole), find)


def session_of(system, *plugins, seed=1):
    table = Session(Plugin(system), *plugins, seed=seed)
    table.ok(f"new {system.name}")
    return table


def playing(text, *lines, **bases):
    """A new game of this text, after these lines."""
    table = session_of(system_of(text, **bases))
    table.play(*lines)
    return table


def values(table, name="Ada"):
    return table.ok(f"sheet {name}").data["values"]


def things(table, kind, name="Ada"):
    return table.ok(f"sheet {name}").data["lists"].get(kind, [])


def mistakes_in(text, **bases):
    with pytest.raises(BadGameFile) as refused:
        system_of(text, **bases)
    return [(each.line, each.text) for each in refused.value.mistakes]


class Plugin:
    __name__ = "trial"

    def __init__(self, system):
        self._system = system

    @oddie.hookimpl
    def oddie_systems(self):
        return [self._system]
