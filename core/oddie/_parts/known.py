"""A named thing, and who knows of it."""

from typing import ClassVar, Self

from msgspec import Struct

from oddie._messages.audience import TABLE, Audience, Viewer
from oddie._parts.hidden import HasSecrets


class Known(Struct, HasSecrets, kw_only=True, omit_defaults=True):
    """A named thing that may be a secret. A viewer who does not know of it has it in no list.

    Two may share a name if different people know of them. `Access` applies the rules for them.
    """

    name: str
    """What players call it."""
    maker: str = ""
    """The id of the player who made it; empty if the game did."""
    known_to: Audience = TABLE
    """Who knows of it."""
    locked: bool = False
    """Whether only the referee may change it, while one is seated."""

    noun: ClassVar[str] = "thing"
    """What replies call one of this class."""
    has_page: ClassVar[bool] = False
    """Whether `page NAME` shows one of this class, and writes on it."""

    @property
    def secret(self) -> bool:
        """Whether the table does not know of it."""
        return not self.known_to.table

    @property
    def label(self) -> str:
        """Its name, marked if it is a secret or is locked."""
        if self.secret:
            return f"{self.name} (secret)"
        return f"{self.name} (locked)" if self.locked else self.name

    def seen_by(self, viewer: Viewer) -> Self | None:
        """Itself, if the viewer knows of it."""
        return self if self.known_to.admits(viewer) else None

    def differs_by_viewer(self) -> bool:
        return not self.known_to.table or type(self).seen_by is not Known.seen_by

    def unfinished(self) -> str:
        """How `recap` and `session` list it among what is open; empty if they should not."""
        return ""

    def peeked(self) -> str:
        """Its line in `peek` while it is a secret; empty for no line."""
        return f"{self.noun}: {self.name}"
