"""Suggestions while a slash command is typed. Only its typist sees them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic

import discord
from discord.app_commands import Choice

from oddie import Engine, Place, Player
from oddie_adapters.discord import reading
from oddie_adapters.discord.errors import Rejected, calling
from oddie_adapters.discord.members import Members
from oddie_adapters.discord.slash_commands import ANY_LINE
from oddie_chat import AllowList, ChatRuntime, RetryLater, deferred

_CHOICES = 25
_CHOICE_CHARACTERS = 100
_WAIT_SECONDS = 1.5


class Completions:
    def __init__(self, runtime: ChatRuntime, members: Members, allow_list: AllowList) -> None:
        self._runtime = runtime
        self._members = members
        self._allow_list = allow_list

    async def answer(self, interaction: discord.Interaction) -> None:
        """This cannot be deferred, so a bot that is too busy suggests nothing."""
        player, _ = reading.who_and_where(interaction)
        found: list[str] = []
        deadline = monotonic() + _WAIT_SECONDS

        async def find() -> None:
            if monotonic() < deadline:
                found.extend(await self._suggestions(interaction))

        # In a queue, so that fast typing takes one thread.
        await asyncio.wait(
            [self._runtime.enqueue(f"typing:{player.id}", find)], timeout=_WAIT_SECONDS
        )
        # Discord puts a choice's name into the box, so it can hold nothing but the words.
        choices = [Choice(name=each, value=each) for each in found]
        with suppress(Rejected, RetryLater):
            async with calling():
                await interaction.response.autocomplete(choices)

    async def _suggestions(self, interaction: discord.Interaction) -> list[str]:
        player, place = reading.who_and_where(interaction)
        name, typed = reading.name_and_words(interaction)
        if len(typed) > _CHOICE_CHARACTERS:
            return []
        if await self._allow_list.refusal(player, place, *reading.chats_of(interaction)):
            return []
        start = "" if name == ANY_LINE else f"{name} "
        is_in = deferred(partial(self._members.was_lately_in, player))
        engine = self._runtime.host.engine
        lines = await self._runtime.run_blocking(
            lambda: list(_lines(engine, player, place, start + typed, is_in))
        )
        rests = (line.removeprefix(start).strip() for line in lines if line.startswith(start))
        usable = (rest for rest in rests if 0 < len(rest) <= _CHOICE_CHARACTERS)
        return list(dict.fromkeys(usable))[:_CHOICES]


def _lines(
    engine: Engine, player: Player, place: Place, line: str, is_in: Callable[[str], bool]
) -> Iterator[str]:
    """Whole lines. Enter takes the first, so that is what was typed, if it could be meant."""

    def finished(line: str) -> list[str]:
        found = engine.complete(player, place, line, is_in=is_in)
        return [line[: each.start] + each.text for each in found]

    ways = finished(line)
    if " " in line or line in ways or not ways:
        yield line
    if line and " " not in line:
        yield from ways
    glance = engine.glance(player, place)
    yield from (step for step in glance.next if step.casefold().startswith(line.casefold()))
    if not line:
        yield from (name for name in glance.menu if name in ways)
    yield from ways
    # Discord drops a closing space, so a whole word is followed by what may come after it.
    if line.casefold() in (way.replace('"', "").casefold() for way in ways) or line in ways:
        yield from finished(f"{line} ")
