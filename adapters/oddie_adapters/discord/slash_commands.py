"""The slash commands: `/oddie` for any line, and one for each command on Oddie's own menu.

Discord has one list for all servers, so it is the menu of a place that has no game yet. Each
takes the rest of its line as one option, which serves whichever game is being played.
"""

import logging
from typing import Any

from oddie import CommandInfo, Engine, clipped
from oddie_adapters.discord import ids
from oddie_adapters.discord.connection import Bot
from oddie_adapters.discord.errors import FOREVER, Rejected, calling
from oddie_chat import retry

_log = logging.getLogger(__name__)

ANY_LINE = "oddie"
Json = dict[str, Any]

_TEXT, _ATTACHMENT = 3, 11
_DESCRIPTION_CHARACTERS = 100
_NAME_CHARACTERS = 32
_COMPARED = ("name", "description", "type", "required", "autocomplete")
_WHERE = {"integration_types": [0], "contexts": [0, 1]}
"""Installed in a server, and used there or in the bot's direct messages."""


class SlashCommands:
    def __init__(self, engine: Engine) -> None:
        """This blocks."""
        anyone, nowhere = ids.player(0), ids.place(1, 0, 0)
        self._usual = engine.view(anyone, nowhere).commands
        menu = engine.glance(anyone, nowhere).menu
        self._own = {name: self._usual[name] for name in menu if name != ANY_LINE}

    def prefix(self, line: str) -> str:
        """What goes before a command line, for Discord to take it."""
        return "/" if line.partition(" ")[0] in self._own else f"/{ANY_LINE} "

    def wanting_prose(self, line: str) -> CommandInfo | None:
        """The command, if the line is only the name of one that takes a player's own words."""
        command = self._usual.get(line.lower())
        return command if command and _takes_prose(command) else None

    async def register(self, bot: Bot) -> None:
        """Only if they have changed, since Discord allows 200 new commands a day."""
        wanted = [_any_line(), *map(_declared, self._own.values())]

        async def update(app: int) -> None:
            async with calling():
                if _outline(await bot.http.get_global_commands(app)) != _outline(wanted):
                    await bot.http.bulk_upsert_global_commands(app, wanted)

        try:
            await retry(FOREVER, update, bot.application_id or 0)
        except Rejected as error:
            _log.warning("The slash commands could not be registered: %s", error)


def _takes_prose(command: CommandInfo) -> bool:
    kinds = [each.kind for each in command.arguments if each.required]
    return command.kind in ("note", "speech") and kinds == ["text"]


def _any_line() -> Json:
    line = _option(_TEXT, "command", "The command and its words. For a list: help")
    options = [line | {"required": True, "autocomplete": True}, _file()]
    return _command(ANY_LINE, "Send any of Oddie's commands.", options)


def _declared(command: CommandInfo) -> Json:
    options = [_rest_of_the_line(command)] if command.arguments else []
    return _command(
        command.name, command.summary, options + ([_file()] if command.takes_file else [])
    )


def _rest_of_the_line(command: CommandInfo) -> Json:
    arguments, is_prose = command.arguments, _takes_prose(command)
    needed = [each for each in arguments if each.required]
    named = next(iter(needed or [each for each in arguments if each.kind == "text"]), arguments[0])
    name = "words" if named.name == _file()["name"] else named.name
    if is_prose:
        return _option(_TEXT, name, "Your words. Leave this out to write at length, in a form.")
    about = f"Usage: {command.usage}"
    if example := next(filter(None, (x.partition(" ")[2] for x in command.examples)), None):
        about = f"For example: {example}"
    # Another game's command of the same name may need nothing.
    required = bool(needed) and command.provider != "game"
    return _option(_TEXT, name, about) | {"required": required, "autocomplete": True}


def _file() -> Json:
    return _option(_ATTACHMENT, "file", "A file or a picture, for a command that takes one.")


def _option(kind: int, name: str, about: str) -> Json:
    usable = "".join(c if c.isalnum() else "_" for c in name.lower())[:_NAME_CHARACTERS]
    return {"type": kind, "name": usable, "description": _description(about, name)}


def _command(name: str, about: str, options: list[Json]) -> Json:
    named = {"type": 1, "name": name, "description": _description(about, name)}
    return named | {"options": options} | _WHERE


def _description(about: str, name: str) -> str:
    return clipped(about, _DESCRIPTION_CHARACTERS) or name


def _outline(commands: Any) -> list[object]:
    """What we say of some commands or options, without the defaults and ids that Discord adds."""
    return [
        ([each.get(key) or None for key in _COMPARED], _outline(each.get("options") or []))
        for each in sorted(commands, key=lambda each: str(each["name"]))
    ]
