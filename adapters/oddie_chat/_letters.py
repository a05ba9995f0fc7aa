"""What a letter holds, in the forms that any chat takes: lines, pictures and documents."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import oddie
from oddie import (
    Block,
    Engine,
    File,
    Grid,
    Heading,
    Letter,
    Map,
    Moment,
    Place,
    Story,
    Styled,
    clipped,
)
from oddie_chat._drawing import Picture, draw, maps_in
from oddie_chat._splitting import Line, text_of

SECRET_MARK = "🔒"
"""What `letter_lines` puts at the start of a private letter."""

_DICE_SHOWN = 50
_NOTE_CHARACTERS = 40
_BUTTON_CHARACTERS = 40
"""A phone cuts a longer label short."""
_SHORTEST_CUT_NOTE = 8


def letter_text(letter: Letter) -> str:
    """The words of a letter as plain text, without its maps and files."""
    return oddie.plain(_text_blocks(letter))


def _text_blocks(letter: Letter) -> list[Block]:
    return [block for block in letter.message.blocks if not isinstance(block, Map | File)]


def letter_lines(letter: Letter, prefix: str | Callable[[str], str] = "") -> Iterator[Line]:
    """The words of a letter as styled lines, ready for `split_lines`.

    A secret is headed by its game, and the answer to a button by who pressed what. `prefix` is
    what starts a command on this network, and is put before each that the letter advises. Where
    that depends on the command, give a function of its line.
    """

    def as_typed(text: str) -> str:
        if text not in letter.commands:
            return text
        return (prefix if isinstance(prefix, str) else prefix(text)) + text

    if letter.message.to:
        yield [f"{SECRET_MARK} ", Styled(letter.game, "soft")]
    if letter.pressed:
        yield [Styled(f"▸ {letter.pressed}", "soft")]
    before = None
    for block in _text_blocks(letter):
        paragraphs = isinstance(before, Story) and isinstance(block, Story)
        if paragraphs or (before and isinstance(block, Heading)):
            yield []
        if isinstance(block, Grid) and not block.header and {*map(len, block.rows)} == {2}:
            # Such rows wrap on a phone, where only the bold shows where each begins.
            for term, meaning in block.rows:
                yield [Styled(as_typed(term)), f" · {meaning}"]
        else:
            for line in oddie.lines(block, dice_shown=_DICE_SHOWN):
                yield [Styled(as_typed(text_of(s)), "code") if _is_code(s) else s for s in line]
        before = block


def _is_code(span: str | Styled) -> bool:
    return isinstance(span, Styled) and span.style == "code"


def ping_text(names: Iterable[str]) -> str:
    """The sentence for a letter's `pings`. Give each name as the network's mention of it."""
    return f"Your move, {oddie.listed(names)}."


def letter_steps(
    letter: Letter, engine: Engine | None = None, place: Place | None = None
) -> tuple[Sequence[str], Moment | None]:
    """The next steps to offer with a letter, and the moment to send back as `Request.offered`.

    A press goes to the game of its moment, so `engine` and `place` are not needed.
    """
    return letter.message.next, letter.moment


def step_label(letter: Letter, line: str) -> str:
    """One of a letter's next steps with its note, as a list shows it."""
    return _with_note(line, letter.message.notes.get(line, ""))


def button_label(letter: Letter, line: str) -> str:
    """As `step_label`, with the note cut to fit a button of 40 characters. The line stays whole."""
    note, space = letter.message.notes.get(line, ""), _BUTTON_CHARACTERS - len(f"{line} · ")
    if len(note) > space:
        odds, percent, _ = note.partition("%")
        if percent and len(odds) < space:
            note = odds + percent
        else:
            note = clipped(note, space) if space >= _SHORTEST_CUT_NOTE else ""
    return _with_note(line, note)


def _with_note(line: str, note: str) -> str:
    return f"{line} · {clipped(note, _NOTE_CHARACTERS)}" if note else line


def letter_pictures(letter: Letter) -> Iterator[File]:
    """The maps in a letter, drawn as PNG files, and then its other pictures. This blocks."""
    drawn: list[File] = [block for block in letter.message.blocks if isinstance(block, Picture)]
    return iter([*(drawn or draw(maps_in(letter))), *_files(letter, pictures=True)])


def letter_documents(letter: Letter) -> Iterator[File]:
    """The files in a letter, such as an export, with any folders taken off their names."""
    return _files(letter, pictures=False)


def _files(letter: Letter, *, pictures: bool) -> Iterator[File]:
    for block in letter.message.blocks:
        if isinstance(block, File) and block.picture == pictures and not isinstance(block, Picture):
            yield File(re.split(r"[/\\]", block.name)[-1] or "file", block.data, pictures)
