"""A refereed session of Cairn, by tapping. Run it with -s to read it as on a phone."""

import re

from tests.support.phones import Tappers, on_a_phone

PLAYERS = ("Ann", "Bob")
# No die of the fight, and no character's number, is as high as these.
WIGHT = 'foe Wight hp=23 str=21 wil=37 damage="d4"'


def test_two_players_make_characters_and_fight_a_hidden_foe(api, start):
    start()
    table = Tappers(api, "Gil", *PLAYERS)
    group, screen = table.group, table.people["Gil"].chat
    table.type("Gil", "/new cairn", group)
    table.type("Gil", "/referee", group)
    for name in PLAYERS:
        table.tap(name, "join")
        for option in ("choose 2", "choose 5", "choose 1"):  # A fighter, a marchguard, no swap.
            table.tap(name, option)
    assert group.text.count("Background: marchguard") == 2

    table.type("Gil", "/room Barrow mouth", group)
    table.type("Gil", "/door north", group)
    table.type("Gil", WIGHT)
    table.tap("Ann", "go north")
    assert "Wight" not in group.text
    since = len(group.sent)
    table.type("Gil", "foes")
    table.tap("Gil", "foe reveal", screen)
    for name in PLAYERS:
        table.tap(name, "engage")
    table.tap("Gil", "strike", screen)
    if "aid" in table.offered():
        table.tap("Bob", "aid")
    table.type("Gil", "morale rolled 19")
    for turn in range(30):
        if "Wight is down" in group.text:
            break
        table.tap(PLAYERS[turn % 2], "attack")
    table.tap("Ann", "save dex")
    print(f"== The group\n{on_a_phone(group)}\n== The referee\n{on_a_phone(screen)}")

    assert "Wight is down" in group.text
    assert re.search(r"HP 23 → \d+", screen.text)
    assert re.search(r"STR 21 → \d+", screen.text)
    seen = [text for sent in group.sent[since:] for text in (sent.text, *sent.buttons)]
    assert not [text for text in seen if re.search(r"(?m)\b(23|21|37)\b|^Wight: ", text)]
    about_the_wight = re.findall(r"^.*(?:attacks Wight|Wight · ).*$", group.text, re.MULTILINE)
    assert about_the_wight
    assert not [line for line in about_the_wight if re.search(r" vs | = |armor", line)]
    assert not [name for name in PLAYERS if "Wight" in table.people[name].chat.text]
