"""`page` and `pages`. Reading is `pages`' work, so that a look at a page is never logged."""

from typing import Any

from oddie import File, Refusal, Turn, arg, command, fold, limits, words
from oddie_referee.pages import reading
from oddie_referee.pages.lines import NONE, VERBS, PageLine, may_be_a_question, read_line
from oddie_referee.table import GROUP, word_for


@command(
    "Write, read, change or hand out a page, or import an adventure as pages.",
    arg.Choice("action", VERBS, optional=True),
    arg.Text(
        "title",
        reading.titles,
        default="",
        verbatim=True,
        longest=limits.LINE_CHARACTERS,
        keep_quotes=True,
        secret=True,
    ),
    examples=[
        "page Letter: Meet me at the quarry.",
        "page Letter",
        "page add Letter: Come alone.",
        "page reveal Letter",
        "page Crypt room=4: The lid is ajar.",
        "page rename Letter: The steward's letter",
        "page import story.md",
    ],
    group=GROUP,
    takes_file=True,
    gives_way=may_be_a_question,
    prominence=1,
)
def page(turn: Turn[Any], action: str | None, title: str) -> None:
    from oddie_referee.pages import writing

    if turn.viewer.secrets:
        turn.keep_private()  # Even a refusal would tell of a hidden page.
    if action == "import":
        _import(turn, words(title)[0].text if len(words(title)) == 1 else title)
        return
    line = read_line(title)
    if action is None and _only_reads(line) and not _attachments(turn):
        turn.delegate(f"{word_for(turn, pages)} {title}")
    elif action == "rename":
        writing.rename(turn, title, line)
    elif action in ("remove", "reveal"):
        if line.options:
            raise Refusal(f"Give only the title after `page {action}`.")
        whole_title = title if line.text is not None and not line.quoted else line.title
        (writing.remove if action == "remove" else writing.reveal)(turn, whole_title)
    elif not title and action is None:
        _take_bare_file(turn)
    else:
        writing.write(turn, action, line, _picture(turn, line))


def _only_reads(line: PageLine) -> bool:
    is_a_room = not line.title and line.options.keys() == {"room"}
    return line.text is None and (is_a_room or not line.options)


def _attachments(turn: Turn[Any]) -> list[File]:
    return list(turn.files(None, limits.KEPT_FILE_BYTES))


def _picture(turn: Turn[Any], line: PageLine) -> File | None:
    path = line.options.get("picture")
    if path is not None and fold(path) == NONE:
        return None
    files = turn.files(path, limits.KEPT_FILE_BYTES)
    if path is not None and len(files) != 1:
        raise Refusal(
            "Name one picture, as in: `page Map picture=map.png`"
            if turn.takes_paths
            else "Send the picture here, with `page TITLE` as its caption."
        )
    return files[0] if files else None


def _take_bare_file(turn: Turn[Any]) -> None:
    from oddie_referee.pages.importing import is_markdown

    if not is_markdown(_attachments(turn)[0]):
        raise Refusal("Say which page that is for, with `page TITLE` as its caption.")
    _import(turn, "")


def _import(turn: Turn[Any], path: str) -> None:
    from oddie_referee.pages.importing import import_pages  # Its patterns are slow to compile.

    import_pages(turn, path)


@command(
    "List the pages, search them, or read one.",
    arg.Text("title", reading.titles, default="", verbatim=True, keep_quotes=True),
    arg.Name("room", option=True),
    arg.Name("search", option=True),
    aliases=["handouts"],
    examples=["pages", "pages search=quarry"],
    reads=True,
    group=GROUP,
    gives_way=True,
)
def pages(turn: Turn[Any], title: str, room: str | None, search: str | None) -> None:
    if turn.viewer.secrets:
        turn.keep_private()
    if sum(map(bool, (title, room, search))) > 1:
        raise Refusal("Give a title, room= or search=, and only one of them.")
    if room:
        reading.show_room(turn, room)
    elif title:
        line = read_line(title)
        reading.show(turn, line.title if line.text is None else title, quoted=line.quoted)
    else:
        reading.list_pages(turn, search)


COMMANDS = [page, pages]
