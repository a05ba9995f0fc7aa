"""Opens plugins' states for one command, and stores those that it changed.

A state is stored under its name, with the name of the plugin that owns it. No plugin ever writes
over another's: if the name is taken, its state goes under `name@plugin`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct, json

from oddie._declarations.saved import Saved
from oddie._errors import PluginError, Refusal
from oddie._saves.game import Stored

S = TypeVar("S")


class Claim(Struct, frozen=True):
    """The plugin that declares a `Saved`, and the other loaded plugins that use its name."""

    owner: str
    rivals: frozenset[str] = frozenset()


class UnreadableState(Refusal):
    def __init__(self, reason: str, saved: Saved[Any], *, newer: bool) -> None:
        super().__init__(reason)
        self.saved = saved
        self.newer = newer


class _Opened(Struct):
    saved: Saved[Any]
    state: Any
    encoded: bytes


class States:
    def __init__(self, stored: dict[str, Stored], claim_of: Callable[[Saved[Any]], Claim]) -> None:
        self._stored = stored
        self._claim_of = claim_of
        self._open: dict[str, _Opened] = {}
        self._keys: dict[Saved[Any], str] = {}
        self.changed: list[Saved[Any]] = []
        """Those that `store_changes` has stored."""
        self.migrated = False
        """Whether `store_changes` has overwritten an older version."""

    def key(self, saved: Saved[Any]) -> str:
        if saved not in self._keys:
            claim, first = self._claim_of(saved), self._stored.get(saved.name)
            apart = f"{saved.name}@{claim.owner}"
            # The first release stored no owner.
            ours = first.owner == claim.owner if first and first.owner else not claim.rivals
            self._keys[saved] = saved.name if ours and apart not in self._stored else apart
        return self._keys[saved]

    def has(self, saved: Saved[Any]) -> bool:
        """Whether there is anything in a state to look at."""
        key = self.key(saved)
        return key in self._open or key in self._stored or saved.name in self._stored

    def get(self, saved: Saved[S]) -> S:
        key = self._keys.get(saved) or self.key(saved)
        if key not in self._open:
            state = self._read(saved, key)
            self._open[key] = _Opened(saved, state, json.encode(state))
        opened: S = self._open[key].state
        return opened

    def store_changes(self) -> None:
        for key, opened in self._open.items():
            saved = opened.saved
            try:
                encoded = json.encode(opened.state)
                if encoded == opened.encoded:
                    continue
                # msgspec will encode what it cannot decode; better to refuse now than on loading.
                json.decode(encoded, type=saved.state)
            except (msgspec.MsgspecError, TypeError) as error:
                raise PluginError(
                    f"the state of {saved.name} would not survive a save: {error}",
                    fix="Declare each field with the exact type that it holds.",
                ) from None
            self.migrated |= key in self._stored and self._stored[key].version < saved.version
            owner = self._claim_of(saved).owner
            self._stored[key] = Stored(saved.version, Raw(encoded), owner, saved.state.__name__)
            self.changed.append(saved)
            opened.encoded = encoded

    def close_blank(self) -> None:
        """After `store_changes`, forgets each state that was looked at and is still not stored."""
        self._open = {key: each for key, each in self._open.items() if key in self._stored}

    def _read(self, saved: Saved[S], key: str) -> S:
        if key in self._stored:
            return _decoded(saved, self._stored[key])
        # If its owner is gone and its class has this name, the plugin was only renamed.
        first = self._stored.get(saved.name)
        renamed = first and first.class_name in ("", saved.state.__name__)
        if first and renamed and first.owner not in self._claim_of(saved).rivals:
            with suppress(UnreadableState):
                return _decoded(saved, first)
        return saved.state()


def _decoded(saved: Saved[S], stored: Stored) -> S:
    if stored.version > saved.version:
        reason = f"This game was saved by a newer {saved.name}. Upgrade that to play on."
        raise UnreadableState(reason, saved, newer=True)
    try:
        if stored.version == saved.version:
            return json.decode(stored.state, type=saved.state)
        data = json.decode(stored.state)
        for migrate in saved.migrations[stored.version - 1 :]:
            data = migrate(data)
        return json.decode(json.encode(data), type=saved.state)
    except msgspec.MsgspecError as error:
        reason = (
            f"What {saved.name} saved in this game cannot be read ({error}). It has been left "
            "as it is: try `undo`, or the version of the plugin that saved it."
        )
        raise UnreadableState(reason, saved, newer=False) from None
