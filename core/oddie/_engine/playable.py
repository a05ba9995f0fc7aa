"""The one place that decides which games someone can start here, and which of them are listed.

A place's imported file comes before the speaker's own, and that before an installed file.
The speaker's own are listed only in their private chat.
"""

from functools import cached_property

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.game_source import GameSource
from oddie._declarations.step import Step
from oddie._engine.execution import Execution
from oddie._errors import Refusal
from oddie._game_format import GameListing
from oddie._saves.game import Game
from oddie._saves.imported_games import ImportedGames, copy_of
from oddie._system import DEFAULT_SYSTEM


def own_files(execution: Execution) -> list[ImportedGames]:
    """Those of each of the speaker's accounts, and first of the one that is speaking."""
    accounts = [execution.context.request.player.id, *execution.work.roster.accounts]
    return [ImportedGames.of(execution.work.archive, each) for each in dict.fromkeys(accounts)]


class Playable:
    def __init__(self, execution: Execution, *, with_own: bool = False) -> None:
        """`with_own` adds the speaker's own files, which a private chat always has."""
        request, archive = execution.context.request, execution.work.archive
        self._rules = execution.context.registry.rules
        self.holders = (
            [] if request.place.private else [ImportedGames.at(archive, request.place.id)]
        )
        if request.place.private or with_own:
            self.holders += own_files(execution)

    def is_code(self, name: str) -> bool:
        """Whether it is an installed system that no file can take the place of."""
        return name in self._rules.listings and not self._rules.is_file(name)

    def holder_of(self, name: str) -> ImportedGames | None:
        found = (holder for holder in self.holders if name in holder.by_name)
        return None if self.is_code(name) else next(found, None)

    @cached_property
    def imported(self) -> dict[str, GameListing]:
        return {
            name: GameListing(name, game.title, game.summary)
            for holder in self.holders
            for name, game in holder.by_name.items()
            if self.holder_of(name) is holder
        }

    @cached_property
    def listings(self) -> dict[str, GameListing]:
        """In the order in which they are offered."""
        installed = self._rules.listings
        code = {name: each for name, each in installed.items() if self.is_code(name)}
        rest = {name: each for name, each in installed.items() if name not in self.imported}
        every = sorted(
            (code | self.imported | rest).values(),
            key=lambda each: (bool(each.group), each.name == DEFAULT_SYSTEM),
        )
        return {each.name: each for each in every}

    def described(self, name: str) -> GameListing:
        """This loads a lazy system that gave no title."""
        listing = self.listings[name]
        if listing.title:
            return listing
        system = self._rules.loaded(name).system
        return replace(listing, title=system.title, summary=system.summary)

    def in_group(self, group: str) -> list[str]:
        """With "", those that are in none."""
        return [name for name, each in self.listings.items() if each.group == group]

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(each.group for each in self.listings.values() if each.group))

    def first_steps(self) -> list[str]:
        """However many games there are, the default one and each group keep their places."""
        groups = [Step(f"systems {group}", note="more games") for group in self.groups]
        steps = [f"new {name}" for name in self.in_group("")]
        room = max(2, limits.NEXT_STEPS - len(groups))
        return [*(steps if len(steps) <= room else [*steps[: room - 1], steps[-1]]), *groups]

    def source(self, name: str) -> GameSource | None:
        """What a new game of this name keeps a copy of."""
        holder = self.holder_of(name)
        return holder.source(name) if holder else self._rules.source_to_keep(name)

    def has_other_rules_for(self, game: Game) -> bool:
        """Whether there is a file of its name, and no built-in, that it does not play by."""
        name = game.system
        if holder := self.holder_of(name):
            return holder.by_name[name].rules != game.play.rules
        try:
            source = self._rules.source_to_keep(name) if self._rules.is_file(name) else None
        except Refusal:  # A file with mistakes is nothing to offer.
            return False
        return source is not None and copy_of(source) != game.play.rules
