"""The log has some things twice, which the story needs once."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from oddie import Block, Die, LogEntry, Roll, Story

_ENTRIES_SEARCHED = 30
"""A result is revised soon after it is told."""

_Location = tuple[list[Block], list[int]]
"""The blocks of one message, and the indexes of some of them."""


def told_once(entries: list[LogEntry]) -> list[LogEntry]:
    story = _revealed_once(entries)
    blocks = [[list(told.blocks) for told in entry.told] for entry in story]
    for index, entry in enumerate(story):
        if entry.kind == "roll":
            continue  # The 4 of `roll 4` was never a die.
        for public in {told.audience.table for told in entry.told}:
            _Revision(story, blocks, index, public).apply(stories=entry.kind == "revision")
    return [
        replace(entry, told=[replace(t, blocks=b) for t, b in zip(entry.told, new, strict=True)])
        for entry, new in zip(story, blocks, strict=True)
    ]


def _revealed_once(entries: list[LogEntry]) -> list[LogEntry]:
    """A paced move is told to the referee and later to the table. The story needs it once."""
    accepted = 0
    for index, entry in enumerate(entries):
        if entry.kind == "accepted":
            accepted = index
        elif entry.kind == "revealed":
            shown = [list(told.blocks) for told in entry.told]
            for before in range(accepted, index):
                told = entries[before].told
                once = [t for t in told if t.audience.table or list(t.blocks) not in shown]
                entries[before] = replace(entries[before], told=once)
            accepted = index + 1
    return [entry for entry in entries if entry.told]


class _Revision:
    """Moves what one entry tells again to where it was first told, in place of that."""

    def __init__(
        self, story: list[LogEntry], blocks: list[list[list[Block]]], index: int, public: bool
    ) -> None:
        self._story, self._blocks, self._index, self._public = story, blocks, index, public

    def apply(self, *, stories: bool) -> None:
        retold: defaultdict[str, list[Story]] = defaultdict(list)
        for message in self._messages(self._index):
            for block in list(message):
                if isinstance(block, Roll) and self._replace_roll(block):
                    message.remove(block)
                elif stories and isinstance(block, Story) and block.about:
                    retold[block.about].append(block)
        for about, new in retold.items():
            if self._replace_stories(about, new):
                for message in self._messages(self._index):
                    message[:] = [block for block in message if block not in new]

    def _replace_roll(self, roll: Roll) -> bool:
        """Dice that are told again are bare numbers, as `Check.revise` gives them."""
        if any(isinstance(span, Die) for span in roll.dice):
            return False
        faces = [span for span in roll.dice if _is_a_face(span)]
        locations = self._latest(lambda block: _faces(block) == faces) if faces else []
        if not locations:
            return False
        message, (*_, at) = locations[-1]
        dice = iter(_dice(message[at]))
        message[at] = replace(roll, dice=[next(dice) if _is_a_face(s) else s for s in roll.dice])
        return True

    def _replace_stories(self, about: str, new: Sequence[Block]) -> bool:
        locations = self._latest(lambda block: isinstance(block, Story) and block.about == about)
        for message, indexes in locations:
            rest = [b for at, b in enumerate(message) if at > indexes[0] and at not in indexes]
            message[indexes[0] :], new = [*new, *rest], ()
        return bool(locations)

    def _latest(self, is_meant: Callable[[Block], bool]) -> list[_Location]:
        """Where such blocks are, in the latest earlier entry that has any."""
        for index in reversed(range(max(0, self._index - _ENTRIES_SEARCHED), self._index)):
            found = [
                (message, indexes)
                for message in self._messages(index)
                if (indexes := [at for at, block in enumerate(message) if is_meant(block)])
            ]
            if found:
                return found
        return []

    def _messages(self, index: int) -> list[list[Block]]:
        """What is secret never takes the place of what the table heard, nor the other way."""
        pairs = zip(self._story[index].told, self._blocks[index], strict=True)
        return [blocks for told, blocks in pairs if told.audience.table == self._public]


def _is_a_face(span: object) -> bool:
    return isinstance(span, str) and span.removeprefix("-").isdecimal()


def _dice(block: Block) -> list[Die]:
    return [span for span in block.dice if isinstance(span, Die)] if isinstance(block, Roll) else []


def _faces(block: Block) -> list[str]:
    return [str(die.face) for die in _dice(block)]
