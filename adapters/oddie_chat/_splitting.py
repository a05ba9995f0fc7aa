"""Cuts styled lines into messages, before any markup is made, so that none can be broken."""

from collections.abc import Callable, Iterable, Iterator

from oddie import Styled

Line = list[str | Styled]
"""One line of a message, as plain and styled spans."""
Size = Callable[[str | Styled], int]


def split_lines(
    lines: Iterable[Line], limit: int, size: Callable[[str | Styled], int], most_styled: int = 2**31
) -> Iterator[list[Line]]:
    """Pages of at most `limit`, as `size` measures each span and each "\\n" between lines.

    A page ends between lines if it can, then between words, and only then inside a word.
    It has at most `most_styled` styled spans.
    """
    page: list[Line] = []
    used = styled = 0
    for line in lines:
        for row in _rows(line, limit, size, most_styled):
            needs, styles = sum(map(size, row)), sum(isinstance(p, Styled) for p in row)
            if page and (used + needs > limit or styled + styles > most_styled):
                yield page
                page, used, styled = [], 0, 0
            page.append(row)
            used, styled = used + needs + size("\n"), styled + styles
    if page:
        yield page


def text_of(span: str | Styled) -> str:
    """The text of a span, without its style."""
    return span if isinstance(span, str) else span.text


def _rows(line: Line, limit: int, size: Size, most_styled: int) -> Iterator[Line]:
    """A line, in as many rows as it takes for each to fit on a page."""
    row: Line = []
    used = styled = 0
    for whole in line:
        for span in _cut(whole, limit, size):
            needs, styles = size(span), isinstance(span, Styled)
            if row and (used + needs > limit or styled + styles > most_styled):
                yield row
                row, used, styled = [], 0, 0
            row.append(span)
            used, styled = used + needs, styled + styles
    yield row


def _cut(span: str | Styled, limit: int, size: Size) -> Iterator[str | Styled]:
    def like(text: str) -> str | Styled:
        return text if isinstance(span, str) else Styled(text, span.style)

    rest = text_of(span)
    while rest:
        end = min(len(rest), limit)
        while end > 1 and (needs := size(like(rest[:end]))) > limit:
            end = max(1, min(end - 1, end * limit // needs))
        if end < len(rest):
            gaps = (rest.rfind(gap, end // 2, end) + 1 for gap in "\n ")
            end = next(filter(None, gaps), end)
        yield like(rest[:end])
        rest = rest[end:]
