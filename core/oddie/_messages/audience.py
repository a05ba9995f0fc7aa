"""Who may see what. `Audience.admits` is the one filter for replies, the log and exports."""

from msgspec import Struct


class Viewer(Struct, frozen=True, kw_only=True):
    """Someone looking at a game. The default is the table at large, which knows no secret."""

    player: str | None = None
    """Whose private messages this viewer may read."""
    characters: tuple[str, ...] = ()
    """The characters whose private affairs this viewer may see."""
    secrets: bool = False
    """Whether this viewer sees the referee's secrets."""


class Audience(Struct, frozen=True, omit_defaults=True):
    """The readers of a message."""

    table: bool = False
    """Everyone."""
    referee: bool = False
    """Whoever sees the referee's secrets."""
    players: tuple[str, ...] = ()
    """These players, by id."""

    def admits(self, viewer: Viewer) -> bool:
        """Whether the viewer is one of the readers."""
        return self.table or (self.referee and viewer.secrets) or viewer.player in self.players


TABLE = Audience(table=True)
"""Everyone."""
REFEREE = Audience(referee=True)
"""The seated referee; with none, nobody until a peek."""
ONLOOKER = Viewer()
