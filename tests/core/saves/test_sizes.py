"""A loaded game keeps the limits, and a game of any size gives a save that loads."""

import json
import random
import tracemalloc
from copy import deepcopy
from functools import cache
from hashlib import sha256

import msgspec
import pytest

from oddie import limits
from oddie.ports import Put
from tests.support.journals import editable, exported, files_in, loaded, refereed_game
from tests.support.samples import sample
from tests.support.sessions import full_session, records

KIT = ("clock Duke 2/4", "track hp=3/9", "draw tarot 2", "macro sword d8", "thread Who?", "scene A")
GAMES = {
    "palace": ("bob: go north", "map", "set pace referee", "bob: rest", "accept"),
    "house": ("new labyrinthiathan", "join Ada", "bob: join Bo", "begin", "test", "explore"),
    "freeform": ("new freeform", "import Omens: a, b", "table omens", "roll 3000d6", "undo"),
}


@cache
def save_of(name):
    game = refereed_game(full_session()) if name == "palace" else full_session()
    for line in (*GAMES[name], *KIT):
        game.send(line)
    return editable(exported(game, "export save"))


def leaves(part, path=()):
    """The path of each number, text and list that is not empty."""
    if isinstance(part, dict):
        for key in part:
            yield from leaves(part[key], (*path, key))
    elif part and not isinstance(part, bool):
        yield path
        for index, each in enumerate(part[:2] if isinstance(part, list) else ()):
            yield from leaves(each, (*path, index))


def enlarged(save, path, enlarge):
    part = save = deepcopy(save)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = enlarge(part[path[-1]])
    return save


def peak_bytes(action):
    tracemalloc.start()
    try:
        return action(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", GAMES)
def test_no_number_text_or_list_makes_a_loaded_game_large(name):
    chance, save = random.Random(13), save_of(name)

    def enlarge(value):
        if isinstance(value, str):
            return value + "x" * chance.choice([4_000, 200_000])
        if isinstance(value, list):
            return value[:1] * chance.choice([3, 250])
        return chance.choice([50_000_000, -50_000_000, 10**18, 10**400])

    def play():
        if loaded(game, file).ok:
            for line in ("status", "clocks", "bob: sheet", "map", "draw", "log", "stats", "peek"):
                game.send(line)

    assert loaded(full_session(), save).ok
    for path in chance.sample(list(leaves(save)), sample(10, full=40)):
        game, file = full_session(), json.dumps(enlarged(save, path, enlarge))
        assert peak_bytes(play)[1] < 20 * limits.MEGABYTE + 30 * len(file), path
        assert all(len(shelf + record.name) < 700 for shelf, record in records(game)), path


KIT_STATE = ("play", "states", "kit", "state")


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("freeform", (*KIT_STATE, "clocks", 0, "segments"), 50_000_000, "1 to 40 segments"),
        ("freeform", (*KIT_STATE, "clocks", 0, "filled"), -50_000_000, "segments filled"),
        ("freeform", (*KIT_STATE, "decks", 0, "size"), 50_000_000, "over 50,000"),
        ("freeform", (*KIT_STATE, "decks", 0, "out", 0, "place"), 78, "not from that deck"),
        ("freeform", (*KIT_STATE, "counters", 0, "value"), 10**12, "12 digits"),
        ("freeform", (*KIT_STATE, "threads", 0, "name"), "x" * 201, "200 characters"),
        ("freeform", (*KIT_STATE, "threads"), [{"name": "a"}] * 5_000, "1,000"),
        ("freeform", (*KIT_STATE, "macros", 0, "dice"), "1+" * 999, "1,000 characters"),
        ("freeform", ("tables", 0, "id"), "x" * 4_000, "100 characters"),
        ("freeform", ("saved_by",), "a:" + "x" * 4_000, "300 characters"),
        ("freeform", ("play", "drawn"), {"omens": [10**9]}, "drawn card"),
        ("freeform", ("log", 3, "omitted", 0, "faces"), {"1": 10**9}, "impossible dice"),
        ("palace", ("play", "states", "palace-run", "state", "goal"), "x" * 10**6, "“goal”"),
        (
            "palace",
            ("play", "curtain", "states", "palace-run", "state", "goal"),
            "x" * 10**6,
            "goal",
        ),
        (
            "house",
            ("play", "states", "labyrinthiathan", "state", "people", "Ada", "health"),
            50_000_000,
            "health is over 1,000",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_limit(name, path, value, cause):
    part = save = deepcopy(save_of(name))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    answer = loaded(full_session(), save)
    assert not answer.ok
    assert cause in answer.text


@pytest.mark.parametrize("field", ["log", "tables", "players", "play"])
def test_millions_of_tiny_values_are_refused_before_they_are_decoded(field):
    text = json.dumps(save_of("freeform") | {field: "HERE", "checksum": "0"})
    file = text.replace('"HERE"', "[" + "[]," * 3_500_000 + "[]]").encode()
    answer, peak = peak_bytes(lambda: loaded(full_session(), file))
    assert "damaged" in answer.text
    assert peak < 3 * len(file)


def test_the_checksum_covers_every_field():
    save = json.loads(exported(refereed_game(full_session()), "export save"))
    checksum = save.pop("checksum")
    assert checksum == sha256(msgspec.json.encode(save, order="sorted")).hexdigest()


@pytest.fixture
def small_saves(monkeypatch):
    monkeypatch.setattr(limits, "SAVE_BYTES", limits.MEGABYTE)


def reloaded(game):
    answer, other = game.ok("export save"), full_session()
    assert loaded(other, files_in(answer)[0].data).ok
    return answer.text, other


def test_a_log_too_long_for_a_save_has_its_long_entries_cut(small_saves):
    game = full_session()
    game.play("note FIRST", *[f"note {'x' * 9_000}"] * 70, "roll 2000d6", "clock Duke 2/4")
    said, other = reloaded(game)
    assert "long entries cut" in said
    assert "FIRST" in other.ok("log first").text
    assert other.ok("stats").data == game.ok("stats").data
    assert "2/4" in other.ok("clocks").text


def test_a_log_that_is_still_too_long_loses_its_start(small_saves):
    game = full_session()
    game.play("note FIRST", *[f"note {'x' * 1_500}"] * 400, "note LAST", "undo")
    said, other = reloaded(game)
    assert "lacks the start of the log" in said
    assert "(undone)\nNote: LAST" in other.ok("log 3").text
    assert other.ok("log 3").text.count("(undone)") == 1
    assert "FIRST" in game.ok("log first").text


def test_tables_too_large_for_a_save_are_left_out(monkeypatch):
    game = full_session()
    game.play("import Small: a, b", f"import Large: {'x' * 4_000}, {'y' * 4_000}")
    game.play("table small", "table large")
    monkeypatch.setattr(limits, "SAVE_BYTES", 9_000)
    said, other = reloaded(game)
    assert "lacks the game's largest tables" in said
    other.ok("table small")


def test_a_long_journal_comes_in_parts(monkeypatch):
    monkeypatch.setattr(limits, "JOURNAL_BYTES", 10_000)
    game = full_session()
    game.play(*[f"note NOTE{number}. {'x' * 4_000}" for number in range(5)])
    assert "part=2" in game.ok("export markdown").text
    parts = "".join(exported(game, f"export markdown part={part}") for part in (1, 2, 3))
    assert [parts.count(f"NOTE{number}") for number in range(5)] == [1] * 5
    game.refused("export markdown part=4", "no part 4")


def test_an_old_games_huge_entries_are_read_one_at_a_time_and_exported_whole():
    game = full_session()
    game.play(*["note HERE"] * 12)
    huge = b"x" * 2_000_000 + b"END"
    log = [(shelf, record) for shelf, record in records(game) if shelf.startswith("log/")]
    game._store.commit([Put(s, r.name, r.value.replace(b'"HERE"', b'"%b"' % huge)) for s, r in log])
    page, peak = peak_bytes(lambda: game.ok("log 30"))
    assert len(page.text) < limits.LOG_PAGE_BYTES
    assert page.data["more"]
    assert peak < 6 * len(huge)
    assert exported(game, "export save").count("END") == 12
    assert exported(game, "export lonelog").count("END") == 12


def test_a_save_reads_no_more_tables_than_it_could_hold(monkeypatch):
    game = full_session()
    for number in range(9):
        game.play(f"import T{number}x: {'x' * 4_000}, {'y' * 4_000}", f"table t{number}x")
    monkeypatch.setattr(limits, "SAVE_BYTES", 20_000)
    read, get = set(), game._store.get
    monkeypatch.setattr(game._store, "get", lambda *key: read.add(key) or get(*key))
    assert "lacks the game's largest tables" in game.ok("export save").text
    assert len({name for shelf, name in read if shelf.startswith("tables/")}) == 3
