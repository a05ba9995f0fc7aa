import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddie import Die, Refusal
from oddie._dice.command_dice import CommandDice
from oddie._dice.roller import roll
from oddie._testing.scripted_dice import ScriptedDice
from oddie.ports import SeededDice
from oddie.testing import Session
from tests.support.samples import sample


def typed(expression, faces):
    command_dice = CommandDice(ScriptedDice([]))
    command_dice.add_typed(faces.split())
    rolls = roll(expression, command_dice)
    command_dice.check_all_used()
    return rolls


@pytest.mark.parametrize(
    ("expression", "faces", "totals"),
    [
        ("2d6+1d8-3", "1 2 8", [8]),
        ("(2d6+6)*5", "1 1", [40]),
        ("3d6x10", "1 2 3", [60]),
        ("3d6 × 10 − 1", "1 2 3", [59]),
        ("d6/4", "6", [1]),
        ("-d6/4", "6", [-2]),
        ("2+3*d4--1", "2", [9]),
        ("d%", "00", [100]),
        ("d10", "0", [10]),
        ("4df+1", "-1 0 1 +", [2]),
        ("1D20+4", "3", [7]),
        ("2d20 +5", "1 2", [8]),
        ("1d1", "1", [1]),
        ("d66", "4 2", [42]),
        ("d666", "1 2 3", [123]),
        ("2d66kh", "1 6 2 1", [21]),
        ("4d6kh3", "1 5 3 6", [14]),
        ("4d6k3", "1 5 3 6", [14]),
        ("2d20kl", "9 4", [4]),
        ("3d10km1", "9 2 5", [5]),
        ("4d6d1", "1 5 3 6", [14]),
        ("4d6dh1", "1 5 3 6", [9]),
        ("5d6dl1dh1", "1 2 3 4 6", [9]),
        ("d20 adv", "3 17", [17]),
        ("d20+5 dis", "3 17", [8]),
        ("d20 adv +d4", "3 17 2", [19]),
        ("d20+5 vs 15 adv", "3 17", [22]),
        ("3d6!", "6 1 1 6 2", [16]),
        ("3d6!>=5", "5 1 1 2", [9]),
        ("2d6ro1", "1 4 1", [5]),
        ("2d6rr1", "1 4 1 1 3", [7]),
        ("2d6ro<3", "2 1 5 6", [11]),
        ("2d6ro1!", "1 6 2 3", [11]),
        ("4d6ro1kh3", "1 2 3 4 5", [12]),
        ("3d6min2", "1 1 5", [9]),
        ("3d6max5", "6 1 5", [11]),
        ("6d10>=7", "7 6 10 1 8 2", [3]),
        ("6d10>7", "7 6 10 1 8 2", [2]),
        ("2d10!10>=7", "10 3 7", [2]),
        ("{1d8,1d6}kh1", "3 5", [5]),
        ("{d6+4, 2d4}kl1*2", "1 2 2", [8]),
        ("d20 to hit\n\nd8 damage\nd4", "10 1 2", [10, 1, 2]),
        ("2#d6+1", "1 2", [2, 3]),
        ("d20+5; d8+3", "10 1", [15, 4]),
        ("d20 to hit; d8 damage", "10 1", [10, 1]),
        ("1d8[slashing]+d6 [fire]", "1 2", [3]),
        ("6d10cs>=7", "7 6 10 1 8 2", [3]),
        ("2d6cs>=7", "6 6", [0]),
        ("6d10>=7f1", "7 6 10 1 8 2", [2]),
        ("4d10>=7f<3", "7 1 2 3", [-1]),
        ("2d6>=7", "3 4", [7]),
        ("d20>=15", "17", [1]),
        ("{4d6+3d8}kh1", "1 2 3 4 5 7 6", [7]),
        ("{2d6!+d8}kh2", "6 1 5 2", [11]),
        ("{2d6+d8}>=5", "5 1 8", [2]),
        ("{2d6+1}>=8", "3 4", [1]),
        ("(2+1)d6", "1 2 3", [6]),
        ("1d(1d20)", "7 7", [7]),
        ("(d4)d(d6)", "2 3 3 1", [4]),
        ("(d4-1)d6+2", "1", [2]),
        ("(d4)d6kh3", "2 5 6", [11]),
        ("d(d6)!", "3 3 1", [4]),
        ("floor(d6/2+d6/2)", "1 1", [1]),
        ("d6/2+d6/2", "1 1", [0]),
        ("floor(d6//2+d6//2)", "1 1", [0]),
        ("ceil(d6/4)", "5", [2]),
        ("round(d6/2)", "5", [3]),
        ("round(-d6/2)", "5", [-2]),
        ("round(d6/3)", "4", [1]),
        ("floor(d6*1.5)", "3", [4]),
        ("abs(d6-d6)", "1 5", [4]),
        ("max(d6, d8, 3)+min(d4, 2)", "1 2 4", [5]),
        ("2d6!!kh1", "6 5 6 1", [13]),
        ("2d6!kh1", "6 5 6 1", [6]),
        ("3d6!!>=8", "6 6 5 1 2", [1]),
        ("d6!!max8", "6 5", [8]),
        ("2d6!p", "6 2 6 1", [13]),
        ("2d6!!pkh1", "6 2 3", [8]),
        ("2d6!o", "6 2 6", [14]),
    ],
)
def test_notation(expression, faces, totals):
    assert [each.total for each in typed(expression, faces)] == totals


@pytest.mark.parametrize(
    "comment",
    [
        *("pluck the lute", "keep watch", "don't", "disarm the trap", "advance", "x marks it"),
        *("drop it; run", "vs the goblin", "Dex Save", "max effort", "kick"),
    ],
)
def test_a_comment_is_kept_and_changes_nothing(comment):
    (rolled,) = typed(f"d20 {comment}", "9")
    assert (rolled.total, rolled.shown.label) == (9, comment)


def test_anything_can_follow_a_hash():
    assert typed("d20 # 2d6 k3", "9")[0].shown.label == "2d6 k3"


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("d20 d6", "d20 ▸d6"),
        ("3d6 !", "3d6 ▸!"),
        ("2d6r1", "To reroll once, write “2d6ro1”"),
        ("d20 5", "d20 ▸5"),
        ("d20 attack - 2 goblins left", "attack ▸- 2 goblins"),
        ("2d6 rolled 3 four", "any faces last"),
        ("(10001)d6", "10,000 dice"),
        ("(0-1)d6", "less than 0"),
        ("(0)d6kh1", "none to keep"),
        ("d(1000*1001)", "1,000,000 sides"),
        ("d(0)", "1,000,000 sides"),
        ("d(1)!", "for ever"),
        ("d(6)rr<7", "for ever"),
        ("1d1!!", "for ever"),
        ("floor((3/2)d6)", "whole number"),
        ("{4d6+2}kh1", "only dice"),
        ("6d10f1", "what succeeds"),
        ("d20 101 times", "1 to 100 times"),
        ("d20 vs d20", "number to beat"),
        ("d20+", "goes here"),
        ("d20+str", "goes here"),
        ("d20*1.5", "whole numbers"),
        ("d20foo", "d20▸foo"),
        ("(d20", "Close the ("),
        ("d20)", "never opened"),
        ("d20[fire", "Close the label"),
        ("d20 vs 15+2", "one number"),
        ("2d6 adv", "one d20"),
        ("d20 adv dis", "cancel"),
        ("1d1!", "for ever"),
        ("d6rr<7", "for ever"),
        ("d6dl1", "only die"),
        ("4d6kh5", "from 1 to 4"),
        ("d66!", "Only keeping"),
        ("d0", "1 to 1,000,000 sides"),
        ("0d6", "at least one"),
        ("1/0", "divided by 0"),
        ("9999999d999999999", "1,000,000 sides"),
        ("10001d6", "10,000 dice"),
        ("100#101d6", "10,000 dice"),
        ("101#d6", "1 to 100 times"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"),
        ("1+" * 500 + "1", "1,000 characters"),
    ],
)
def test_refused_before_any_die_is_rolled(expression, reason):
    with pytest.raises(Refusal) as refusal:
        typed(expression, "")
    assert reason in refusal.value.reason


@pytest.mark.parametrize(
    "expression", ["10000d6", "100#100d6", "d1000000", "(" * 50 + "1" + ")" * 50, "1+" * 499 + "1"]
)
def test_the_limits_themselves_are_allowed(expression):
    assert roll(expression, CommandDice(SeededDice(1)))[0].total > 0


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("roll 9000d2!", "10,000 dice"),
        ("roll 6/(d2-1) rolled 1", "division by 0"),
        ("roll (d6*5000)d6 rolled 3", "10,000 dice"),
        ("roll floor(6/(d2-1)) rolled 1", "division by 0"),
        ("roll d20 rolled 21", "no 21"),
        ("roll d6 rolled 0", "no 0"),
        ("roll d20 rolled 1.5", "no 1.5"),
        ("roll dF rolled 2", "Fate"),
        ("roll d20 rolled 3 4", "needs 1 die, and you gave 2"),
    ],
)
def test_refused_while_rolling(line, reason):
    table = Session()
    table.refused(line, reason)
    table.ok("roll d20 rolled 3", total=3)


def test_the_reply_marks_each_die_in_order():
    table = Session()
    assert "[~1↻~, 6!, 3, ~2~] → 9" in table.ok("roll 2d6ro1!kh2 rolled 1 6 3 2").text
    assert "each 7 or more" in table.ok("roll 6d10>=7").text
    assert "20 vs 15: success" in table.ok("roll d20+5 vs 15 rolled 15", success=True).text


def test_a_huge_roll_is_shortened_and_keeps_its_totals():
    answer = Session().ok("roll 20#500d100")
    assert sum(answer.data["totals"]) == answer.data["total"]
    assert all(f"more] → {total}" in answer.text for total in answer.data["totals"])


PIECES = [
    *"0123456789d()+-*/x{},;#!<>=[]@% f.:\\ekptw",
    *("kh", "dl", "ro", "rr", "min", " adv", " vs ", "d6", "2d6", "floor(", "max(", "cs", " fire"),
]


@settings(max_examples=sample(300, full=1_500))
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_rolled_or_refused_and_every_die_is_shown(text):
    command_dice = CommandDice(SeededDice(1))
    try:
        rolls = roll(text, command_dice)
    except Refusal:
        return
    dice = [span for each in rolls for span in each.shown.dice if isinstance(span, Die)]
    faces = [die.face + 2 * die.fate for die in dice]
    in_order = sorted if "!!" in text else list  # A compounded die is shown with what it brought.
    assert in_order(faces) == in_order(command_dice.tape)


terms = st.integers(0, 99).map(str) | st.integers(1, 6).map(lambda n: f"{n}d1")
sums = st.recursive(
    terms,
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", " - ", "*", "+-"]), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("{}/7".format)
    ),
)


@given(sums)
def test_arithmetic_agrees_with_python(text):
    expected = eval(text.replace("d1", "").replace("/", "//"))
    assert roll(text, CommandDice(SeededDice(1)))[0].total == expected
