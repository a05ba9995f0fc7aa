"""Checks each state after every command: it must survive a save, and pass its own validation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict

from oddie import CommandInfo, PluginError, Saved, System, Turn, clipped, hookimpl
from oddie_adapters.plugin_kit.bot.probes import check_blocks


class StateCheck:
    """A plugin that is loaded beside the one under check, whose systems and states these are."""

    def __init__(self) -> None:
        self.systems: Sequence[System[Any]] = ()
        self.saved: Sequence[Saved[Any]] = ()

    @hookimpl
    def oddie_after_command(self) -> list[Callable[[Turn[Any], CommandInfo], None]]:
        return [self._check]

    def _check(self, turn: Turn[Any], command: CommandInfo) -> None:
        for system in self.systems:
            if system.name == turn.system:
                _check_state(turn.state, system.sealed)
                _validate(system.validate, turn)
        for saved in self.saved:
            state = turn.saved(saved)
            _check_state(state, saved.sealed)
            _validate(saved.validate, state)
            check_blocks(saved.secrets(state) if saved.secrets else ())


def _check_state(state: Any, sealed: Callable[[Any], bool] | None) -> None:
    check_survives_a_save(state)
    if sealed:
        sealed(state)


def _validate(validate: Callable[[Any], None] | None, subject: Any) -> None:
    try:
        if validate:
            validate(subject)
    except ValueError as error:
        raise PluginError(
            f"validate refuses a game that play led to ({error}), so its save would not load",
            fix="Correct the move, or let validate accept it.",
        ).with_traceback(error.__traceback__) from None


def check_survives_a_save(state: Any) -> None:
    if change := _first_change(state):
        raise PluginError(
            f"its state would not survive a save: {change}",
            fix="Declare each field with its exact type: plain data, Structs or dataclasses.",
        )


def _first_change(state: Any) -> str | None:
    try:
        loaded = json.decode(json.encode(state), type=type(state))
    except Exception as error:  # An annotation that cannot be resolved may raise anything.
        return str(error)
    if isinstance(state, Struct) and state == loaded:
        return None
    return next(_changes(type(state).__name__, state, loaded), None)


def _changes(path: str, saved: Any, loaded: Any) -> Iterator[str]:
    before, after = _members(saved), _members(loaded)
    if before is None or after is None or type(saved) is not type(loaded):
        if saved != loaded:
            yield f"{path} is {clipped(repr(saved))}, and comes back as {clipped(repr(loaded))}"
        return
    for step, value in before.items():
        if step in after:
            yield from _changes(path + step, value, after[step])
        else:
            yield f"{path}{step} is lost"


def _members(value: Any) -> dict[str, Any] | None:
    if isinstance(value, Struct):
        return {f".{name}": each for name, each in asdict(value).items()}
    if is_dataclass(value) and hasattr(value, "__dict__"):
        cached = {name for name, each in vars(type(value)).items() if hasattr(each, "__get__")}
        return {f".{name}": each for name, each in vars(value).items() if name not in cached}
    if isinstance(value, dict):
        return {f"[{key!r}]": each for key, each in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": each for index, each in enumerate(value)}
    return None
