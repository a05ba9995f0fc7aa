"""Systems that are made from games' own copies of their rules.

They may be anyone's, so their faults are no plugin's problem, and only a few are remembered.
"""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any

from oddie._declarations.kept import Kept
from oddie._engine.loaded_system import LoadedSystem
from oddie._errors import Refusal
from oddie._game_format import GameFormat
from oddie._messages.wording import clipped, printable
from oddie._saves.game import RulesCopy
from oddie._system import System, absent_system

_REMEMBERED = 200
_REMEMBERED_BYTES = 2_000_000
"""Of their sources. A system takes up to fifty times as much memory as its source."""
_NO_FORMAT = "This game's rules are in the format “{format}”. Install its plugin to play on."
_UNREADABLE = (
    "This game's copy of its rules cannot be read (“{reason}”). Its data is safe: "
    "import the game's file again, and send `update`."
)


class Copies:
    def __init__(
        self, formats: Mapping[str, GameFormat], set_up: Callable[[System[Any]], LoadedSystem]
    ) -> None:
        self._formats = formats
        self._set_up = set_up
        self._recent: dict[RulesCopy, LoadedSystem] = {}
        """The one that was used last comes last."""
        self._lock = Lock()

    def of(self, name: str, rules: RulesCopy, read: Callable[[Kept], bytes]) -> LoadedSystem:
        if rules.format not in self._formats:
            return self._absent(name, _NO_FORMAT.format(format=clipped(printable(rules.format))))
        try:
            loaded = self._recent.get(rules) or self._open(rules, read)
            if loaded.system.name != name:
                raise Refusal("They are another game's.")
        except Refusal as refusal:
            first = printable(refusal.reason.partition("\n")[0]).rstrip(".")
            return self._absent(name, _UNREADABLE.format(reason=clipped(first, 200)))
        self._remember(rules, loaded)
        return loaded

    def _open(self, rules: RulesCopy, read: Callable[[Kept], bytes]) -> LoadedSystem:
        return self._set_up(self._formats[rules.format].open(read(rules.file)))

    def _absent(self, name: str, reason: str) -> LoadedSystem:
        return self._set_up(absent_system(name, reason))

    def _remember(self, rules: RulesCopy, loaded: LoadedSystem) -> None:
        with self._lock:
            is_new = self._recent.pop(rules, None) is None
            self._recent[rules] = loaded
            while is_new and len(self._recent) > 1 and self._has_too_many():
                del self._recent[next(iter(self._recent))]

    def _has_too_many(self) -> bool:
        sources = filter(None, (each.system.source for each in self._recent.values()))
        size = sum(len(each.data) for each in sources)
        return len(self._recent) > _REMEMBERED or size > _REMEMBERED_BYTES
