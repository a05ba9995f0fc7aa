import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddie_palace_run
import oddie_sparks
from oddie.testing import Session
from tests.support.samples import sample

OPPOSITE = {"north": "south", "east": "west", "up": "down"}
OPPOSITE |= {back: way for way, back in OPPOSITE.items()}
STEP = {"north": (0, 0, -1), "south": (0, 0, 1), "east": (0, 1, 0), "west": (0, -1, 0)}
STEP |= {"up": (1, 0, 0), "down": (-1, 0, 0)}
EXITS = [("north", "east"), ("north", "south"), ("north", "west")]
EXITS += [("south", "east"), ("south", "west"), ("east", "west")]


def started(seed, *first):
    table = Session(oddie_palace_run, oddie_sparks, seed=seed)
    table.play("new palace-run", *first, "join Ada", "join Bo")
    return table, table.ok("begin")


def wander(table, answer, choices):
    """Follows the next steps that go somewhere, yielding after each."""
    for choice in choices:
        steps = [s for s in answer.next if s.split()[0] in ("go", "flee", "search")]
        if not steps:
            return
        answer = table.ok(steps[choice % len(steps)])
        yield answer


def check_geometry(chart):
    rooms = {room["id"]: room for room in chart["rooms"]}
    cells = {id: (room["floor"], room["x"], room["y"]) for id, room in rooms.items()}
    assert len(set(cells.values())) == len(rooms)
    for id, room in rooms.items():
        for way, other in room["doors"].items():
            if other is not None:
                assert rooms[other]["doors"][OPPOSITE[way]] == id
                gap = tuple(b - a for a, b in zip(cells[id], cells[other], strict=True))
                assert gap == STEP[way] or max(map(abs, gap)) >= 5


def has_a_way_on(chart):
    rooms = {room["id"]: room for room in chart["rooms"]}
    reached = [chart["here"]]
    for id in reached:
        reached += {to for to in rooms[id]["doors"].values() if to and to not in reached}
    return any(None in rooms[id]["doors"].values() for id in reached)


walks = st.lists(st.integers(0, 5), min_size=30, max_size=60)


@settings(max_examples=sample(8, full=30))
@given(st.integers(0, 10_000), walks, st.sampled_from([(), ("prep 15",)]))
def test_doors_work_both_ways_with_one_room_to_a_cell(seed, choices, first):
    table, answer = started(seed, *first)
    for _ in wander(table, answer, choices):
        check_geometry(table.ok("map").data)
    check_geometry(table.ok("peek map").data)


def beside(cell, way):
    return tuple(a + b for a, b in zip(cell, STEP[way], strict=True))


def tightest_exits(chart, way):
    """The face of the exits die that does most to close the palace, for the room behind a door."""
    cells = {room["id"]: (room["floor"], room["x"], room["y"]) for room in chart["rooms"]}
    new = beside(cells[chart["here"]], way)
    taken = {*cells.values(), new}

    def openness(pair):
        ahead = [beside(new, side) for side in pair if beside(new, side) not in taken]
        return len(ahead), sum(x * x + y * y for _, x, y in ahead)

    return 1 + EXITS.index(min(EXITS, key=openness))


@pytest.mark.parametrize("seed", range(6))
def test_the_palace_never_seals(seed):
    """Fair dice seldom close a palace, so these are chosen to close it again and again."""
    table, answer = started(seed, "set errand off")
    new_doors = 0
    for _ in range(80):
        chart = table.ok("map").data
        assert has_a_way_on(chart)
        line = next(step for step in answer.next if step.startswith("go "))
        way = line.removeprefix("go ")
        if chart["rooms"][chart["here"] - 1]["doors"][way] is None:
            line += f" rolled 1 1 {tightest_exits(chart, way)} 3 1"
        answer = table.ok(line)
        new_doors += "a new way" in answer.text
    assert new_doors >= 3


@settings(max_examples=sample(8, full=30))
@given(st.integers(0, 10_000), walks)
def test_any_walk_leaves_a_way_on(seed, choices):
    table, answer = started(seed, "set length 1000")
    for answer in wander(table, answer, choices):  # noqa: B020
        assert "new palace-run" in answer.next or has_a_way_on(table.ok("map").data)


def test_a_dead_end_opens_a_new_door():
    table, _ = started(1)
    table.ok("summon hungry guards")
    table.ok("flee rolled 20 1 1 1 2")
    table.ok("go north rolled 1 1 4 2")
    table.ok("go east rolled 1 1 5 2")
    assert "a new way" in table.ok("go south rolled 1 1 3 2").text
    assert has_a_way_on(table.ok("map").data)


def test_a_dead_ends_new_door_is_in_a_wall_and_may_be_a_secret_one():
    table, _ = started(1, "gm: referee")
    table.play("gm: summon hungry guards", "flee rolled 20 1 1 1 3 1")
    table.play("go north rolled 1 1 4 3 1", "go east rolled 1 1 5 3 1")
    secret_door_east = [(6, 1), (6, 1), (6, 3), (6, 4), (6, 2), (2, 1)]
    answer = table.ok("go south", [*secret_door_east, (2, 1)], doors=["north", "east", "west"])
    assert "a new way east" in answer.text


def test_a_far_door_leads_five_cells_off():
    table, _ = started(1)
    table.play("go north rolled 2 1 2 4 4", "go north rolled 5 5 2 3 1")
    near, far = table.ok("map").data["rooms"][1:]
    assert max(abs(far[axis] - near[axis]) for axis in "xy") == 5


def test_the_first_way_offered_leads_toward_an_unexplored_door():
    table, _ = started(1)
    table.play("go north rolled 1 1 4 3 1", "go east rolled 1 1 5 3 1")
    steps = table.ok("go south rolled 1 1 3 3 1").next
    assert [step for step in steps if step.startswith("go ")] == ["go west", "go north"]


def test_the_lost_get_their_map_back_in_a_room_that_they_know():
    table, _ = started(1)
    table.play("summon hungry guards", "flee rolled 20 1 1 1 3 1")
    while True:
        rooms = table.ok("peek map").data["rooms"]
        x, y = rooms[-1]["x"], rooms[-1]["y"]
        way = ("west" if x > 0 else "east") if x else ("north" if y > 0 else "south")
        table.send(f"door {way}")
        if abs(x) + abs(y) == 1:
            break
        assert "You know this room" not in table.ok(f"go {way} rolled 1 1 1 3 1").text
    assert len(table.ok("map").data["rooms"]) == len(rooms) - 1
    assert "You know this room" in table.ok(f"go {way}").text
    assert len(table.ok("map").data["rooms"]) == len(rooms)


@settings(max_examples=sample(4, full=15))
@given(st.integers(0, 10_000), walks)
def test_undo_and_redo_restore_each_state(seed, choices):
    table, answer = started(seed)

    def state():
        return [table.ok(line).data for line in ("peek map", "status", "sheet Ada", "sheet Bo")]

    states = [state()]
    for _ in wander(table, answer, choices[:25]):
        if state() != states[-1]:
            states.append(state())
    for step, targets in (("undo", states[-2::-1]), ("redo", states[1:])):
        for target in targets:
            before = state()
            while state() == before:
                table.ok(step)
            assert state() == target


@pytest.mark.parametrize("seed", range(20))
def test_following_the_first_step_finishes_the_run(seed):
    table = Session(oddie_palace_run, oddie_sparks, seed=seed)
    answer = table.ok("new palace-run")
    for _ in range(3_000):
        answer = table.ok(answer.next[0])
        if "new palace-run" in answer.next:
            break
    table.ok("status", phase="over")


@pytest.mark.parametrize("seed", range(10))
def test_every_step_offered_can_be_taken(seed):
    table, answer = started(seed, "set length 15")
    choose = random.Random(seed).choice
    for _ in range(3_000):
        answer = table.ok(choose(answer.next))
        if "new palace-run" in answer.next:
            break
    table.ok("status", phase="over")


def test_unique_rooms_do_not_repeat_until_used_up():
    table, _ = started(1)
    count = next(t["rows"] for t in table.ok("tables").data["tables"] if t["id"] == "unique-rooms")
    names = {table.ok("go north rolled 1 1 2 4 5").data["room"] for _ in range(count)}
    assert len(names) == count >= 20


def test_two_runs_read_differently():
    assert len({started(seed)[1].text for seed in range(10)}) == 10


def test_it_plays_without_sparks():
    table = Session(oddie_palace_run)
    table.play("new palace-run", "join Ada")
    table.ok("begin rolled 2 3", room="Gallery", contents="Pillows")
    assert "not as it seemed" in table.ok("ask Really? rolled 11", twist=True).text


@pytest.mark.parametrize(
    ("contents", "known"),
    [
        (5, "north to the Kitchen (Banquet), south to the Kitchen (Plants)."),
        (1, "north to the Kitchen (Plants), south to another Kitchen (Plants)."),
    ],
)
def test_two_rooms_of_one_name_are_told_apart_from_between_them(contents, known):
    table = Session(oddie_palace_run, oddie_sparks)
    table.play("new palace-run", "set errand off", "join Ada rope", "begin rolled 1 1")
    table.play(f"go north rolled 5 {contents} 2 5", "go south", "go south rolled 5 1 2 5")
    assert f"Known: {known}" in table.ok("go north").text
