import pytest

from oddie import Aside, File, Grid, Letter, Message, Player, Story, Styled
from oddie_adapters.telegram.rendering import render
from tests.support.bot_api_rules import read_text

NASTY = r"\ <b>&_* [red] </code> &amp; @room @someone"


def rendered(*blocks, **more):
    return render(Letter("1", "telegram:-1", Message(None, blocks), **more))


def test_users_text_is_shown_as_text_and_notifies_nobody(telegram):
    eve = telegram.user("<i>@everyone")
    said = telegram.group(eve).ask(eve, f"/say {NASTY} \x1b[31m \ud83d")
    assert said.text.startswith(f"<i>@everyone: “{NASTY}")
    assert "\x1b" not in said.text
    assert said.notifies == []


@pytest.mark.parametrize("word", ["🐉🐉🐉", "<&&&&>", "@someone"])
def test_a_long_reply_is_split_between_words_and_no_buttons_come_before_its_end(
    group, people, word
):
    group.say(people[0], "/note " + f"{word} " * 400)
    group.say(people[0], "/note " + f"{word} " * 400)
    group.say(people[0], "/note " + f"{word} " * 200)
    known = len(group.settle())
    group.say(people[0], "/log" if word != "@someone" else "/log 1")
    *most, last = group.settle()[known:]
    assert most
    assert not any(message.rows or message.notifies for message in most)
    words = " ".join(message.text for message in [*most, last]).split()
    assert words.count(word) == (1000 if word != "@someone" else 200)


def test_every_total_of_a_huge_roll_arrives(group, people):
    group.say(people[0], "/roll 20#500d100")
    assert "".join(message.text for message in group.settle()).count("→") >= 20


def test_the_whole_help_arrives(telegram, group, people):
    group.say(people[0], "/help all")
    text = " ".join(message.text for message in group.settle())
    assert all(summary in text for summary in telegram.until(lambda: telegram.menus[None]).values())


def test_a_very_long_reply_comes_as_a_file():
    first, whole = rendered(*(Story(f"Line {number} " * 100) for number in range(100)))
    assert first.html.startswith("Line 0")
    assert b"Line 99" in whole.file.data


@pytest.mark.parametrize("length", [1_000, 1_020, 4_080, 4_096, 4_097])
def test_pings_and_captions_fit_at_the_edges(length):
    pings = [Player("telegram:7", "🐉 <Bo>")]
    parts = rendered(Aside([Styled("x" * length)]), File("../a/b.md", b"1"), pings=pings)
    read = [read_text(p.html, "HTML", 1_024 if p.file else 4_096) for p in parts if p.html]
    assert "".join(text for text, _ in read).count("x") == length
    assert ("text_link", "🐉 <Bo>", "tg://user?id=7") in read[-1][1]
    assert parts[-1].file.name == "b.md"


@pytest.fixture
def palace(group, people):
    for line in ("/new palace-run", "/join Wren", "/begin"):
        group.ask(people[0], line)
    return group


def test_a_map_is_a_photo_with_the_next_steps(palace, people):
    chart = palace.ask(people[0], "/map")
    assert chart.photo
    assert chart.buttons


def test_a_group_that_forbids_photos_is_told_so(palace, people):
    palace.takes_photos = False
    assert "would not take the picture" in palace.ask(people[0], "/map").text


def test_a_narrow_table_is_lined_up_and_a_wide_one_is_left_to_wrap():
    (narrow,) = rendered(Grid([("2", "25%"), ("10", "75%")], ("Total", "Chance")))
    assert narrow.html == "<code>Total Chance\n2     25%\n10    75%</code>"
    (wide,) = rendered(Grid([("2", "long " * 10)], ("Total", "Chance")))
    assert "<code>" not in wide.html
