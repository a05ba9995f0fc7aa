from hypothesis import given
from hypothesis import strategies as st

from oddie import Styled
from oddie_chat import split_lines, text_of

TEXT = st.text("ab \n🐉", max_size=60)
LINES = st.lists(st.lists(TEXT | st.builds(Styled, TEXT), max_size=6), max_size=6)


def size(piece):
    return len(text_of(piece).encode())


def letters(lines):
    return [(c, type(piece)) for line in lines for piece in line for c in text_of(piece)]


@given(LINES, st.integers(4, 80), st.integers(1, 4))
def test_pages_fit_and_keep_every_letter_in_its_style(lines, room, most_styled):
    pages = list(split_lines(lines, room, size, most_styled))
    assert letters(line for page in pages for line in page) == letters(lines)
    for page in pages:
        pieces = [piece for line in page for piece in line]
        assert sum(map(size, pieces)) + len(page) - 1 <= room
        assert sum(isinstance(piece, Styled) for piece in pieces) <= most_styled


def test_a_page_ends_between_lines_and_failing_that_between_words():
    lines = [["one two"], ["three four"], ["five six seven"]]
    assert list(split_lines(lines, 12, size)) == [
        [["one two"]],
        [["three four"]],
        [["five six "]],
        [["seven"]],
    ]
