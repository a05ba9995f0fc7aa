"""Who may name, change and hear of a `Known` thing.

A thing made under `secret` or `blind` stays known to that audience. Whatever concerns it later,
refusals too, goes to that audience, even if the command was sent in the open.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from oddie import limits
from oddie._declarations.turn import Turn, note_unseen
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, single, unknown_name
from oddie._messages.audience import REFEREE, TABLE, Audience
from oddie._parts.deck import Card
from oddie._parts.known import Known
from oddie._parts.page import Page

K = TypeVar("K", bound=Known)


class Access:
    """One command's access to `Known` things. No refusal from it reveals a secret one."""

    def __init__(self, turn: Turn[Any]) -> None:
        self._turn = turn

    @property
    def _in_the_open(self) -> bool:
        return self._turn.audience.table

    @property
    def audience(self) -> Audience:
        """Who will know of what this command makes. A referee's secrets go with the seat."""
        if not self._in_the_open and self._turn.viewer.secrets:
            return REFEREE
        return self._turn.audience

    def make(self, kind: type[K], name: str, **fields: Any) -> K:
        """A new thing of the speaker's, known to this command's audience."""
        return kind(name=name, maker=self._turn.player.id, known_to=self.audience, **fields)

    def prepare(self, kind: type[K], name: str, **fields: Any) -> K:
        """As `make`, but what the referee makes behind the screen is their secret."""
        thing = self.make(kind, name, **fields)
        if self._turn.behind_screen:
            thing.known_to = REFEREE
            self._turn.keep_private()
        return thing

    def add(self, things: list[K], thing: K) -> None:
        """Puts a thing on a list. Refuses if its audience has too many there."""
        if sum(each.known_to == thing.known_to for each in things) >= limits.ITEMS:
            raise Refusal(
                f"A game can keep {limits.ITEMS:,} {thing.noun}s at most. Remove some first."
            )
        things.append(thing)

    def reachable(self, things: Iterable[K]) -> list[K]:
        """What the speaker knows of, and under `blind` what they made blind; likeliest first."""
        turn, wanted = self._turn, self.audience
        blind_maker = turn.player.id if turn.audience == REFEREE else None
        viewer = turn.viewer
        found = [
            each for each in things if each.known_to.admits(viewer) or each.maker == blind_maker
        ]
        return sorted(found, key=lambda each: (each.known_to != wanted, each.secret))

    def mentionable(self, things: Iterable[K]) -> list[K]:
        """What this command may bring up unasked. In the open, that is nothing secret."""
        return [each for each in self.reachable(things) if not (self._in_the_open and each.secret)]

    def revealable(self, things: Iterable[K]) -> list[K]:
        """The secrets that the speaker knows of."""
        return [each for each in things if each.secret and self._sees(each)]

    def find(self, things: Iterable[K], typed: str) -> K | None:
        """The thing that a name, or the start of one, means. Refuses if it could be several."""
        reached = [each for each in self.reachable(things) if self._may_name(each)]
        for among, exactly in (
            (reached, True),
            (self.mentionable(reached), False),
            (reached, False),
        ):
            names = set(map(fold, matches(typed, (each.name for each in among), exactly=exactly)))
            found = [each for each in among if fold(each.name) in names]
            if len(names) > 1:
                for each in found:
                    self.mention(each)
                single(typed, _quoted_names(found))
            if found:
                self.mention(found[0])
                return found[0]
        return None

    def require(self, things: Sequence[K], typed: str, noun: str, advice: str = "") -> K:
        """As `find`, but if there is none it refuses, with the choices and then `advice`."""
        if thing := self.find(things, typed):
            return thing
        seen = [each for each in self.mentionable(things) if self._sees(each)]
        raise unknown_name(typed, _quoted_names(seen), noun, advice)

    def _sees(self, thing: Known) -> bool:
        return thing.known_to.admits(self._turn.viewer)

    def _may_name(self, thing: Known) -> bool:
        """The speaker chose the name of whatever they made blind, but not of a card."""
        return self._sees(thing) or not isinstance(thing, Card)

    def namesake(self, things: Iterable[K], name: str) -> K | None:
        """The thing of exactly this name that a command would change, and not make anew.

        It is never another player's secret, so the referee can use that name without telling them.
        """
        speaker = self._turn.player.id
        for each in self.reachable(things):
            anothers = each.secret and each.known_to != REFEREE and each.maker != speaker
            if fold(each.name) == fold(name) and not anothers:
                self.mention(each)
                return each
        return None

    def mention(self, thing: Known) -> Audience:
        """The audience for news of a thing. If that is a secret, this command becomes private."""
        if thing.secret:
            self._turn.keep_private()
        if not self._sees(thing):
            note_unseen(self._turn)
        return thing.known_to

    def change(self, thing: Known) -> Audience:
        """As `mention`, before a change. Refuses to change in secret what everyone can see.

        It also refuses a player who would change what the referee has locked.
        """
        if thing.locked and not self._turn.powers:
            self.mention(thing)
            raise Refusal(f"The referee has locked “{thing.name}”. Ask them to change it.")
        if not (self._in_the_open or thing.secret):
            raise Refusal(
                f"Everyone can see “{thing.name}”, so they would see it change. "
                "Send that without secret or blind."
            )
        return self.mention(thing)

    def remove(self, thing: Known) -> Audience:
        """As `change`, before removing or renaming. What a seated referee made is theirs."""
        turn, audience = self._turn, self.change(thing)
        if not turn.powers and any(e.referee and e.id == thing.maker for e in turn.players):
            raise Refusal(f"The referee made “{thing.name}”, so only they can do that. Ask them.")
        return audience

    def lock(self, thing: Known, locked: bool) -> Audience:
        """Locks or unlocks a thing, as a `change`. Refuses all but a seated referee."""
        if not self._turn.refereed:
            raise Refusal("Locks are for a seated referee. Take the seat with `referee`.")
        if not self._turn.powers:
            raise Refusal(f"Only the referee can lock or unlock “{thing.name}”. Ask them.")
        audience, thing.locked = self.change(thing), locked
        return audience

    def reveal(self, thing: Known, others: Iterable[Known]) -> None:
        """Lets the table know of a thing, unless it knows one of `others` by that name.

        Its pages are revealed with it, but for the seated referee's.
        """
        if not self._in_the_open:
            raise Refusal("Revealing is done in the open. Send that without secret or blind.")
        if not thing.secret:
            raise Refusal(f"“{thing.name}” is not a secret.")
        if any(not each.secret and fold(each.name) == fold(thing.name) for each in others):
            raise Refusal(f"The table already has a “{thing.name}”. Remove that one first.")
        referees = [each.id for each in self._turn.players if each.referee]
        for page in self._pages_about(thing):
            if page.known_to == thing.known_to and page.maker not in referees:
                page.known_to = TABLE
        thing.known_to = TABLE

    def rename(self, thing: Known, name: str) -> None:
        """Gives a thing a new name, and the pages that are about it too."""
        for page in self._pages_about(thing):
            page.name = name
        thing.name = name

    def _pages_about(self, thing: Known) -> list[Page]:
        """A page that is better known than the thing is about another of the same name."""
        pages = self._turn.true_parts(Page) if thing.has_page else ()
        return [
            page
            for page in pages
            if (page.about, fold(page.name)) == (thing.noun, fold(thing.name))
            and (not thing.secret or page.known_to in (thing.known_to, REFEREE))
        ]


def _quoted_names(things: Iterable[Known]) -> list[str]:
    return list(dict.fromkeys(f"“{each.name}”" for each in things))
