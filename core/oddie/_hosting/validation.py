"""What keeps a plugin, or a part of one, from loading. Each reason names its fix."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from oddie._declarations.command import Command
from oddie._errors import PluginError, Refusal
from oddie._hosting import hooks
from oddie._language.matching import nearest
from oddie._messages.wording import clipped, listed
from oddie._patterns import lazy_pattern
from oddie._system import System
from oddie._tables.table import Table
from oddie.ports import TableFile

if TYPE_CHECKING:
    from oddie._tables.checks import Finder

HOOKS = tuple(name for name in vars(hooks) if name.startswith("oddie_"))
"""The name of every hook."""
_SYSTEM_NAME = lazy_pattern(r"(?=.{1,32}\Z)[0-9]*+[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*")


_LONGEST_REASON = 300


class Problem(Struct, frozen=True):
    """Something wrong with a plugin. `str` gives it as one line."""

    plugin: str
    """The plugin's name."""
    text: str
    """The fault, and its fix."""
    file: str = ""
    """The name of the table file concerned, if one is."""
    kind: str = ""
    """The kind of thing concerned, if one is: `hooks`, or a hook's word, such as `commands`."""
    name: str = ""
    """The name of that thing, or for a table its id."""

    def __str__(self) -> str:
        return f"{self.file}: {self.text}" if self.file else self.text


def describe_error(error: BaseException) -> str:
    """An exception in one line, for a `Problem`."""
    kind = "" if isinstance(error, PluginError | Refusal) else f"{type(error).__name__}: "
    return clipped(f"{kind}{error}", _LONGEST_REASON).removesuffix(":")


def check_version(plugin: object) -> None:
    wanted, ours = getattr(plugin, "ODDIE_API", 1), hooks.API_VERSION
    if not isinstance(wanted, int):
        raise PluginError(f"ODDIE_API is {wanted!r}. Make it a whole number, such as {ours}.")
    if wanted > ours:
        raise PluginError(f"it needs API {wanted}, and this Oddie has {ours}; upgrade Oddie.")


def idle_hooks(plugin: object) -> Iterator[tuple[str, str]]:
    """Each function that is meant as a hook and would never be called: its name, and why."""
    for name in dir(plugin):
        if name.startswith("oddie_") and callable(function := getattr(plugin, name)):
            if name not in HOOKS:
                guess = listed(nearest(name, HOOKS)[:1] or HOOKS, "or")
                yield name, f"there is no hook {name}. Call it {guess}."
            elif not hasattr(function, "oddie_impl"):
                yield name, f"{name} is never called. Put @oddie.hookimpl above it."


def check_answer(what: str, item: object, *kinds: type) -> None:
    if not isinstance(item, kinds):
        raise PluginError(f"oddie_{what} gave {item!r}, not a {kinds[0].__name__}.")
    if isinstance(item, System):
        _check_system(item)


def is_system_name(name: str) -> bool:
    """Whether a name is up to 32 lower-case letters, digits and hyphens, such as `24xx`."""
    return _SYSTEM_NAME.fullmatch(name) is not None


def check_system_name(name: str) -> None:
    if not is_system_name(name):
        raise PluginError(
            f"“{name}” cannot name a system. Use up to 32 lower-case letters, digits "
            "and hyphens, as in night-market."
        )


def _check_system(system: System[Any]) -> None:
    check_system_name(system.name)
    for command in system.commands:
        if not isinstance(command, Command):
            raise PluginError(
                f"{getattr(command, '__name__', command)}, among the commands of {system.name}, "
                'is not a Command. Put @oddie.command("What it does.") above it.'
            )
    if not system.phases:
        raise PluginError(f"{system.name} has no phase. Give it one, or leave out phases=.")
    if not isinstance(system.tables, list | tuple):
        raise PluginError(f"the tables of {system.name} are not a list. Put [ ] round them.")


def tables_in(source: Table | TableFile) -> tuple[Table, ...]:
    if isinstance(source, Table):
        return (source,)
    if not hasattr(source, "read_bytes"):
        raise PluginError(f"{source!r} is neither a Table nor a file. Give a pathlib.Path.")
    try:
        return _read(source.read_bytes())
    except OSError as error:
        raise PluginError(f"it cannot be read ({error.strerror}). Check its path.") from None


@lru_cache(maxsize=64)
def _read(data: bytes) -> tuple[Table, ...]:
    from oddie._tables.decoding import decoded
    from oddie._tables.toml import read_toml

    return tuple(read_toml(decoded(data)[0]))


def table_faults(table: Table, find: "Finder") -> Iterator[str]:
    from oddie._tables.checks import flaws

    for flaw in flaws(table, find):
        fix = (
            "Correct it, or add what it names."
            if flaw.in_a_reference
            else f"Give each total of {table.die} exactly one row."
        )
        yield f"in [{table.id}], {flaw.text.rstrip('.')}. {fix}"
