"""The journal in Lonelog 1.6, Roberto Bisceglie's notation, in its digital Markdown form."""

import json
import re
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from oddie import Aside, Block, Fields, Heading, Journal, Passage, Roll, Scene, Story, lines, plain
from oddie_adapters.exporters import prose
from oddie_adapters.exporters.markdown import Writer
from oddie_adapters.exporters.markdown_text import escaped, fenced

_OPENING = "The opening"
_CONTINUED = ", continued"
_FACES = re.compile(r"(?<=\S) \[([^\[\]\d]*+\d[^\[\]]*+|[-−+0, ~]+)\]")
_SPEECH = re.compile(r"([^:]+): “(.*)”")
_TAG_MARKS = str.maketrans("[]|", "()/")
_NAME_MARKS = str.maketrans("()>+", "[]›&")


def lonelog(journal: Journal) -> str:
    return "\n\n".join(_parts(journal)) + "\n"


def _parts(journal: Journal) -> Iterator[str]:
    yield "\n".join(["---", *_front_matter(journal), "---"])
    yield f"# {escaped(prose.one_line(journal.title))}"
    numbers = count(1)
    title = ""
    for session in prose.sessions(journal):
        yield f"## {escaped(prose.one_line(session.heading))}"
        if day := prose.first_day(session):
            yield f"*Date: {day}*"
        for scene in session.scenes:
            untitled = title + _CONTINUED if title else _OPENING
            title = escaped(prose.one_line(scene.title)) or title or _OPENING
            yield f"### S{next(numbers)} *{title if scene.title else untitled}*"
            if scene.passages:
                yield fenced(_notation(journal, scene))
    if sheets := [_tag(journal, *named) for named in prose.cards(journal).items()]:
        yield "## The cast"
        yield fenced(sheets)
    yield from Writer(journal).pages()


def _front_matter(journal: Journal) -> Iterator[str]:
    credit = journal.credit
    texts = {
        "title": journal.title,
        "ruleset": journal.system,
        "player": ", ".join(journal.players) if prose.has_several_players(journal) else "",
        "pcs": " ".join(f"[PC:{_in_tag(name)}]" for name in _player_characters(journal)),
        "tools": "Oddie",
        "notes": f"{prose.SECRET_EDITION}. {credit}" if journal.secrets else credit,
    }
    for key, text in texts.items():
        if text:
            # A JSON string is a YAML string, whatever is in it.
            yield f"{key}: {json.dumps(prose.one_line(text), ensure_ascii=False)}"
    if days := prose.days(journal):
        yield from (f"start_date: {days[0]}", f"last_update: {days[1]}")


def _player_characters(journal: Journal) -> list[str]:
    return [name for name, player in journal.cast.items() if player]


def _notation(journal: Journal, scene: Scene) -> Iterator[str]:
    for index, passage in enumerate(scene.passages):
        if not index and _opens_with_title_roll(passage, scene):
            dice, *rest = passage.blocks
            passage = replace(passage, blocks=[dice, Heading(scene.title), *rest])
        if index and passage.command:
            yield ""
        if passage.secret:
            yield f"(note: {prose.SECRET_HEADING.lower()})"
        indent = "    " if passage.secret else ""
        yield from (indent + line for line in _passage(journal, passage))


def _opens_with_title_roll(passage: Passage, scene: Scene) -> bool:
    """Whether a scene opens with the dice that gave it its title, as a rolled room does."""
    if not scene.title or passage.kind in ("scene", "table"):
        return False
    return isinstance(passage.blocks[0], Roll) and not passage.blocks[0].result


def _passage(journal: Journal, passage: Passage) -> Iterator[str]:
    blocks = list(passage.blocks)
    if passage.kind == "question":
        yield from _oracle(blocks)
    elif passage.kind == "note":
        yield from (f"(note: {_flat(block)})" for block in blocks)
    elif passage.kind == "speech":  # A speech of several paragraphs is still one line.
        yield from _fiction(journal, Story(" ".join(map(_flat, blocks))))
    else:
        actor = passage.character or prose.roller_name(journal, passage)
        if actor and passage.command and passage.kind != "accepted":
            alone = _player_characters(journal) == [actor]
            name = "" if alone else f"({prose.one_line(actor).translate(_NAME_MARKS)})"
            yield f"@{name} {passage.command.capitalize()}"
        yield from _outcomes(journal, blocks)


def _oracle(blocks: list[Block]) -> Iterator[str]:
    """The question is the paragraph in the `soft` style, and the answer is the one after it."""
    question = _flat(blocks.pop(0)) if _is_question(blocks[0]) else "(unspoken)"
    yield f"? {question}"
    rolls = [block for block in blocks if isinstance(block, Roll)]
    answer, *rest = [_flat(block) for block in blocks if not isinstance(block, Roll)] or [""]
    yield _roll("d", replace(rolls[0], label="", result=answer)) if rolls else f"-> {answer}"
    yield from (f"=> {text}" for text in rest)


def _is_question(block: Block) -> bool:
    spans = lines(block)[0] if isinstance(block, Story) else []
    return bool(spans) and not isinstance(spans[0], str) and spans[0].style == "soft"


def _outcomes(journal: Journal, blocks: list[Block]) -> Iterator[str]:
    while blocks:
        block = blocks.pop(0)
        if isinstance(block, Aside):
            notes: list[Block] = [block]
            while blocks and isinstance(blocks[0], Aside):
                notes.append(blocks.pop(0))
            yield f"(note: {' '.join(map(_flat, notes))})"
        elif isinstance(block, Roll) and block.result:
            yield _roll("d", block)
        elif isinstance(block, Roll):
            yield _roll("tbl", replace(block, result=_pop_table_result(blocks)))
        else:
            yield from _fiction(journal, block)


def _pop_table_result(blocks: list[Block]) -> str:
    """A roll with no result was on a table. Removes and returns the fiction that it gave."""
    for index, block in enumerate(blocks):
        if isinstance(block, Fields | Story | Heading):
            del blocks[index]
            return " / ".join(block.values.values()) if isinstance(block, Fields) else _flat(block)
    return ""


def _fiction(journal: Journal, block: Block) -> Iterator[str]:
    speech = _SPEECH.fullmatch(_flat(block)) if isinstance(block, Story) else None
    if speech and speech[1] in (*journal.cast, *journal.players):
        yield f'{_tag_kind(journal, speech[1])} ({speech[1].translate(_NAME_MARKS)}): "{speech[2]}"'
    else:
        texts = map(prose.one_line, prose.block_text(block).splitlines())
        yield from (f"=> {text}" for text in texts if text)


def _roll(prefix: str, roll: Roll) -> str:
    """`d: 2d6=3,4 + 1 -> 8`. Lonelog keeps square brackets for tags, so the faces lose theirs."""
    dice = plain([Roll("", roll.dice)])
    dice = _FACES.sub(lambda found: f"={found[1].replace(', ', ',')}", dice)
    outcome = f" -> {roll.result}" if roll.result else ""
    gap = ": " if roll.label[-1:].isdigit() and dice[:1].isdigit() else " "
    return prose.one_line(f"{prefix}: {roll.label}{gap}{dice}{outcome}")


def _tag(journal: Journal, name: str, card: prose.Card) -> str:
    details = (line for block in card.blocks for line in prose.block_text(block).splitlines())
    parts = map(_in_tag, (name or journal.title, *card.facts, *details))
    return f"[{_tag_kind(journal, name)}:{'|'.join(parts)}]"


def _tag_kind(journal: Journal, name: str) -> str:
    return "PC" if journal.cast.get(name) or name in journal.players else "N"


def _flat(block: Block) -> str:
    return prose.one_line(prose.block_text(block))


def _in_tag(text: str) -> str:
    return prose.one_line(text).translate(_TAG_MARKS)
