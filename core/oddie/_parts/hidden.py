"""What is hidden is declared on the state. Each viewer's copy, and `peek`, follow from that.

A field marked `Secret` is blanked, and a class that inherits `HasSecrets` can hide more.
"""

import dataclasses
from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin, get_type_hints, is_typeddict

from msgspec import NODEFAULT, Struct, structs

from oddie._errors import PluginError
from oddie._messages.audience import Viewer

S = TypeVar("S")


class Secret(Struct, frozen=True):
    """Marks a field that only the referee sees: `truth: Annotated[str, Secret("Truth")] = ""`.

    In anyone else's view the field has its default, or None if it has no default.
    """

    label: str = ""
    """What `peek` calls it. Without one, it goes by the field's name."""
    owner: bool = False
    """On a `Sheet`: the character's own player sees it too."""

    def admits(self, viewer: Viewer, holder: object) -> bool:
        own = self.owner and getattr(holder, "name", None) in viewer.characters
        return viewer.secrets or own


class HasSecrets:
    """Inherit this, beside Struct, in a class that hides more than whole fields.

    Override one of its methods. Each gives a copy, and must not change the original.
    """

    __slots__ = ()

    def without_secrets(self) -> Self:
        """What everyone but the referee sees. Prefer this, as one copy then serves all of them."""
        return self

    def seen_by(self, viewer: Viewer) -> Self | None:
        """What one viewer sees. With None, it is left out of the list or dict that holds it."""
        return self

    def differs_by_viewer(self) -> bool:
        """Whether `seen_by` matters as it now stands. If not, one view can serve all players."""
        return type(self).seen_by is not HasSecrets.seen_by


class DeclaredField(Struct, frozen=True):
    name: str
    annotation: Any
    default: Callable[[], Any]

    def marker(self, kind: type[S]) -> S | None:
        """The `Annotated` marker of one kind that is on this field, if any."""
        # A marker written without its brackets must not be silently ignored.
        mentioned = (kind() if each is kind else each for each in _within(self.annotation))
        return next((each for each in mentioned if isinstance(each, kind)), None)


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (issubclass(kind, Struct) or dataclasses.is_dataclass(kind))


@cache
def fields_of(kind: Any) -> tuple[DeclaredField, ...]:
    """The fields of a Struct or a dataclass; none for any other class."""
    if not is_record(kind):
        return ()
    if issubclass(kind, Struct):
        return tuple(DeclaredField(f.name, f.type, _default(f)) for f in structs.fields(kind))
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        DeclaredField(f.name, hints[f.name], _default(f)) for f in dataclasses.fields(kind)
    )


def _default(field: Any) -> Callable[[], Any]:
    missing = (NODEFAULT, dataclasses.MISSING)
    if field.default_factory not in missing:
        factory: Callable[[], Any] = field.default_factory
        return factory
    return lambda: None if field.default in missing else field.default


def _within(annotation: Any) -> Iterator[Any]:
    """Every type and marker that an annotation mentions."""
    origin = get_origin(annotation)
    if origin is not Annotated:
        yield origin or annotation
    for argument in get_args(annotation):
        yield from _within(argument)


def _mentioned(annotation: Any, visited: set[type]) -> Iterator[Any]:
    """As `_within`, and on through the fields of each class that it meets."""
    for each in _within(annotation):
        yield each
        if isinstance(each, type) and each not in visited:
            visited.add(each)
            for field in fields_of(each):
                yield from _mentioned(field.annotation, visited)
            if is_typeddict(each) or (issubclass(each, tuple) and hasattr(each, "_fields")):
                _refuse_secrets_in(each)


def _refuse_secrets_in(kind: type) -> None:
    for hint in get_type_hints(kind, include_extras=True).values():
        if any(map(_hides, _mentioned(hint, {kind}))):
            raise PluginError(
                f"{kind.__name__} cannot keep a secret. Make it a Struct or a dataclass."
            )


def _is_secret(mentioned: Any) -> bool:
    return mentioned is Secret or isinstance(mentioned, Secret)


def _hides(mentioned: Any) -> bool:
    return _is_secret(mentioned) or (is_record(mentioned) and issubclass(mentioned, HasSecrets))


def _may_hide(annotation: Any) -> bool:
    return any(_hides(each) or isinstance(each, TypeVar) for each in _mentioned(annotation, set()))


@cache
def may_hold(state: Any, kinds: tuple[type, ...]) -> bool:
    """Whether the types in a state leave room for a record of one of these kinds."""
    return any(
        each is Any
        or isinstance(each, TypeVar)
        or (is_record(each) and any(issubclass(each, k) or issubclass(k, each) for k in kinds))
        for each in _mentioned(state, set())
    )


@cache
def has_secret_fields(kind: Any) -> bool:
    return any(map(_is_secret, _mentioned(kind, set())))


@cache
def _fields_that_may_hide(kind: type) -> tuple[tuple[DeclaredField, Secret | None], ...]:
    """Worked out from the types once, so that a view skips the rest of a large state."""
    found = (field for field in fields_of(kind) if _may_hide(field.annotation))
    return tuple((field, field.marker(Secret)) for field in found)


class Redaction:
    """Makes one viewer's copy of a state. What has nothing to hide is shared, not copied."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.personal = False
        """Whether another player's copy could have differed."""

    def of(self, value: Any) -> Any:
        if type(value) in (list, tuple, set, frozenset):
            seen = [(each, self.of(each)) for each in value]
            return type(value)(new for old, new in seen if new is not None or old is None)
        if isinstance(value, dict):
            pairs = [(key, each, self.of(each)) for key, each in value.items()]
            return {key: new for key, old, new in pairs if new is not None or old is None}
        kind: type = type(value)
        if fields := _fields_that_may_hide(kind):
            changes = {field.name: self._field(value, field, secret) for field, secret in fields}
            copy = structs.replace if isinstance(value, Struct) else dataclasses.replace
            value = copy(value, **changes)
        if isinstance(value, HasSecrets):
            value = value if self._viewer.secrets else value.without_secrets()
            if value.differs_by_viewer():
                self.personal = True
                value = value.seen_by(self._viewer)
        return value

    def _field(self, holder: object, field: DeclaredField, secret: Secret | None) -> Any:
        if secret:
            self.personal |= secret.owner
            if not secret.admits(self._viewer, holder):
                return field.default()
        return self.of(getattr(holder, field.name))


def records_in(value: Any, viewer: Viewer | None = None) -> Iterator[Any]:
    """Every Struct and dataclass in a state, in order; with a viewer, none hidden from them."""
    if isinstance(value, dict):
        value = list(value.values())
    elif fields := fields_of(value.__class__):
        yield value
        secrets = _fields_that_may_hide(value.__class__) if viewer else ()
        closed = [field for field, s in secrets if s and viewer and not s.admits(viewer, value)]
        value = [getattr(value, field.name) for field in fields if field not in closed]
    if isinstance(value, list | tuple | set | frozenset):
        for each in value:
            if not isinstance(each, str | int | None):
                yield from records_in(each, viewer)
