"""A titled text, perhaps with a picture. Both are kept apart from the state."""

from typing import Any, ClassVar, Self

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.kept import Kept
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._errors import Refusal
from oddie._messages.blocks import File, Story
from oddie._messages.markdown import paragraphs
from oddie._messages.wording import clipped, printable
from oddie._parts.known import Known
from oddie._tables.slugs import slug


class Page(Known, kw_only=True):
    """A titled text, perhaps with a picture. `pages` and the journal have each one in a state."""

    text: Kept | None = None
    """Its words. Set them with `write`."""
    picture: Kept | None = None
    """Its picture. Set it with `attach`."""
    room: int | None = None
    """The id of the `Room` that it is keyed to. Only the referee sees it."""
    visit: int | None = None
    """Or that room's `visit`, which is all that players know it by."""
    about: str = ""
    """The `noun` of the thing of the same name that it is about, if it is about one."""

    noun: ClassVar[str] = "page"

    def write(self, turn: Turn[Any], text: str) -> None:
        """Replaces its words. A blank line parts paragraphs, and `phrases` reads their Markdown."""
        text = printable(text).strip()
        if len(text) > limits.PAGE_CHARACTERS:
            raise Refusal(
                f"“{clipped(self.name)}” would be over the {limits.PAGE_CHARACTERS:,} characters "
                "that a page can hold. Split it in two."
            )
        self.text = turn.keep(text.encode()) if text else None

    def attach(self, turn: Turn[Any], picture: File) -> None:
        """Replaces its picture. Refuses a file that is not a PNG, JPEG, WebP or GIF."""
        from oddie._parts.picture_types import picture_suffix

        if picture_suffix(picture.data) is None:
            raise Refusal("That file is not a PNG, JPEG, WebP or GIF picture. Use one of those.")
        self.picture = turn.keep(picture.data)

    def read(self, view: View[Any]) -> str:
        """Its words, as they were written."""
        return view.kept(self.text).decode() if self.text else ""

    def paragraphs(self, view: View[Any]) -> list[Story]:
        """Its words, ready to tell."""
        return [Story(text, markdown=True) for text in paragraphs(self.read(view))]

    def picture_file(self, view: View[Any]) -> File | None:
        """Its picture, ready to tell, and named after the page."""
        from oddie._parts.picture_types import picture_suffix

        if self.picture is None:
            return None
        data = view.kept(self.picture)
        stem = slug(self.name)[: limits.NAME_CHARACTERS] or self.noun
        return File(f"{stem}.{picture_suffix(data)}", data, picture=True)

    def without_secrets(self) -> Self:
        """The page without `room`, since a room's id can tell of others that are prepared."""
        return self if self.room is None else replace(self, room=None)


def check_text(data: bytes) -> None:
    """Raises `ValueError` for a loaded text that `Page.write` could not have kept."""
    text = data.decode(errors="replace")
    if len(text) > limits.PAGE_CHARACTERS or printable(text).encode() != data:
        raise ValueError("a page's text is too long, or is not text")


def check_picture(data: bytes) -> None:
    from oddie._parts.picture_types import picture_suffix

    if picture_suffix(data) is None:
        raise ValueError("a page's picture is not a PNG, JPEG, WebP or GIF")
