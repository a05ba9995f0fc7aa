import pytest

from oddie import Refusal
from oddie.parts import Inventory, Thing


class Gem(Thing):
    worth: int = 0


def test_a_counted_thing_joins_those_of_its_name_and_others_stay_apart():
    things = []
    for thing in (Thing("Nails", 3), Thing("Rope"), Thing("Nails", 4), Thing("Rope")):
        Inventory(things).add(thing)
    assert list(map(str, things)) == ["Nails (7)", "Rope", "Rope"]


def test_taking_some_leaves_the_rest_and_taking_the_last_leaves_nothing():
    things = [Gem("Pearls", 5, worth=9)]
    assert Inventory(things).take("Pearls", 2) == Gem("Pearls", 2, worth=9)
    assert things == [Gem("Pearls", 3, worth=9)]
    Inventory(things).take("Pearls", 3)
    assert things == []


def test_with_no_number_all_of_the_first_of_that_name_moves():
    source, target = [Thing("Nails", 3), Thing("Nails", 9)], [Thing("Nails", 1)]
    assert Inventory(source).count("Nails") == 12
    assert Inventory(source).move("Nails", Inventory(target)) == Thing("Nails", 3)
    assert (source, target) == ([Thing("Nails", 9)], [Thing("Nails", 4)])


def test_one_of_a_single_thing_is_that_thing():
    things = [Thing("Rope")]
    assert Inventory(things).find("Rope", 1) == Thing("Rope")
    assert things == [Thing("Rope")]
    assert Inventory(things).take("Rope", 1) == Thing("Rope")
    assert things == []


@pytest.mark.parametrize(
    ("name", "number", "reason"),
    [
        ("Nails", 4, "only 3"),
        ("Nails", 0, "from 1 to 3"),
        ("Nails", -1, "from 1 to 3"),
        ("Rope", 2, "only one"),
        ("Rope", 0, "only one"),
        ("Lamp", None, "no “Lamp”"),
    ],
)
def test_a_refusal_changes_nothing(name, number, reason):
    source, target = [Thing("Nails", 3), Thing("Rope")], []
    with pytest.raises(Refusal, match=reason):
        Inventory(source).move(name, Inventory(target), number)
    assert (source, target) == ([Thing("Nails", 3), Thing("Rope")], [])


def test_names_say_how_many_are_left():
    assert Inventory([Thing("Nails", 3), Thing("Rope")]).names() == {"Nails": "3 left", "Rope": ""}
