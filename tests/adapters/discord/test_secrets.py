import pytest

from oddie_adapters.discord.sending import CLOSED_TRIES
from tests.support.discord_people import BOT, VIEW

SECRET = "the crown is paper"


def in_the_open(channel):
    """All that anyone there can read, with the commands behind the answers."""
    return str([(each.json, each.behind and each.behind.data) for each in channel.seen_by()])


@pytest.fixture
def table(channel, ada, bo):
    """Ada referees, and Bo plays."""
    channel.play((ada, "new freeform Heist"), (ada, "referee"), (bo, "join Wren"))
    return channel


@pytest.mark.parametrize(
    "line", [f"whisper Ada {SECRET}", f"secret roll d6 {SECRET}", f"secret note {SECRET}"]
)
def test_a_secret_is_ephemeral_for_its_sender_and_direct_for_the_referee(table, ada, bo, line):
    answer = table.ask(bo, line)
    assert (answer.reader, SECRET in answer.text) == (bo, True)
    ada.direct.saying(SECRET)
    assert "Bo" in table.settle(bo)[-1].text
    assert SECRET not in in_the_open(table)


def test_an_ephemeral_message_repeats_none_of_the_tables_buttons(channel, ada):
    channel.play((ada, "new palace-run"), (ada, "join Wren"), (ada, "begin"))
    assert channel.ask(ada, "secret roll d6").buttons == {}
    assert any(label.startswith("go north") for label in channel.saying("in secret").buttons)


def test_a_mistyped_secret_is_refused_in_private(table, bo):
    assert table.ask(bo, f"whispr Ada {SECRET}").reader is bo
    table.settle(bo)
    assert SECRET not in in_the_open(table)


def test_a_slow_answer_is_deferred_in_private_whatever_it_turns_out_to_be(discord, table, bo):
    discord.fault = lambda method, path: path == "files" and 1.6
    slow = table.use(bo, "import", file=("Weather.txt", b"Hail\nSleet\n"))
    behind = [table.use(bo, "oddie", line) for line in (f"secret note {SECRET}", "roll d1+6")]
    assert [each.acknowledged().response for each in (slow, *behind)] == [5, 5, 5]
    assert table.saying(SECRET, bo).reader is bo
    assert table.saying("→ 7").text.startswith("▸ Bo: roll d1+6")
    discord.until(lambda: not any(each.is_placeholder for each in table.messages))
    assert SECRET not in in_the_open(table)


def test_a_reply_to_a_whisper_whispers_back(table, ada, bo):
    table.ask(ada, f"whisper Wren {SECRET}")
    bo.direct.say(bo, "I pocket it anyway.", reply_to=bo.direct.saying(SECRET))
    ada.direct.saying("pocket it")
    assert "pocket it" not in str(table.settle(bo) and in_the_open(table))


def test_secrets_wait_for_closed_messages_and_are_collected_with_a_button(discord, table, ada, bo):
    bo.takes_messages, refused = False, discord.refusals[403]
    for number in range(CLOSED_TRIES + 3):
        table.ask(ada, f"whisper Wren {SECRET} {number}")
    notice = table.saying("for your eyes only")
    assert "Nothing is waiting" in notice.press(discord.user("Cy"), "Show me").answer.text
    shown = notice.press(bo, "Show me")
    discord.until(lambda: len(shown.messages) == CLOSED_TRIES + 3)
    assert [(x.reader, x.text[-1]) for x in shown.messages] == [(bo, n) for n in "012345"]
    assert discord.refusals[403] - refused <= CLOSED_TRIES
    shown.messages[-1].press(bo, "Reply").submit("I pocket it anyway.")
    ada.direct.saying("pocket it")
    table.settle(bo)
    assert SECRET not in in_the_open(table)
    assert "pocket it" not in in_the_open(table)


def test_a_waiting_secret_comes_with_its_readers_next_command(table, ada, bo):
    bo.takes_messages = False
    table.ask(ada, f"whisper Wren {SECRET}")
    table.saying("for your eyes only")
    assert table.use(bo, "roll", "d6").answer.reader is None
    assert table.saying(SECRET, bo).reader is bo


def test_the_referees_prep_in_direct_messages_stays_there(table, ada, bo):
    before = table.settle(bo)
    ada.direct.say(ada, f"note {SECRET}")
    kept = ada.direct.saying(SECRET)
    assert table.settle(bo) == before
    kept.press(ada, "post")
    table.saying(SECRET)


def test_where_the_bot_may_not_post_only_the_sender_is_told(table, ada, bo):
    table.set_rights(BOT, VIEW)
    table.use(bo, "oddie", f"whisper Ada {SECRET}")
    assert table.saying("I may not post here", bo).reader is bo
    assert SECRET not in in_the_open(table)
