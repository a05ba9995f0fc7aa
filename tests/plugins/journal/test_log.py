import re

from tests.support.journals import refereed_game


def numbers(answer):
    return [int(number) for number in re.findall(r"entry (\d+)", answer.text)]


def test_pages_lead_back_through_every_entry_once(table):
    table.play(*(f"note entry {number}" for number in range(25)))
    newest = table.ok("log", more=True)
    middle = table.ok(newest.next[0], more=True)
    oldest = table.ok(middle.next[0], more=False)
    assert numbers(oldest) + numbers(middle) + numbers(newest) == list(range(25))
    assert "no page 4" in table.ok("log page=4").text


def test_a_search_wants_every_word_whatever_its_case_or_accents(table):
    table.play("note entry 1 Café steward", "note entry 2 steward", "note entry 3 STEWARD, cafe")
    assert numbers(table.ok("log steward cafe")) == [1, 3]
    first = table.ok("log 1 cafe")
    assert (numbers(first), numbers(table.ok(first.next[0]))) == ([3], [1])
    assert "Nothing in the log mentions" in table.ok("log butler").text


def test_a_number_is_a_count_unless_marked(table):
    table.play("note entry 4096", "note entry 7")
    table.refused("log 4096", "log #4096")
    assert numbers(table.ok("log #4096")) == [4096]


def test_a_search_finds_only_what_the_reader_may_see(table):
    refereed_game(table)
    assert "Nothing in the log" in table.ok("eve: log whispered").seen_by("eve")
    answer = table.ok("bob: log whispered")
    assert "In private:\nyou to bob: WHISPERED" in answer.to("bob")
    assert "WHISPERED" not in answer.to("table")


def test_a_search_cannot_tell_which_command_was_secret(table):
    table.play("new freeform", "referee", "bob: secret spark")
    assert "Nothing in the log" in table.ok("eve: log spark").text
    table.ok("bob: log spark", entries=1)


def test_recap_tells_what_happened_since_the_reader_last_acted(table):
    table.play("bob: note entry 1", "note entry 2", "note entry 3")
    assert numbers(table.ok("bob: recap")) == [2, 3]
    assert table.ok("recap").text.startswith("Where the story stands")


def test_a_long_absence_is_a_short_story_of_scenes_and_not_of_dice(table):
    table.play("bob: join Bo")
    for number in range(30):
        table.play(
            f"scene Place {number} rolled 1", "roll d1000 rolled 987", f"note entry {number}"
        )
    table.play("note A false start.", "undo", "bob: say Hello again.")
    text = table.ok("bob: recap").text
    assert len(text.splitlines()) <= 15
    assert "Place 20" in text.splitlines()[1]
    assert numbers(table.ok("bob: recap"))[-1] == 29
    assert not any(words in text for words in ("987", "false start"))


def test_me_tells_what_a_character_does(table):
    table.play("join Wren")
    assert table.ok("me bars the door.").text == "Wren bars the door."


def test_an_old_map_is_retold_by_its_title(table):
    table.play("new palace-run", "referee", "prep 3")
    retold = table.ok("log").text
    assert "(A map: The palace.)" in retold
    assert "┌" not in retold


def test_a_recap_leaves_out_set_up_prompts_and_upkeep(table):
    table.play("new freeform Heist", "join Ada", "bob: join Bo", "scene Ford rolled 1", "scene end")
    table.play("thread Toll", "thread rename Toll Fare", "thread remove Fare", "shuffle tarot")
    table.play("vote Way: marsh, pass", "choose 1", "vote close", "call Bo d6", "track hp=3")
    for reader in ("eve", "you"):
        text = table.ok(f"{reader}: recap").text
        assert "Ada's hp: 3" in text
        procedure = (
            "Heist",
            "Raise it",
            "is now",
            "off the list",
            "shuffled",
            "has voted",
            "roll d6",
        )
        assert [words for words in procedure if words in text] == []
