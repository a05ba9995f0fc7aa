"""Reads a system's table of phases."""

from typing import Any, TypeVar

from oddie._declarations.system import System

S = TypeVar("S")


def phase_of(system: System[S], state: S) -> str:
    return system.phase(state) if system.phase else next(iter(system.phases))


def allows(system: System[Any], phase: str, command: str) -> bool:
    return command in system.phases[phase] or not any(command in c for c in system.phases.values())


def ends_in(system: System[Any], phase: str) -> bool:
    return len(system.phases) > 1 and not system.phases[phase]
