"""A stranger's file is refused or played, within its budget. Nothing else can come of it."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oddie.formats import BadGameFile
from oddie_game_files import loading
from oddie_game_files.language.effects import read_effect
from oddie_game_files.language.errors import Misread
from oddie_game_files.language.reader import read_expression, read_text
from tests.plugins.game_files import test_moves, test_secrets, test_sheets, test_tracks_and_lists
from tests.support.game_files import playing, session_of, system_of, values

quick = settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)

WORDS = [
    "d6", "2d6", "4dF", "4d6kh3", "d(", "(", ")", ")", ",", ".", "+", "-", "*", "/", "%", "=",
    "!=", "<", ">=", "and", "or", "not", "if", "else", "in", "with", "for", "0", "1",
    "99999999999", "true", "hp", "gear", "it", "name", "party", "count(", "highest(", "nth(",
    "dice(", "'x'", "'{hp}'", "'[[", "]]", "{", "}", "@", "!", "é", "²", "٣", "\\", "\x00",
    "mark", "add", "remove", "clear", "let", "move", "roll", "end",
]  # fmt: skip
soup = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=20)

ATOMS = [
    "0", "3", "-2", "true", "d6", "2d6", "4dF", "'rope'", "'[[omens]]'", "'{hp}'", "hp", "skill",
    "hurt", "trade", "rank", "stats", "gear", "vow", "party", "name", "it", "round", "who",
    "stat", "item", "gear.slots", "who.hp", "who.gear", "party.hp", "item.weight", "item.count",
    "vow.ticks", "who.stat",
]  # fmt: skip
FORMS = [
    "({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} = {})", "({} < {})", "({} in {})",
    "({} and {})", "(not {})", "({} if {} else {})", "count({})", "count({} > {})", "highest({})",
    "lowest({}, {})", "sum({})", "min({})", "nth({}, {})", "dice({}, {})", "sides({})",
    "last({})", "({})d({})", "({}).hp", "({}).name",
]  # fmt: skip
EFFECTS = [
    "{} +{}", "{} = {}", "hp -{}", "skill = {}", "trade = {}", "rank +{}", "mark {}",
    "mark vow {}", "clear {}", "remove {}", "remove gear {}", "add gear {} with weight = {}",
    "add vow {}", "add who.gear {}", "let x = {}", "move other with n = {}", "move other for {}",
    "move try if {}", "roll omens if {}", "end if {}",
]  # fmt: skip


def filled(forms, inner):
    return st.sampled_from(forms).flatmap(
        lambda form: st.tuples(*[inner] * form.count("{}")).map(lambda parts: form.format(*parts))
    )


expressions = st.recursive(st.sampled_from(ATOMS), lambda inner: filled(FORMS, inner), max_leaves=4)
simple = st.sampled_from(ATOMS) | expressions

HOST = """
[game]
name = "trial"
out = {out}
[sheet]
hp = {{ start = 3, max = 6, empty = [{trigger}] }}
skill = {{ kind = "die" }}
hurt = false
trade = {{ kind = "text" }}
rank = {{ ladder = "rank", start = 1 }}
it = 0
who = 0
stat = 0
item = 0
[groups]
stats = ["hp", "skill"]
[ladders]
rank = ["low", "high"]
[lists.gear]
stack = true
slots = 5
size = {size}
fields.weight = 1
[tracks.vow]
[tables.omens]
rows = ["crow", "bell"]
[moves.try]
args.who = {{ kind = "anyone", default = "name" }}
args.stat = {{ from = "stats", default = "hp" }}
args.item = {{ from = "gear", default = "last(gear)" }}
roll = {roll}
outcomes.good = {{ when = {when}, effects = [{one}], choose = [{other}, "hp +1"] }}
outcomes.bad = {{ effects = [{other}, {one}], text = {text} }}
[moves.again]
revises = "try"
change.total = {when}
[moves.other]
args.n = {{ kind = "number", default = 1 }}
effects = ["hp -n"]
"""


@quick
@given(soup)
def test_any_line_is_read_or_refused(line):
    for read in (read_expression, read_text, read_effect):
        with suppress(Misread):
            assert read(line) is not None


@quick
@given(st.data())
def test_any_rules_that_load_can_be_played_shown_and_saved(data):
    effects = filled(EFFECTS, simple)
    parts = {name: data.draw(effects) for name in ("trigger", "one", "other")}
    parts |= {name: data.draw(simple) for name in ("roll", "when")}
    parts |= {name: data.draw(st.just("0") | simple) for name in ("out", "size")}
    parts["text"] = f"So {{{data.draw(st.sampled_from(ATOMS[:9] + ATOMS[10:]))}}}."
    try:
        system = system_of(HOST.format(**{k: json.dumps(v) for k, v in parts.items()}))
    except BadGameFile:
        return
    loading.check(system)
    table = session_of(system)  # It lets any exception but a refusal through.
    for line in (
        "join Ada",
        "gear rope 2",
        "foe Ogre hp=3",
        "try",
        "again",
        "choose 1",
        "try Ogre",
    ):
        table.send(line)
    for line in ("odds try", "moves try", "track hp=0", "sheet", "undo"):
        table.send(line)
    table.ok("status")


SAMPLES = [each.GAME for each in (test_moves, test_secrets, test_sheets, test_tracks_and_lists)]
VALUES = [
    "true",
    "false",
    "-1",
    "0",
    "1.5",
    '""',
    "[]",
    "{}",
    '["x"]',
    '"name"',
    '"d6"',
    "1979-05-27",
    "{ a = 1 }",
]


@quick
@given(st.sampled_from(SAMPLES), st.data())
def test_any_damaged_file_is_refused_or_plays(text, data):
    lines = text.strip("\n").split("\n")
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(lines) - 1))
        key = lines[at].partition("=")[0]
        value = data.draw(st.sampled_from(VALUES) | soup.map(json.dumps))
        lines[at] = data.draw(
            st.sampled_from(["    ", f"{key}= {value}", lines[at - 1], lines[at][:-1]])
        )
    try:
        system = system_of("\n".join(lines))
    except BadGameFile as refusal:
        assert refusal.mistakes  # noqa: PT017
        return
    loading.check(system)
    table = session_of(system)
    steps = table.send("join Ada").next
    for turn in range(4):
        steps = table.send(steps[turn % len(steps)] if steps else "moves").next


@pytest.mark.parametrize(
    "rules",
    [
        '[moves.go]\neffects = ["hp +1", "move go"]',
        '[moves.go]\neffects = ["hp +1", "move a"]\n'
        + "".join(
            f"[moves.{'a' * n}]\neffects = {['move a' + 'a' * n] * 4}\n" for n in range(1, 15)
        )
        + f"[moves.{'a' * 15}]",
        'x = { start = 1, max = 1, empty = ["x = 1"], full = ["x = 0"] }\n'
        '[moves.go]\neffects = ["hp +1", "x = 0"]',
        't = { kind = "text", start = "ab" }\n[moves.go]\neffects = ["hp +1", '
        + "\"t = '{t}{t}{t}'\", " * 12
        + "]",
        '[moves.go]\neffects = ["hp +1", "move ask"]\n[moves.ask]\nchoose.Only = ["move ask"]',
        '[lists.gear]\nsize = "gear.slots"\nslots = 3\n'
        '[moves.go]\neffects = ["hp +1", "add gear \'x\'"]',
    ],
    ids=["recursion", "fan-out", "triggers", "text", "questions", "sizes"],
)
def test_rules_that_run_away_are_stopped_and_change_nothing(rules):
    table = playing(f"[sheet]\nhp = 1\n{rules}", "join Ada")
    table.refused("go", "The rules have a mistake")
    assert values(table)["hp"] == 1


def test_values_that_multiply_their_work_are_stopped():
    fields = "".join(f'v{n}.value = "{"+".join([f"v{n + 1}"] * 9)}"\n' for n in range(15))
    playing(f"[sheet]\n{fields}v15 = 0").refused("join Ada", "too much work")


def test_values_that_nest_too_deeply_are_stopped():
    def deep(inner):
        for _ in range(15):
            inner = f"(0 or 1 and not 0 + 1 * {inner} = 5)"
        return inner

    fields = "".join(f'v{n}.value = "{deep(f"v{n + 1}")}"\n' for n in range(19))
    playing(f"[sheet]\n{fields}v19 = 0").refused("join Ada", "too deeply")


def test_a_file_cannot_offer_a_path_or_another_game():
    lines = ["import /etc/passwd", "export markdown ~/.profile", "secret export html x", "erase"]
    steps = "".join(f'"{line}" = true\n' for line in (*lines, "scene"))
    assert playing(f"[steps]\n{steps}").ok("join Ada").next == ["scene"]


def test_faulty_rules_do_not_stop_the_commands_of_all_games():
    table = playing('[sheet]\nhp = 1\nper.value = "6 / hp"', "join Ada")
    assert "divides by 0" in table.ok("track hp=0").text
    table.play("pause", "resume", "track hp=2")
    assert values(table)["per"] == 3
