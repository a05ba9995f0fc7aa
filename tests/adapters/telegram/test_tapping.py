"""Whole scenes in which the players only tap. Run it with -s to read them as on a phone."""

import re

import pytest

from tests.support.phones import Tappers, on_a_phone

PLAYERS = ("Ann", "Bob", "Cat")


@pytest.mark.parametrize(
    ("system", "way_in"), [("palace-run", "begin"), ("labyrinthiathan", "explore")]
)
def test_three_newcomers_get_from_the_welcome_to_the_first_room(telegram, system, way_in):
    table = Tappers(telegram, *PLAYERS)
    table.group.add_bot()
    table.group.saying("I am Oddie")
    table.tap("Ann", f"new {system}")
    opening = table.group.sent[-1]
    join = next(label for label in opening.buttons if label.startswith("join"))
    assert [opening.press(table.people[name], join) for name in PLAYERS] == ["", "", ""]
    table.group.settle()
    table.tap("Cat", way_in)
    print(on_a_phone(table.group))
    telegram.until(lambda: table.group.keyboards == table.group.sent[-1:])
    listed = table.group.ask(table.people["Ann"], "/players").text
    assert all(re.search(rf"{name}\W+(owner\W+)?\w", listed) for name in PLAYERS)
    assert table.group.ask(table.people["Ann"], "/map").photo


@pytest.fixture
def seeded(api, start):
    """A bot of the test's own, so that its dice do not depend on other tests."""
    start()
    return api


def refereed(telegram, system):
    table = Tappers(telegram, "Gil", *PLAYERS)
    table.type("Gil", f"/new {system}", table.group)
    table.type("Gil", "/referee", table.group)
    for name in PLAYERS:
        table.tap(name, "join")
    return table, table.people["Gil"].chat


def show(table, since):
    """Prints what has been sent since the last counts, and gives the new ones."""
    print(f"\n== The group\n{on_a_phone(table.group, since[0])}")
    print(f"== The referee\n{on_a_phone(table.chats[1], since[2])}")
    counts = [now - before for now, before in zip(table.counts(), since, strict=True)]
    print("== group: {} messages, {} buttons; referee: {} messages, {} buttons".format(*counts))
    return table.counts()


def whose_move(table):
    """The player whom the latest keyboard is for, or None if it is the referee's move."""
    text = table.group.ask(table.people["Gil"], "/waiting").text
    table.group.sent.pop()
    return next((name for name in PLAYERS if name in re.split(", | and ", text)[0]), None)


def test_a_refereed_fight_of_three_against_two_in_freeform(seeded):
    table, screen = refereed(seeded, "freeform")
    table.type("Gil", "track all hp=40/40")
    since = table.counts()
    table.type("Gil", 'foe Goblin count=2 hp=10 attack="d20+3" damage="d6"')
    table.type("Gil", "initiative rolled 20 15 10 18 5")
    while "Goblin 2 is down" not in table.group.text:
        if player := whose_move(table):
            table.tap(player, "roll")
            table.tap("Gil", "track", screen)
            table.tap(player, "next")
        else:
            for start in ("as ", "track", "next"):
                table.tap("Gil", start, screen)
        if "Round" in table.group.sent[-1].text:
            since = show(table, since)
    table.tap("Gil", "initiative end", screen)
    show(table, since)
    assert "Round 2" in table.group.text
    assert not any("hp-" in label for sent in table.group.sent for label in sent.buttons)


def test_a_refereed_fight_of_three_against_two_in_labyrinthiathan(seeded):
    table, screen = refereed(seeded, "labyrinthiathan")
    since = table.counts()
    for line in ("foe Sawbones health=1", "foe Orderly health=1", "fight"):
        table.type("Gil", line)
    while not all(f"{foe} is out" in table.group.text for foe in ("Sawbones", "Orderly")):
        if player := whose_move(table):
            table.tap(player, "as Josiah attack" if player == "Bob" else "attack")  # With his Edge.
        elif any(label.startswith("resolve") for label in table.offered()):
            table.tap("Gil", "resolve")
            since = show(table, since)
        else:
            table.tap("Gil", "as ", screen)
    assert "The fight is over" in table.group.sent[-1].text
    labels = [label for sent in table.group.sent for label in sent.buttons]
    the_beasts = ("as Sawbones", "as Orderly", "truce", "amend")
    assert not any(label.startswith(the_beasts) for label in labels)
