"""Cuts what was told to a budget of bytes, measured as the JSON in which it is stored."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from oddie._messages.blocks import Aside, Block, File, Grid, Roll, Story
from oddie._messages.maps import Map
from oddie._messages.plain import plain, shortened
from oddie._messages.told import Told

_LONGEST_ENDING = 200
_DICE_IN_ALL_ROLLS = 1_000
_MOST_DICE_IN_A_ROLL = 200
_FEWEST_DICE_IN_A_ROLL = 5


def size_of(value: object) -> int:
    return len(json.encode(value))


def fitted(told: Sequence[Told], budget: int, notice: str) -> list[Told]:
    """Whoever loses some words is told `notice` in their place. Maps and files are left alone.

    The table has a budget to itself, so that what it hears never depends on a secret's length.
    """
    if size_of(list(map(_words, told))) <= budget:
        return list(told)
    kept: dict[int, Told] = {}
    for public in (True, False):
        share = {i: each for i, each in enumerate(told) if each.audience.table == public}
        if size_of([_words(each) for each in share.values()]) > budget:
            share = _cut(_with_fewer_dice(share), budget, notice)
        kept |= share
    return [kept[index] for index in sorted(kept)]


def _words(told: Told) -> Told:
    return Told(told.audience, [b for b in told.blocks if not isinstance(b, (Map, File))])


def _with_fewer_dice(share: dict[int, Told]) -> dict[int, Told]:
    rolls = sum(isinstance(block, Roll) for told in share.values() for block in told.blocks)
    most = min(
        _MOST_DICE_IN_A_ROLL, max(_FEWEST_DICE_IN_A_ROLL, _DICE_IN_ALL_ROLLS // (rolls or 1))
    )

    def brief(block: Block) -> Block:
        if isinstance(block, Roll) and len(block.dice) > most:
            return replace(block, dice=shortened(block.dice, most))
        return block

    return {i: Told(told.audience, list(map(brief, told.blocks))) for i, told in share.items()}


def _cut(share: dict[int, Told], room: int, notice: str) -> dict[int, Told]:
    """A short last block is kept too, since that is where a command puts its total."""
    kept, notified, last = {}, set(), max(share)
    for index, told in share.items():
        blocks: list[Block] = []
        room -= size_of(Told(told.audience, ()))
        for block in told.blocks:
            if isinstance(block, Map | File):
                blocks.append(block)
            elif room > 0 and (size := size_of(block)) < room:
                blocks.append(block)
                room -= size + 1
            elif told.audience not in notified:
                notified.add(told.audience)
                if room > _LONGEST_ENDING:
                    blocks.append(_start_of(block, room))
                blocks.append(Aside(notice))
                room = 0
        if index == last and told.blocks and _is_lost_ending(told.blocks[-1], blocks):
            blocks.append(told.blocks[-1])
        if blocks:
            kept[index] = Told(told.audience, blocks)
    return kept


def _is_lost_ending(ending: Block, kept: list[Block]) -> bool:
    return not any(block is ending for block in kept) and size_of(ending) <= _LONGEST_ENDING


def _start_of(block: Block, room: int) -> Block:
    if isinstance(block, Grid):
        left, count = room - size_of(block.header), 0
        for row in block.rows:
            left -= size_of(row) + 1
            if left < 0:
                break
            count += 1
        if count:
            return replace(block, rows=block.rows[:count])
    text = plain([block])[:room]
    while text and (size := size_of(text)) > room:
        text = text[: len(text) * room // size]
    return Story(f"{text}…") if isinstance(block, Story) else Aside(f"{text}…")
