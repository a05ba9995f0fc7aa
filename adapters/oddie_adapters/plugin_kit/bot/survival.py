"""Whether a state comes back from a save as it went in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import is_dataclass
from typing import Any

from msgspec import MsgspecError, Struct, json
from msgspec.structs import asdict

from oddie import PluginError, Saved, Turn, clipped, hookimpl

FIX = "Declare each field with its exact type, made of plain data, Structs or dataclasses."


class SurvivalCheck:
    """A plugin that checks the game's state, and some others, after every command."""

    def __init__(self) -> None:
        self.others: Sequence[Saved[Any]] = ()

    @hookimpl
    def oddie_after_command(self) -> list[Callable[[Turn[Any]], None]]:
        return [self._check]

    def _check(self, turn: Turn[Any]) -> None:
        for state in (turn.state, *map(turn.saved, self.others)):
            check_survives(state)


def check_survives(state: Any) -> None:
    try:
        loaded = json.decode(json.encode(state), type=type(state))
    except (MsgspecError, TypeError) as error:
        raise PluginError(f"its state would not survive a save: {error}") from None
    if not (isinstance(state, Struct) and state == loaded):
        for change in _changes(type(state).__name__, state, loaded):
            raise PluginError(f"its state would not survive a save: {change}")


def _changes(path: str, saved: Any, loaded: Any) -> Iterator[str]:
    before, after = _parts(saved), _parts(loaded)
    if before is None or after is None or type(saved) is not type(loaded):
        if saved != loaded:
            yield f"{path} is {clipped(repr(saved))}, and comes back as {clipped(repr(loaded))}"
        return
    for part, value in before.items():
        if part in after:
            yield from _changes(path + part, value, after[part])
        else:
            yield f"{path}{part} is lost"


def _parts(value: Any) -> dict[str, Any] | None:
    if isinstance(value, Struct):
        return {f".{name}": part for name, part in asdict(value).items()}
    if is_dataclass(value) and hasattr(value, "__dict__"):
        cached = {name for name, each in vars(type(value)).items() if hasattr(each, "__get__")}
        return {f".{name}": part for name, part in vars(value).items() if name not in cached}
    if isinstance(value, dict):
        return {f"[{key!r}]": part for key, part in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": part for index, part in enumerate(value)}
    return None
