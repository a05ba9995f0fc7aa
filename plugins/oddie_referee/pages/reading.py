"""Listing pages, and showing one. All of this is given only the reader's view."""

from collections.abc import Iterator, Sequence
from typing import Any

from oddie import (
    Aside,
    Block,
    Fields,
    Heading,
    Refusal,
    Span,
    Story,
    Styled,
    Turn,
    View,
    advice,
    clipped,
    fold,
    matches,
    whole_number,
)
from oddie.parts import Access, Foe, Known, Npc, Page, Value, on_sheet
from oddie_referee.pages.lines import in_a_line
from oddie_referee.pages.rooms import Numbering

PAGES_AT_ONCE = 4
"""More could have more pictures than a reply holds."""
HOW_TO_LIST = "To list them all: `pages`"
_PAGES_OFFERED = 6


def subjects(view: View[Any]) -> list[Known]:
    """The characters met, threads and so on, each of which has a page."""
    return [each for each in view.parts(Known) if each.has_page]


def titles(view: View[Any]) -> list[str]:
    return [each.name for each in (*view.parts(Page), *subjects(view))]


def whole(view: View[Any], page: Page, room: int | None = None) -> list[Block]:
    """Its title is no `Heading`, which would begin a chapter of the journal."""
    return [Story(_titled(page.name, _notes(page, room))), *_content(view, page)]


def _content(view: View[Any], page: Page) -> list[Block]:
    picture = page.picture_file(view)
    return [*page.paragraphs(view), *([picture] if picture else [])]


def _titled(title: str, notes: Sequence[str]) -> list[Span]:
    return [Styled(title), *([Styled(f" ({', '.join(notes)})", "soft")] if notes else [])]


def _notes(thing: Known, room: int | None = None) -> list[str]:
    where = f"room {room}"
    notes = {where: room is not None and fold(thing.name) != where, "hidden": thing.secret}
    return [note for note, applies in notes.items() if applies]


def list_pages(turn: Turn[Any], search: str | None) -> None:
    pages, sought = turn.parts(Page), fold(search or "").split()
    if sought:
        texts = ((page, fold(f"{page.name} {page.read(turn)}")) for page in pages)
        pages = [page for page, text in texts if all(word in text for word in sought)]
    turn.data["pages"] = [page.name for page in pages]
    if pages:
        turn.tell(Heading("Pages"))
        _list(turn, pages)
    elif sought:
        turn.tell(Aside(f"No page mentions “{clipped(search or '')}”."))
    else:
        turn.tell(advice("There are no pages yet. To write one: `page TITLE: TEXT`"))


def _list(turn: Turn[Any], pages: Sequence[Page]) -> None:
    numbering = Numbering(turn)
    for page in pages:
        notes = [*_notes(page, numbering.number_of(page)), *(["picture"] if page.picture else [])]
        turn.tell(Aside([f"• {page.name}", *_titled("", notes)[1:]]))
    turn.offer(*(f"page {in_a_line(page.name)}" for page in pages[:_PAGES_OFFERED]))


def show(turn: Turn[Any], typed: str, *, quoted: bool) -> None:
    """Shows all that goes by one name: a thing, and each writer's page about it."""
    access, numbering = Access(turn), Numbering(turn)
    pages, things = turn.parts(Page), subjects(turn)
    if not any(fold(each.name) == fold(typed) for each in (*pages, *things)):
        number = None if quoted else whole_number(typed)
        if number and number > 0 and numbering.pages_of(pages, number):
            show_room(turn, typed)
            return
        if rooms := numbering.named(typed):
            written = [room for room in rooms if numbering.pages_of(pages, room.id)]
            if written or not matches(typed, titles(turn)):
                show_room(turn, str((written or rooms)[0].id))
                return
    name = fold(access.require([*pages, *things], typed, "page", HOW_TO_LIST).name)
    pages = [each for each in pages if fold(each.name) == name]
    subject = next((each for each in things if fold(each.name) == name), None)
    if subject is None:
        _show_pages(turn, pages, numbering)
        return
    turn.tell(*_what_is_known(turn, subject))
    for page in pages[:PAGES_AT_ONCE]:
        if len(pages) > 1 or page.known_to != subject.known_to:
            by = f"By {turn.player_name(page.maker)}" if page.maker else page.name
            turn.tell(Story([Styled(f"{by}{' (hidden)' if page.secret else ''}:", "soft")]))
        turn.tell(*_content(turn, page))
    if not pages:
        title = in_a_line(_short_name(subject))
        turn.tell(advice(f"Nothing is written yet. To write: `page {title}: TEXT`"))
    _finish(turn, subject.name, pages)


def _short_name(subject: Known) -> str:
    return subject.short_name if isinstance(subject, Npc) else subject.name


def _what_is_known(view: View[Any], subject: Known) -> Iterator[Block]:
    standing: list[str] = [subject.health] if isinstance(subject, Foe) else []
    standing += ["closed"] if getattr(subject, "closed", False) else []
    yield Story(_titled(subject.name, [subject.noun, *standing, *_notes(subject)]))
    values = view.parts(Value)
    names = {subject.name, _short_name(subject)}
    if lines := [line for name in sorted(names) for line in on_sheet(values, name)]:
        yield Fields({line.label: line.reading for line in lines})


def show_room(turn: Turn[Any], typed: str) -> None:
    numbering = Numbering(turn)
    number = numbering.number(typed)
    pages = numbering.pages_of(turn.parts(Page), number)
    if not pages:
        raise Refusal(f"Room {number} has no page. To write on it: `note room={number} TEXT`")
    _show_pages(turn, pages, numbering)


def _show_pages(turn: Turn[Any], pages: Sequence[Page], numbering: Numbering) -> None:
    for page in pages[:PAGES_AT_ONCE]:
        turn.tell(*whole(turn, page, numbering.number_of(page)))
    _list(turn, pages[PAGES_AT_ONCE:])
    _finish(turn, pages[0].name, pages)


def _finish(turn: Turn[Any], title: str, pages: Sequence[Page]) -> None:
    shown = pages[:PAGES_AT_ONCE]
    turn.data |= {"page": title, "text": "\n\n".join(page.read(turn) for page in shown)}
    turn.offer(*(f"page reveal {in_a_line(page.name)}" for page in shown if page.secret))
