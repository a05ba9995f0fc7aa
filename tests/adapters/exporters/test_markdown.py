from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from oddie import Aside, Grid, Journal, Passage, Scene, Story, Styled, paragraphs, phrases
from oddie_adapters.exporters.markdown import markdown
from oddie_adapters.exporters.markdown_text import escaped, line
from tests.support.journals import exported
from tests.support.samples import sample

PIECES = [*"\\`*_[]()<>&~|#!-+=.:1 \n\t", "a", "é", "1. ", "---", "<b>", "&amp;", "    ", "```"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


class Shown(HTMLParser):
    """What a reader of some Markdown gets: its tags, and its text without the spaces."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += "".join(data.split())


def body(block):
    passage = Passage(at=0, speaker="", character=None, command="say", blocks=[block])
    journal = Journal(
        **dict.fromkeys(("title", "system", "credit"), ""),
        **dict.fromkeys(("players", "sheets"), ()),
        **dict.fromkeys(("referee", "chart")),
        **dict.fromkeys(("fiction", "secrets"), False),
        cast={},
        scenes=[Scene("", [passage])],
    )
    return Shown("\n\n".join(markdown(journal).split("\n\n")[1:-2]))


@settings(max_examples=sample(100, full=300))
@given(TEXTS, TEXTS, TEXTS, st.sampled_from([Story, Aside]))
def test_any_text_stays_text(before, strong, after, kind):
    shown = body(kind([before, Styled(strong), after]))
    assert shown.text == "".join((before + strong + after).split())
    assert shown.tags <= {"p", "br", "b", "strong", "blockquote"}
    assert ("blockquote" in shown.tags) == (kind is Aside)


@given(TEXTS, TEXTS)
def test_any_text_stays_in_its_cell(left, right):
    shown = body(Grid([(left, right)], ("A", "B")))
    assert shown.text == "".join(f"AB{left}{right}".split())
    assert shown.tags <= {"table", "thead", "tbody", "tr", "th", "td", "br"}


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("![[note]] #tag ^id", r"!\[\[note\]\] \#tag \^id"),
        ("%%hid%% ==lit== $x$", r"\%\%hid\%\% \=\=lit\=\= \$x\$"),
        ("hp:: 3 https://a www.b", r"hp:\: 3 https\://a www\.b"),
        ("At 10:30, 50% were well-fed (a = b).", "At 10:30, 50% were well-fed (a = b)."),
    ],
)
def test_the_extensions_of_obsidian_and_github_are_escaped_and_prose_is_not(text, written):
    assert escaped(text) == written


PROSE = st.lists(
    st.sampled_from(
        [*PIECES, "*", "**", "[[", "]]", "[[a]]", "#a", "(javascript:x)", "<img src=x>"]
    ),
    max_size=14,
).map("".join)


@settings(max_examples=sample(100, full=500))
@given(PROSE.filter(lambda text: len(paragraphs(text)) == 1))
def test_prose_keeps_its_emphasis_and_all_else_stays_text(text):
    (paragraph,) = paragraphs(text)
    shown, read = body(Story(paragraph, markdown=True)), phrases(paragraph)
    assert shown.tags <= {"p", "br", "b", "strong", "i", "em"}
    assert bool(shown.tags & {"i", "em"}) == any(each.emphasis for each in read)
    words = (
        f"[[{each.link}{'' if each.link == each.text else '|' + each.text}]]"
        if each.link
        else each.text
        for each in read
    )
    assert shown.text == "".join("".join(words).split())


def test_a_link_can_become_no_web_link_and_no_embedded_file():
    text = line(["![[a]] [[a]](javascript:x) *b*, #c"], escaped)
    assert text == r"\![[a]] [[a]]\(javascript:x) *b*, #c"


def test_a_journal_has_scenes_rolls_the_cast_and_the_map(table):
    table.play("new palace-run Tale", "join Ada rope", "begin", "roll 2d6kh1 luck rolled 2 5")
    text = exported(table, "export markdown")
    assert text.startswith("# Tale\n\n*Palace Run · 1 January 2030*\n\nWith Ada.\n")
    assert "> 🎲 luck: 2d6kh1 \\[~~2~~, 5\\] → **5** *(real dice)*" in text
    assert "## The cast\n\n### Ada\n\nSTAT 18" in text
    assert "## The map\n\n```text\nThe palace\n" in text
