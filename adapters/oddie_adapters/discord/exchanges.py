"""An interaction's way back to its user. It must be acknowledged once, within three seconds.

The letter that answers it is its acknowledgement, if that is ready in time. Otherwise it is
deferred. A deferral fixes who can see what fills it, so in a channel it is always ephemeral, and
the table's letter then goes as an ordinary message.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from time import monotonic

import discord
from cachetools import TTLCache
from msgspec.structs import replace

from oddie import Reply
from oddie_adapters.discord import ids
from oddie_adapters.discord.errors import CALL_SECONDS, FILE_SECONDS, Rejected, calling
from oddie_adapters.discord.events import Invocation
from oddie_adapters.discord.rendering import Part
from oddie_chat import RetryLater

_log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
"""Discord honours an interaction's token for a quarter of an hour."""
_KEPT = 10_000
_LOOKING_SECONDS = 20
"""For so long after a command, its user is taken to be there to read an ephemeral message."""
_QUICK_UPLOAD_BYTES = 300_000
_GONE = (10015, 10062, 40060, 50027)
"""Discord's codes for an interaction that is too old, or was answered by an earlier run."""


class _State(Enum):
    UNACKNOWLEDGED = auto()
    THINKING = auto()
    """Its user sees a placeholder, which must be filled or removed."""
    ACKNOWLEDGED = auto()
    LOST = auto()


class Exchange:
    def __init__(
        self,
        event: Invocation,
        followups: discord.Webhook,
        interaction: discord.Interaction | None,
        *,
        names_its_command: bool = False,
    ) -> None:
        """There is no `interaction` for an event that an earlier run of the bot deferred."""
        self.event = event
        self.followups = followups
        self._interaction = interaction
        self._names_its_command = names_its_command
        self._state = _State.UNACKNOWLEDGED if interaction else _State.THINKING
        self._one_call = asyncio.Lock()
        self._due: set[str] = set()
        self._public_steps: set[str] = set()
        self.is_direct = event.chats == (ids.number_of(event.player.id),)
        """It was used in direct messages, where nothing needs to be ephemeral."""
        self.acknowledged = asyncio.Event()
        self.finished = asyncio.Event()
        """Its command has run, so it is known which letters answer it."""
        self._looking_until = 0.0

    async def finish(self, reply: Reply) -> None:
        self._due = set(reply.answered_at)
        if not self.event.place.private:
            public = (each for each in reply.messages if each.to is None and not each.passing)
            self._public_steps = {line for each in public for line in each.next}
        self.finished.set()
        if not self._due:
            await self._dismiss()

    async def letter_gone(self, address: str) -> None:
        """Says that the letter for an address has been sent in some way, or never will be."""
        self._due.discard(address)
        if not self._due:
            await self._dismiss()

    def without_public_steps(self, part: Part) -> Part:
        """An ephemeral message stands beside the table's, and need not repeat its buttons."""
        return replace(part, offers=[x for x in part.offers if x.line not in self._public_steps])

    def abandon(self) -> None:
        """Says that an earlier run of the bot has dealt with it."""
        self._state = _State.LOST
        self.acknowledged.set()

    def collect_secrets(self) -> None:
        """Lets it carry the letters that wait for its user."""
        self._looking_until = monotonic() + _LOOKING_SECONDS

    @property
    def collects_secrets(self) -> bool:
        return monotonic() < self._looking_until

    async def defer(self) -> None:
        async with self._calling():
            await self._defer()

    async def answer_publicly(self, part: Part) -> str | None:
        """Gives the message's id, or None if the message must go some other way."""
        async with self._calling():
            if self._can_respond_with(part):
                shown = replace(part, byline="") if self._names_its_command else part
                return await self._respond(shown, ephemeral=False)
        return None

    async def answer_privately(self, part: Part, *, after_the_table: bool = False) -> str | None:
        """The same, for its user's eyes only."""
        if after_the_table and self.event.place.id in self._due:
            await self.acknowledged.wait()  # Only the first answer can be the public one.
        async with self._calling(FILE_SECONDS if part.files else CALL_SECONDS):
            if self._can_respond_with(part):
                return await self._respond(part, ephemeral=not self.is_direct)
            await self._defer()
            if self._state is not _State.LOST:
                return await self._follow_up(part)
        return None

    def _can_respond_with(self, part: Part) -> bool:
        return self._state is _State.UNACKNOWLEDGED and part.file_bytes <= _QUICK_UPLOAD_BYTES

    async def _respond(self, part: Part, *, ephemeral: bool) -> str:
        assert self._interaction
        sent = await self._interaction.response.send_message(**part.fields(), ephemeral=ephemeral)
        self._acknowledge(_State.ACKNOWLEDGED)
        return ids.sent_message(self.event.channel, sent.message_id or 0)

    async def _follow_up(self, part: Part) -> str:
        sent: discord.abc.Snowflake
        fields = part.fields()
        if self._state is _State.THINKING and self._interaction:
            files = fields.pop("files", [])
            sent = await self._interaction.edit_original_response(**fields, attachments=files)
        else:
            sent = await self.followups.send(**fields, ephemeral=not self.is_direct, wait=True)
        self._state = _State.ACKNOWLEDGED
        return ids.sent_message(self.event.channel, sent.id)

    async def _defer(self) -> None:
        if self._interaction and self._state is _State.UNACKNOWLEDGED:
            thinking = self._interaction.type is not discord.InteractionType.component
            await self._interaction.response.defer(ephemeral=not self.is_direct, thinking=thinking)
            self._acknowledge(_State.THINKING if thinking else _State.ACKNOWLEDGED)

    async def _dismiss(self) -> None:
        """Leaves its user neither an error nor a placeholder."""
        async with self._calling():
            await self._defer()
            if self._state is _State.THINKING:
                if self._interaction:
                    await self._interaction.delete_original_response()
                elif self.event.kind != "press":
                    await self._follow_up(Part("Done."))
                self._state = _State.ACKNOWLEDGED

    def _acknowledge(self, state: _State) -> None:
        self._state = state
        self.acknowledged.set()

    @asynccontextmanager
    async def _calling(self, seconds: float = CALL_SECONDS) -> AsyncIterator[None]:
        """A failure is no error, since a letter has other ways to go."""
        try:
            async with self._one_call, calling(seconds):
                yield
        except (Rejected, RetryLater) as error:
            _log.info("An interaction in %s could not be answered: %s", self.event.place.id, error)
            if isinstance(error, RetryLater) or error.code in _GONE:
                self.abandon()


class Exchanges:
    """Those whose tokens are still good."""

    def __init__(self) -> None:
        self.by_delivery: TTLCache[str, Exchange] = TTLCache(_KEPT, TOKEN_SECONDS)
        self.by_address: TTLCache[str, Exchange] = TTLCache(_KEPT, TOKEN_SECONDS)
        """The latest of each player, and of each place."""
        self.by_ephemeral_message: TTLCache[str, Exchange] = TTLCache(_KEPT, TOKEN_SECONDS)
        """Such a message can be edited only with its interaction's token."""
