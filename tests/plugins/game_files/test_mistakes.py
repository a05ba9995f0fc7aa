"""Each mistake in a file is told with its line and its fix."""

import pytest

from oddie.testing import Session
from oddie_game_files import limits, loading
from tests.support.game_files import mistakes_in, system_of

SOUND = """\
[game]
name = "trial"

[sheet]
grit = { start = "d3" }
water = { start = 6, min = 0, max = 6 }

[moves.cross]
roll = "2d6 + grit"
outcomes."10+" = { name = "well", text = "You find [[shelter]]." }
outcomes."7-9" = { name = "thirsty", effects = [
    "water -1",
    "grit -1 if water = 0",
] }
outcomes."6-" = { name = "lost", choose = ["water -2", "grit -1"] }

[tables.shelter]
rows = ["a cistern", "a wreck"]
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('name = "trial"', 'name = "Salt Road"', 2, "as in salt-road"),
        ('name = "trial"', 'title = "Trial"', 1, 'add name = "my-game"'),
        ('name = "trial"', 'name = "trial"\nextends = "gone"', 3, "import it first"),
        ("[sheet]", "[sheet", 4, "Put a ] at its end"),
        ("[sheet]", "[[sheet]]", 4, "Write [sheet], in single brackets"),
        ("[moves.cross]", "[moves.cross sand]", 8, "Put a - for each space"),
        ("[moves.cross]", "[[moves]]", 8, "in single brackets: [moves.NAME]"),
        ("[moves.cross]", "[[moves.cross]]", 8, "in single brackets: [moves.NAME]"),
        ("[tables.", '[moves.rest]\noutcomes = ["6- lost"]\n[tables.', 18, 'outcomes."7-9" = {'),
        ("[tables.shelter]", "[sheet]", 17, "Join the two"),
        ("[game]", "{\\rtf1\\ansi\n[game]", 1, "Save it as plain text"),
        ("roll =", "roll:", 9, "not by a colon"),
        ("roll =", "roll\u00a0=", 9, "Type its spaces again"),
        ("roll =", "hidden = True\nroll =", 9, "true or false, in lower case"),
        ("max = 6 }", "max = 6", 6, "the { here is not closed"),
        ('"well", ', '"well",\n', 10, "the { here is not closed"),
        ("roll =", 'let.hits = "count(dice > 4)"\nroll =', 9, "not known until the roll is made"),
        ('"water -2"', "\"water -2 if '[[shelter]]'\"", 15, "Give each option a label"),
        ("roll =", 'args.die = { kind = "dice", from = ["big"] }\nroll =', 9, "from dice only"),
        (
            "[moves.",
            '[groups]\nall = { fields = ["grit"], array = ["big"] }\n[moves.',
            9,
            "or dice",
        ),
        ("[moves.cross]", "[move.cross]", 8, "Did you mean moves?"),
        ("[moves.cross]", '[moves."Cross Over"]', 8, "as in take-a-risk"),
        ("[moves.cross]", "[moves.undo]", 8, "every game needs the command “undo”"),
        ("min = 0", "minimum = 0", 6, "Did you mean min?"),
        ("max = 6", "max = 6.5", 6, "must be a whole number"),
        ("max = 6", "max = 5", 6, "starts above its max"),
        ("max = 6", 'max = "d6"', 6, "nothing can be rolled here"),
        ("min = 0", 'kind = "meter"', 6, '"number", "flag", "die" or "text"'),
        ('{ start = "d3" }', '{ value = "grit + 1" }', 5, "worked out from itself"),
        ('{ start = "d3" }', '{ start = 1, full = "Ow." }', 5, "has no max"),
        ('{ start = "d3" }', '"sturdy"', 5, 'kind = "text"'),
        ("[sheet]", "[sheet]\nhit-points = 3", 5, "as in hit_points"),
        ("2d6 + grit", "2d6 + girt", 9, "Did you mean grit?"),
        ("2d6 + grit", "2d6 +", 9, "stops short"),
        ("2d6 + grit", "2d6! + grit", 9, "cannot explode"),
        ("2d6 + grit", "best(2d6)", 9, "no function “best”"),
        ("2d6 + grit", "2d6 * 1.5", 9, "numbers are whole"),
        ("2d6 + grit", "500d6", 9, "out of range"),
        ("2d6 + grit", "__import__('os')", 9, "no function"),
        ('roll = "2d6 + grit"', 'uses = "risk"\nroll = "d6"', 9, "Add [rolls.risk]"),
        ('roll = "2d6 + grit"', 'args.stat = "stats"\nroll = "d6"', 9, "no kind, group"),
        ("[tables.shelter]", '[steps]\n"move cros" = true\n[tables.shelter]', 18, "mean cross?"),
        ("[[shelter]]", "[[shelters]]", 10, "Did you mean shelter?"),
        ("[[shelter]]", "{water", 10, "never closed"),
        ('"water -1",', '"lose some water",', 12, "is not an effect"),
        ('"water -1",', '"move rest",', 12, "Add [moves.rest]"),
        ('"water -1",', "\"add gear 'rope'\",", 12, "Add [lists.gear]"),
        ("if water = 0", "if waters = 0", 13, "Did you mean water?"),
        ('"7-9"', '"11-12"', 11, "the outcomes above take its range"),
        ('"7-9"', "middling", 15, "always holds"),
        ('rows = ["a cistern", "a wreck"]', "", 17, "it has no rows"),
    ],
)
def test_a_mistake_has_its_line_and_its_fix(old, new, line, words):
    assert old in SOUND
    found = mistakes_in(SOUND.replace(old, new, 1))
    assert any(at == line and words in text for at, text in found), found


def test_all_the_mistakes_are_told_at_once_in_order():
    text = SOUND.replace("min", "mni").replace("+ grit", "+ girt").replace("[[shelter", "[[hut")
    assert [line for line, _ in mistakes_in(text)] == [6, 9, 10]


@pytest.mark.parametrize("word", ["sheet", "roll", "grit"])
def test_a_capital_letter_is_one_mistake(word):
    ((_, text),) = mistakes_in(SOUND.replace(word, word.title(), 1))
    assert text.endswith(f"{word}.")


def test_a_key_above_every_heading_is_sent_to_its_own():
    found = mistakes_in(f'title = "Trial"\n{SOUND}')
    assert found == [(1, "“title” is under no heading. Put the line [game] above it.")]


def test_only_so_many_mistakes_are_told():
    fields = "".join(f'f{number} = "nothing{number}"\n' for number in range(150))
    assert len(mistakes_in(f"[sheet]\n{fields}")) == limits.MISTAKES


def test_a_file_that_is_too_large_is_refused():
    ((_, text),) = mistakes_in(SOUND + "#" * limits.FILE_CHARACTERS)
    assert f"{limits.FILE_CHARACTERS:,} characters" in text


def test_a_shared_roll_cannot_multiply_the_work_of_reading():
    values = "".join(f'roll.v{n} = "{"1+" * 300}1"\n' for n in range(50))
    moves = "".join(f'[moves.m{n}]\nuses = "big"\n' for n in range(400))
    assert "too large" in mistakes_in(f"[rolls.big]\n{values}{moves}")[0][1]


def found_by_trying(text):
    return [(each.line, each.text, each.is_note) for each in loading.check(system_of(text))]


def test_a_sound_file_has_nothing_to_find():
    assert found_by_trying(SOUND) == []


def test_a_roll_that_reaches_no_outcome_is_found():
    ((line, text, is_note),) = found_by_trying(SOUND.replace('"7-9"', '"8-9"'))
    assert (line, is_note) == (10, False)
    assert "a total of 7 reaches no outcome" in text


def test_an_outcome_that_no_roll_reaches_is_found():
    steady = SOUND.replace('"grit -1 if water = 0",', "").replace(', "grit -1"', "")
    text = steady.replace('outcomes."10+"', 'outcomes."16+".name = "oasis"\noutcomes."10-15"')
    assert found_by_trying(text) == [
        (10, "no roll of cross reaches “oasis”. Change it, or remove it.", False)
    ]
    assert found_by_trying(text.replace("16+", "15+")) == []


def test_an_outcome_that_growth_might_reach_is_only_a_doubt():
    text = SOUND.replace('outcomes."10+"', 'outcomes."99+".name = "oasis"\noutcomes."10-98"')
    ((_, words, is_note),) = found_by_trying(text.replace("grit -1", "grit +1"))
    assert is_note
    assert "oasis" in words


def test_a_game_without_its_heading_is_not_taken_for_tables():
    headless = SOUND.replace('[game]\nname = "trial"\n', "")
    Session().refused(f"import\n{headless}", 'add name = "my-game"')
