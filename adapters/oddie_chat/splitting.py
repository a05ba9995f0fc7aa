"""Cuts styled lines into messages, before any markup is made, so that none can be broken."""

from collections.abc import Callable, Iterable, Iterator

from oddie import Styled

Piece = str | Styled
Line = list[Piece]
Size = Callable[[Piece], int]


def split(
    lines: Iterable[Line], room: int, size: Size, most_styled: int = 2**31
) -> Iterator[list[Line]]:
    """Pages of at most `room`, as `size` measures each piece and each "\\n" between lines.

    A page ends between lines if it can, then between words, and only then inside a word.
    """
    page: list[Line] = []
    used = styled = 0
    for line in lines:
        for row in _rows(line, room, size, most_styled):
            needs, styles = sum(map(size, row)), sum(isinstance(p, Styled) for p in row)
            if page and (used + needs > room or styled + styles > most_styled):
                yield page
                page, used, styled = [], 0, 0
            page.append(row)
            used, styled = used + needs + size("\n"), styled + styles
    if page:
        yield page


def text_of(piece: Piece) -> str:
    return piece if isinstance(piece, str) else piece.text


def _rows(line: Line, room: int, size: Size, most_styled: int) -> Iterator[Line]:
    """A line, in as many rows as it takes for each to fit on a page."""
    row: Line = []
    used = styled = 0
    for whole in line:
        for piece in _cut(whole, room, size):
            needs, styles = size(piece), isinstance(piece, Styled)
            if row and (used + needs > room or styled + styles > most_styled):
                yield row
                row, used, styled = [], 0, 0
            row.append(piece)
            used, styled = used + needs, styled + styles
    yield row


def _cut(piece: Piece, room: int, size: Size) -> Iterator[Piece]:
    def like(text: str) -> Piece:
        return text if isinstance(piece, str) else Styled(text, piece.style)

    rest = text_of(piece)
    while rest:
        end = min(len(rest), room)
        while end > 1 and (needs := size(like(rest[:end]))) > room:
            end = max(1, min(end - 1, end * room // needs))
        if end < len(rest):
            gaps = (rest.rfind(gap, end // 2, end) + 1 for gap in "\n ")
            end = next(filter(None, gaps), end)
        yield like(rest[:end])
        rest = rest[end:]
