"""Who is in a group and who runs it, as Telegram tells it now. In doubt, the answer is no."""

import logging
from collections.abc import Collection

from cachetools import TTLCache
from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import ChatMigrated, TelegramError

from oddie import Player
from oddie_adapters.telegram import ids
from oddie_adapters.telegram.api import BRIEFLY
from oddie_chat import retry

_log = logging.getLogger(__name__)

_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_MEMBERSHIP_SECONDS = 5 * 60


class Members:
    def __init__(self, bot: Bot, allowed: Collection[str]) -> None:
        self._bot = bot
        self._allowed = {int(chat) for chat in allowed}
        self._known_members: TTLCache[str, bool] = TTLCache(10_000, _MEMBERSHIP_SECONDS)
        """Players who were lately found in an allowed group."""

    async def is_admin(self, chat: int, player: Player) -> bool:
        return ids.is_private(chat) or await self._status(chat, player) in _ADMINS

    async def is_in(self, chat: int, player: Player) -> bool:
        return await self._status(chat, player) in (*_ADMINS, ChatMember.MEMBER)

    async def is_allowed(self, chat: int, original_id: int, player: Player) -> bool:
        """An allowed group's members may use their private chats, or no secret would reach them."""
        if not self._allowed or self._allowed & {chat, original_id}:
            return True
        if not ids.is_private(chat):
            return False
        if player.id in self._known_members:
            return True
        for group in self._allowed:
            if not ids.is_private(group) and await self.is_in(group, player):
                self._known_members[player.id] = True
                return True
        return False

    async def _status(self, chat: int, player: Player) -> str:
        user = ids.chat_of(player.id)
        try:
            member = await retry(BRIEFLY, self._bot.get_chat_member, chat, user)
        except ChatMigrated as moved:
            return await self._status(moved.new_chat_id, player)
        except TelegramError as error:
            _log.info("Telegram would not say whether %s is in %s: %s", user, chat, error)
            return ChatMember.LEFT
        if isinstance(member, ChatMemberRestricted) and member.is_member:
            return ChatMember.MEMBER
        return member.status
