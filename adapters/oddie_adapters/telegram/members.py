"""Who is in a group and who runs it, as Telegram tells it now. In doubt, the answer is no."""

import logging

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import ChatMigrated, TelegramError

from oddie import Player
from oddie_adapters.telegram import ids
from oddie_adapters.telegram.api import BRIEFLY
from oddie_chat import retry

_log = logging.getLogger(__name__)

_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


class Members:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def is_admin(self, chat: int, player: Player) -> bool:
        return ids.is_private(chat) or await self._status(chat, player) in _ADMINS

    async def is_in(self, chat: int, player: Player) -> bool:
        return await self._status(chat, player) in (*_ADMINS, ChatMember.MEMBER)

    async def is_in_group(self, chat: str, player: Player) -> bool:
        return not ids.is_private(int(chat)) and await self.is_in(int(chat), player)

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
