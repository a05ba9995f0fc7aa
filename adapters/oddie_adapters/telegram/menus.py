"""The command menu, which is made from the declarations and follows each chat's game."""

import logging
from zlib import crc32

from cachetools import LRUCache
from telegram import Bot, BotCommandScopeChat
from telegram.error import BadRequest, TelegramError

from oddie import Place, Player, Reply
from oddie.ports import Put
from oddie_adapters.telegram import NETWORK, ids
from oddie_adapters.telegram.api import BRIEFLY
from oddie_chat import ChatRuntime, retry

_log = logging.getLogger(__name__)

_MOST_COMMANDS = 100
_SUMMARY_CHARACTERS = 256
_SHORT_SUMMARY_CHARACTERS = 32

Menu = list[tuple[str, str]]


class Menus:
    def __init__(self, bot: Bot, runtime: ChatRuntime) -> None:
        self._bot = bot
        self._host = runtime.host
        self._runtime = runtime
        self._shelf = f"{NETWORK}/menus/{bot.id}"
        self._games: LRUCache[tuple[int, str], str] = LRUCache(10_000)
        """For each chat and place, the game that its menu was last checked against."""
        self._default: Menu = []

    async def start(self) -> None:
        """Sets the menu of every chat that has none of its own."""
        self._default = await self._runtime.run_blocking(
            self._menu, ids.player(0, ""), ids.place(0)
        )
        self._runtime.enqueue("menu", lambda: self._set(self._default, None))

    def update(self, chat: int, player: Player, place: Place, reply: Reply) -> None:
        """Telegram has one menu for a whole forum, so there it follows the newest game."""
        if reply.moment and self._games.get((chat, place.id)) != reply.moment.game:
            self._games[chat, place.id] = reply.moment.game
            self.refresh(chat, player, place)

    def refresh(self, chat: int, player: Player, place: Place) -> None:
        """A menu belongs to a chat's id, so a group that becomes a supergroup needs it again."""
        self._runtime.enqueue(f"menu:{chat}", lambda: self._refresh(chat, player, place))

    async def _refresh(self, chat: int, player: Player, place: Place) -> None:
        menu = await self._runtime.run_blocking(self._new_menu, chat, player, place)
        if menu is None:
            return
        if await self._set(menu, BotCommandScopeChat(chat)):
            shown = Put(self._shelf, str(chat), _digest(menu))
            await self._runtime.run_blocking(self._host.store.commit, [shown])
        else:
            self._games.pop((chat, place.id), None)

    def _new_menu(self, chat: int, player: Player, place: Place) -> Menu | None:
        menu, record = self._menu(player, place), self._host.store.get(self._shelf, str(chat))
        shown = record.value if record else _digest(self._default)
        return None if _digest(menu) == shown else menu

    def _menu(self, player: Player, place: Place) -> Menu:
        """After help, the game's own commands come first."""
        commands, default = self._host.engine.glance(player, place).commands, set(self._default)
        menu = sorted(commands.items(), key=lambda each: (each[0] != "help", each in default))
        return menu[:_MOST_COMMANDS]

    async def _set(self, menu: Menu, scope: BotCommandScopeChat | None) -> bool:
        async def show(characters: int) -> None:
            commands = [(name, summary[:characters] or name) for name, summary in menu]
            await retry(BRIEFLY, self._bot.set_my_commands, commands, scope)

        try:
            try:
                await show(_SUMMARY_CHARACTERS)
            except BadRequest:  # There is also a limit, not published, on the whole menu's length.
                await show(_SHORT_SUMMARY_CHARACTERS)
        except TelegramError as error:
            _log.warning("The command menu could not be set: %s", error)
            return False
        return True


def _digest(menu: Menu) -> bytes:
    return b"%x" % crc32(repr(menu).encode())
