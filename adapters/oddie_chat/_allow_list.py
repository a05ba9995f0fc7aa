"""The chats that a private bot serves."""

from collections.abc import Awaitable, Callable, Collection, Iterable

from cachetools import TTLCache

from oddie import Place, Player

_MEMBERSHIP_SECONDS = 5 * 60


class AllowList:
    """With no `allowed` ids, all chats are served.

    The members of an allowed group may use their private chats too, or no secret would reach
    them. `is_member(id, player)` asks the network about one of the allowed ids.
    """

    def __init__(
        self, allowed: Collection[str], is_member: Callable[[str, Player], Awaitable[bool]]
    ) -> None:
        self._allowed = allowed
        self._is_member = is_member
        self._known_members: TTLCache[str, bool] = TTLCache(10_000, _MEMBERSHIP_SECONDS)

    async def refusal(self, player: Player, place: Place, *ids: int | str) -> str | None:
        """What to tell a chat that is not served. `ids` are all that it has, its own first."""
        if await self._allows(player, place, map(str, ids)):
            return None
        return f"This Oddie is private. Its host can allow this chat by its id: {ids[0]}"

    async def _allows(self, player: Player, place: Place, ids: Iterable[str]) -> bool:
        if not self._allowed or any(each in self._allowed for each in ids):
            return True
        if not place.private:
            return False
        if player.id in self._known_members:
            return True
        for each in self._allowed:
            if await self._is_member(each, player):
                self._known_members[player.id] = True
                return True
        return False
