"""Blocks as lines of text, so that a front end need only know how to show a style."""

from collections.abc import Iterable, Iterator, Sequence

from oddie._messages.blocks import (
    Aside,
    Block,
    Die,
    Fields,
    File,
    Grid,
    Heading,
    Roll,
    Span,
    Story,
    Styled,
)
from oddie._messages.maps import Map
from oddie._messages.markdown import Phrase, phrases

Line = list[str | Styled]
"""One line of a block, as plain and styled text."""

_FATE_FACES = {-1: "−", 0: "0", 1: "+"}
_DICE_SHOWN = 200


def lines(block: Block, *, width: int = 80, dice_shown: int = _DICE_SHOWN) -> list[Line]:
    """A block as lines of plain and styled text.

    Only a map is fitted to `width`. A roll shows its first `dice_shown` dice, and counts the rest.
    """
    match block:
        case Heading():
            return [[Styled(block.text)]]
        case Story(markdown=True):
            return [list(_with_emphasis(lines(Story(block.text))[0]))]
        case Story() | Aside():
            return [[block.text] if isinstance(block.text, str) else list(_as_text(block.text))]
        case Roll():
            return [_roll_line(block, dice_shown)]
        case Fields():
            return [[Styled(f"{name}: "), value] for name, value in block.values.items()]
        case Grid():
            header: list[Line] = [[Styled(" · ".join(block.header))]] if block.header else []
            return header + [[" · ".join(filter(None, row))] for row in block.rows]
        case Map():
            from oddie._messages.map_text import draw_map

            return [[line] for line in draw_map(block, width)]
        case File():
            return [[f"[{block.name}]"]]


def plain(blocks: Iterable[Block]) -> str:
    """Blocks as text, with a player's Markdown as typed. A dropped die is put between tildes."""
    as_typed = (Story(block.text) if isinstance(block, Story) else block for block in blocks)
    return "\n".join("".join(map(_unstyled, line)) for block in as_typed for line in lines(block))


def _with_emphasis(line: Line) -> Iterator[str | Styled]:
    for span in line:
        yield from map(_shown, phrases(span)) if isinstance(span, str) else [span]


def _shown(phrase: Phrase) -> str | Styled:
    if phrase.strong or phrase.link:
        return Styled(phrase.text)
    return Styled(phrase.text, "soft") if phrase.emphasis else phrase.text


def _unstyled(span: str | Styled) -> str:
    if isinstance(span, str):
        return span
    return f"~{span.text}~" if span.style == "struck" else span.text


def _as_text(spans: Sequence[Span]) -> Iterator[str | Styled]:
    for index, span in enumerate(spans):
        if isinstance(span, Die):
            if index and isinstance(spans[index - 1], Die):
                yield " "
            face = (_FATE_FACES[span.face] if span.fate else str(span.face)) + span.mark
            yield Styled(face, "struck") if span.dropped else face
        else:
            yield span


def _roll_line(roll: Roll, dice_shown: int) -> Line:
    line: Line = [f"{roll.label}: "] if roll.label else []
    line.extend(_as_text(shortened(roll.dice, dice_shown)))
    if roll.result:
        line += [" → ", Styled(roll.result, roll.style)]
    if any(isinstance(span, Die) and span.typed for span in roll.dice):
        line.append(Styled(" (real dice)", "soft"))
    return line


def shortened(spans: Sequence[Span], dice_shown: int) -> Sequence[Span]:
    die_indexes = [index for index, span in enumerate(spans) if isinstance(span, Die)]
    if len(die_indexes) <= dice_shown:
        return spans
    before, after = spans[: die_indexes[dice_shown]], spans[die_indexes[-1] + 1 :]
    return [*before, f"… {len(die_indexes) - dice_shown:,} more", *after]
