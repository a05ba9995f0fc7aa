"""Opens plugins' states for one command, and seals those that it changed."""

from typing import Any, TypeVar, cast

import msgspec
from msgspec import Raw, json

from oddie._declarations.saved import Saved
from oddie._errors import PluginError, Refusal
from oddie._saves.game import Stored

S = TypeVar("S")


class States:
    def __init__(self, stored: dict[str, Stored]) -> None:
        self._stored = stored
        self._open: dict[str, tuple[Saved[Any], Any, bytes]] = {}
        self.migrated = False
        """Whether sealing has overwritten an older version."""

    def get(self, saved: Saved[S]) -> S:
        if saved.name not in self._open:
            stored = self._stored.get(saved.name)
            state = saved.state() if stored is None else _opened(saved, stored)
            self._open[saved.name] = saved, state, json.encode(state)
        return cast(S, self._open[saved.name][1])

    def seal(self) -> None:
        for name, (saved, state, before) in self._open.items():
            try:
                after = json.encode(state)
                if after == before:
                    continue
                # msgspec will encode what it cannot decode; better to refuse now than on loading.
                json.decode(after, type=saved.state)
            except (msgspec.MsgspecError, TypeError) as error:
                raise PluginError(
                    f"the state of {name} would not survive a save: {error}"
                ) from None
            self.migrated |= name in self._stored and self._stored[name].version < saved.version
            self._stored[name] = Stored(saved.version, Raw(after))
            self._open[name] = saved, state, after


def _opened(saved: Saved[S], stored: Stored) -> S:
    if stored.version > saved.version:
        raise Refusal(f"This game was saved by a newer {saved.name}. Upgrade that to play on.")
    try:
        if stored.version == saved.version:
            return json.decode(stored.state, type=saved.state)
        data = json.decode(stored.state)
        for migrate in saved.migrations[stored.version - 1 :]:
            data = migrate(data)
        return json.decode(json.encode(data), type=saved.state)
    except msgspec.MsgspecError as error:
        raise Refusal(
            f"What {saved.name} saved in this game cannot be read ({error}). It has been left "
            "as it is: try undo, or the version of the plugin that saved it."
        ) from None
