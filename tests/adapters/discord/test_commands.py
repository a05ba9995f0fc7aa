"""Slash commands, their completions and their forms."""

import pytest


def test_roll_has_a_command_of_its_own_whose_answer_is_public(channel, ada):
    used = channel.use(ada, "roll", "d1+6")
    assert (used.answer.text, used.answer.reader, used.response) == ("d1 [1] + 6 → 7", None, 4)


def test_the_own_commands_are_those_of_oddies_menu(discord):
    names = {each["name"] for each in discord.commands}
    assert {"oddie", "roll", "ask", "say", "new", "help"} <= names
    assert 20 <= len(names) <= 26
    assert [each["type"] for each in discord.command("import")["options"]] == [3, 11]


def test_any_line_goes_through_oddie_and_the_table_is_told_what_it_was(channel, ada):
    assert channel.ask(ada, "roll d1+6").text == "▸ Ada: roll d1+6\nd1 [1] + 6 → 7"


def test_each_channel_thread_and_direct_chat_has_its_own_game(discord, channel, ada, bo):
    places = [(channel, ada), (discord.channel(channel), ada), (ada.direct, ada), (bo.direct, bo)]
    for number, (place, user) in enumerate(places):
        place.ask(user, f"note Clue {number}.")
    for number, (place, user) in enumerate(places):
        log = place.ask(user, "log").text
        assert [n for n in range(len(places)) if f"Clue {n}" in log] == [number]


@pytest.mark.parametrize("line", ["rol d6", "roll 1d1!", "help", "games"])
def test_errors_and_help_are_ephemeral(channel, ada, line):
    assert channel.ask(ada, line).reader is ada
    assert channel.settle(ada) == []


def test_commands_are_shown_as_discord_takes_them(channel, ada):
    text = channel.ask(ada, "new freeform").text
    assert "/join Wren" in text
    assert "/oddie thread " in text
    listed = channel.ask(ada, "help").text
    assert ("/roll" in listed, "whisper" in listed, listed.count("/oddie")) == (True, True, 1)


def test_completions_are_whole_lines_for_this_game(channel, ada):
    channel.play((ada, "new palace-run"), (ada, 'join "Old Tom" rope'), (ada, "begin"))
    assert channel.completions(ada, "oddie", "daw") == ["dawdle"]
    begun = channel.completions(ada, "oddie", "g")
    assert begun.index("go") < begun.index("go north")
    assert channel.completions(ada, "oddie", "go n")[:2] == ["go n", "go north"]
    assert "go south" in channel.completions(ada, "oddie", "go ")
    assert "as Old Tom go south" in channel.completions(ada, "oddie", "as Old Tom go")
    assert channel.completions(ada, "sheet", "old t") == ["old t", '"Old Tom"']
    assert channel.completions(ada, "oddie", "")[0].startswith("go ")
    assert channel.completions(ada, "oddie", "note " + "long " * 30) == []


def test_completions_keep_the_referees_secrets_and_follow_them_into_private(channel, ada, bo):
    channel.play((ada, "new freeform"), (ada, "referee"), (bo, "join Wren"))
    channel.play((ada, "page Traitor: the steward"))
    assert "pages Traitor" in channel.completions(ada, "oddie", "pages t")
    assert "pages Traitor" in ada.direct.completions(ada, "oddie", "pages t")
    assert channel.completions(bo, "oddie", "pages t") == ["pages t"]


@pytest.mark.parametrize(("name", "words"), [("note", None), ("oddie", "Note")])
def test_a_note_with_no_words_opens_a_form(channel, ada, name, words):
    answer = channel.use(ada, name, words).submit("The ferry left.\n\nWe swam.").answer
    assert answer.reader is None
    assert "The ferry left.\n\nWe swam." in answer.text


def test_a_closing_backslash_opens_a_form_for_any_line(channel, ada):
    opened = channel.use(ada, "oddie", "import \\").acknowledged()
    assert opened.result["components"][0]["component"]["value"] == "import "
    opened.submit("import\n# Weather\n1. Hail\n2. Hail again").acknowledged()
    assert "Hail" in channel.ask(ada, "table weather").text


def test_real_dice_are_given_in_a_form(channel, ada):
    channel.ask(ada, "set dice ask")
    question = channel.use(ada, "roll", "d1000").answer
    assert "→ 987" in question.press(ada, "Enter").submit("987").answer.text
    assert "→" in channel.use(ada, "roll", "d6").answer.press(ada, "Roll for me").answer.text


def test_a_mention_names_its_user_and_nobody_else(discord, channel, ada, bo):
    bob = discord.user("Bob")
    channel.play((bob, "join Bob"), (ada, f"whisper {bo.mention} The crown is paper."))
    bo.direct.saying("crown is paper")
    assert bob.direct.seen_by(bob) == []


def test_a_players_text_is_only_text_and_notifies_nobody(channel, ada, bo):
    text = "@everyone <@&1> <t:1> ||x|| `a` \\ [a](http://b/c_d_e) # ~~z~~"
    answer = channel.use(ada, "roll", f"d6 {text} {bo.mention}").answer
    assert f"{text} @Bo" in answer.text
    assert answer.notifies == []
