"""A memory that does not grow."""

from collections import OrderedDict
from typing import Generic, TypeVar

V = TypeVar("V")

_MOST = 10_000


class Recent(Generic[V]):
    """Values by name. Those set longest ago are forgotten."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, V] = OrderedDict()
        self.get = self._values.get

    def set(self, name: str, value: V) -> None:
        self._values[name] = value
        self._values.move_to_end(name)
        if len(self._values) > _MOST:
            self._values.popitem(last=False)

    def forget(self, name: str) -> None:
        self._values.pop(name, None)
