"""The rule for words after a roll: nothing that looks like notation is ever dropped."""

from hypothesis import given, settings
from hypothesis import strategies as st

from oddie._dice.parser import parse
from oddie._dice.reading.scanner import Unreadable
from oddie._dice.tree import Pool, within
from tests.support.samples import sample

WORDS = [
    "fire",
    "to hit",
    "sneak attack",
    "keep watch",
    "goblin",
    "for Ada",
    "under fire",
    "(bless)",
]
# Each piece of notation has a number of its own, by which it is found again in what was read.
NOTATION = {
    "die": ["+ 2d{}", "+d{}", "- 1d{}", "plus d{}", "3d{}", "d{}", "and d{}", "; d{}", ", 2d{}"],
    "number": ["+{}", "+ {}", "-{}", "- {}", "minus {}"],
    "target": ["vs {}", "vs. AC {}", "DC {}", "under {}", "against {}", "TN {}"],
    "advantage": ["adv", "with advantage", "dis", "(disadvantage)"],
    "keep": ["drop lowest", "keep highest 2"],
}
pieces = st.one_of(
    st.tuples(st.just("words"), st.sampled_from(WORDS)),
    st.sampled_from([(kind, form) for kind, forms in NOTATION.items() for form in forms]),
)
lines = st.tuples(st.sampled_from(["d20", "1d20+5", "4d6"]), st.lists(pieces, max_size=5))


def typed(start, pieces):
    return " ".join([start, *(form.format(100 + at) for at, (_, form) in enumerate(pieces))])


def dropped(rolls, pieces):
    """The pieces of notation that the rolls lack."""
    nodes = [node for roll in rolls for node in within(roll.node)]
    pools = [node for node in nodes if isinstance(node, Pool)]
    targets = [node for roll in rolls if roll.target for node in within(roll.target.value)]
    found = {
        "die": [pool.sides for pool in pools],
        "number": [node for node in nodes + targets if isinstance(node, int)],
        "target": targets,
    }
    keeps = sum(len(pool.keeps) for pool in pools)
    lost = []
    for at, (kind, form) in enumerate(pieces):
        keeps -= kind in ("advantage", "keep")
        if 100 + at not in found[kind] if kind in found else keeps < 0 and kind != "words":
            lost.append(form)
    return lost


def reading(text):
    """The rolls, or else the refusal."""
    try:
        return parse(text)
    except Unreadable as refusal:
        return refusal


@settings(max_examples=sample(300, full=1_500))
@given(lines)
def test_a_line_is_read_whole_or_refused_with_hints_that_drop_nothing(line):
    start, pieces = line
    read = reading(typed(start, pieces))
    if not isinstance(read, Unreadable):
        assert dropped(read, pieces) == []
        return
    assert "▸" in read.reason
    for hint in read.hints:
        rolls = parse(hint.line)
        makes_a_count = "that many" in hint.advice  # As when `+5 d8` becomes `+5d8`.
        if "#" not in hint.line and not makes_a_count:
            assert not [form for form in dropped(rolls, pieces) if "{}" in form]


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join))
def test_plain_words_are_a_comment(words):
    assert parse(f"d20+5 {words}") == parse(f"d20+5 # {words}")


@given(lines, st.sampled_from("#\\"))
def test_nothing_after_a_hash_is_notation_until_the_next_roll(line, mark):
    comment = typed(*line).replace(";", ",")
    (roll,) = parse(f"d20 {mark} {comment}")
    assert (roll.node, roll.target, roll.comment) == (parse("d20")[0].node, None, comment)


@settings(max_examples=sample(100, full=500))
@given(st.lists(st.sampled_from([*WORDS, *"()[]+-*/;,:#@!<>=.x \n", "2", "d6", "vs", "adv"])))
def test_any_words_are_read_or_refused(parts):
    read = reading("2d6" + "".join(parts))
    assert "▸" in read.reason if isinstance(read, Unreadable) else read[0].node
