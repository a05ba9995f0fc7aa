"""What can be told of a system or a command without playing it."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from inspect import signature
from typing import Any

from msgspec import Struct

from oddie import Command, PluginError, Refusal, System, Table, listed
from oddie.hosting import describe_error
from oddie.testing import read_every_row
from oddie_adapters.plugin_kit.bot.findings import Finding
from oddie_adapters.plugin_kit.bot.lines import examples_of
from oddie_adapters.plugin_kit.bot.state_check import check_survives_a_save
from oddie_adapters.plugin_kit.sources import FAULTS


def command_faults(command: Command) -> Iterator[Finding]:
    names = [each.name for each in command.args]
    try:
        signature(command.run).bind(None, **dict.fromkeys(names))
    except TypeError:
        parameters = ", ".join(["turn", *names])
        fault = f"“{command.name}” does not take what it declares. Make it take ({parameters})."
        yield Finding(fault, command.run)
    if isinstance(command.examples, str) or isinstance(command.aliases, str):
        fault = f"the examples or aliases of “{command.name}” are not a list. Put [ ] round them."
        yield Finding(fault, command.run)
    elif not examples_of(command):
        fault = f"“{command.name}” has no example, so help shows none. Add examples=[…]."
        yield Finding(fault, command.run, is_note=True)


def system_faults(system: System[Any]) -> list[Finding]:
    findings = list(_state_faults(system))
    for command in system.commands:
        findings += command_faults(command)
    try:
        findings += _phase_faults(system)
    except FAULTS:
        findings.append(Finding('phases must be like {"phase": {"command": ["phase"]}}.'))
    return findings


def _state_faults(system: System[Any]) -> Iterator[Finding]:
    kind = system.state
    if not (isinstance(kind, type) and (issubclass(kind, Struct) or is_dataclass(kind))):
        yield Finding("its state would not survive a save. Make it a dataclass or a Struct class.")
        return
    try:
        state = kind()
    except FAULTS as error:
        yield Finding(
            f"a new state cannot be made: {describe_error(error)}. Give each field a default."
        )
        return
    try:
        check_survives_a_save(state)
    except PluginError as error:
        yield Finding(f"{describe_error(error)}. {error.fix}")


def _phase_faults(system: System[Any]) -> Iterator[Finding]:
    table = system.phases
    commands = {each.name for each in system.commands}
    if len(table) > 1 and not system.phase:
        yield Finding("it has several phases and no way to tell them. Give it a phase= function.")
    for phase, moves in table.items():
        for name, targets in moves.items():
            if name not in commands:
                yield Finding(f"the phase “{phase}” lists “{name}”. Add that to commands=.")
            if isinstance(targets, str):
                yield Finding(f'in “{phase}”, “{name}” needs a list of phases: ["{targets}"].')
                return
            for target in (each for each in targets if each not in table):
                yield Finding(f"“{name}” leads to “{target}”, which is no phase. Add it to phases.")
    first = next(iter(table))
    ends = {phase for phase in table if system.ends_in(phase)}
    for phase in table:
        if phase not in _reachable(system, first):
            yield Finding(
                f"the phase “{phase}” is unreachable from “{first}”. "
                "List it under a command that leads there, or remove it."
            )
        elif ends and not ends & _reachable(system, phase):
            yield Finding(
                f"the phase “{phase}” is a dead end: nothing leads from it to "
                f"{listed((f'“{end}”' for end in sorted(ends)), 'or')}. Give it a way on."
            )


def _reachable(system: System[Any], start: str) -> set[str]:
    found, waiting = {start}, [start]
    while waiting:
        for targets in system.phases.get(waiting.pop(), {}).values():
            waiting += [target for target in targets if target not in found]
            found.update(targets)
    return found


def rolling_fault(table: Table, tables: Mapping[str, Table]) -> str | None:
    """Why a table's references never come to an end, if some do not."""
    try:
        read_every_row(table, tables)
    except Refusal as refusal:
        return f"in [{table.id}]: {refusal.reason}"
    return None
