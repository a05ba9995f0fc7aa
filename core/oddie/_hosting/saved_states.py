"""Which plugin owns each saved state."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from oddie._declarations.command import Command
from oddie._declarations.saved import Saved
from oddie._hosting.names import Names
from oddie._hosting.problems import Problems
from oddie._saves.states import Claim


class SavedStates:
    def __init__(self, names: Names, problems: Problems) -> None:
        self._names = names
        self._problems = problems
        self._declared: dict[str, list[tuple[Saved[Any], str]]] = {}
        self._claims: dict[Saved[Any], Claim] = {}
        """Those of the declared states, which every command asks for."""

    def add(self, saved: Saved[Any], plugin: str) -> None:
        namesakes = self._declared.setdefault(saved.name, [])
        if any(_is_same_state(saved, other) for other, _ in namesakes):
            return
        for _, other in namesakes:
            if other == plugin:
                reason = f"it has two saved states called “{saved.name}”. Rename one."
                self._problems.report(plugin, reason, kind="saved", name=saved.name)
            elif self._names.is_worth_reporting(plugin, other):
                earlier, later = sorted((plugin, other), key=self._names.plugins.index)
                reason = (
                    f"{earlier} also has a saved state called “{saved.name}”. Oddie keeps their "
                    "data apart, but one of them should be renamed."
                )
                self._problems.report(later, reason, kind="saved", name=saved.name)
        namesakes.append((saved, plugin))
        self._claims |= {each: self._work_out_claim(each) for each, _ in namesakes}

    def claim_of(self, saved: Saved[Any]) -> Claim:
        return self._claims.get(saved) or self._work_out_claim(saved)

    def _work_out_claim(self, saved: Saved[Any]) -> Claim:
        namesakes = self._declared.get(saved.name, [])
        own = (plugin for other, plugin in namesakes if other is saved)
        alike = (plugin for other, plugin in namesakes if other.state is saved.state)
        plugin = next(own, None) or next(alike, saved.state.__module__.partition(".")[0])
        owner = _lasting_name(plugin)
        return Claim(owner, frozenset(_lasting_name(other) for _, other in namesakes) - {owner})


def _is_same_state(one: Saved[Any], other: Saved[Any]) -> bool:
    """Plugins share a state by sharing its class, unless that is one that anybody might use."""
    common = one.state.__module__.partition(".")[0] in ("oddie", "builtins")
    return one is other or (one.state is other.state and not common)


def _lasting_name(plugin: str) -> str:
    """The same whether a plugin is loaded as a script, a package or an entry point."""
    return plugin.replace("_", "-").removeprefix("oddie-").removeprefix("script-")


def undeclared_states(plugin: object, commands: Iterable[Command]) -> Iterator[Saved[Any]]:
    """The first release had no `oddie_saved`, so its plugins' states have to be looked for."""
    modules = [plugin] if isinstance(plugin, ModuleType) else []
    values = [value for each in commands for value in _names_used_by(each.run)]
    for module in modules:
        members = list(vars(module).values())
        inside = (m for m in members if isinstance(m, ModuleType) and m not in modules)
        modules += [m for m in inside if m.__name__.startswith(f"{module.__name__}.")]
        values += members
    return (value for value in values if isinstance(value, Saved))


def _names_used_by(function: object) -> Iterator[object]:
    if isinstance(function, FunctionType):
        yield from map(function.__globals__.get, function.__code__.co_names)
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # The cell is still empty.
                yield cell.cell_contents
