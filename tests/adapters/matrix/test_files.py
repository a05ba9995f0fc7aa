import pytest

WEATHER = b"# Weather\n\n| d2 | Sky |\n|---|---|\n| 1 | Hail |\n| 2 | Fog |\n"


@pytest.mark.parametrize("encrypted", [True, False])
def test_a_table_is_imported_from_a_file_with_a_caption(bot, ada, encrypted):
    room = bot.room(ada, encrypted=encrypted)
    sent = ada.attach(room.id, "weather.md", WEATHER, caption="!import")
    assert "Weather" in room.answer(ada, sent).text
    assert "Fog" in room.ask(ada, "!table weather rolled 2").text


def test_a_table_is_imported_by_replying_to_its_file(bot, ada):
    room = bot.room(ada)
    file = ada.attach(room.id, "!weather.md", WEATHER)
    quoted = f"> <{ada.id}> sent a file.\n\n!import"
    (imported,) = room.after(
        ada, lambda: ada.say(room.id, quoted, {"m.in_reply_to": {"event_id": file}})
    )
    assert "Weather" in imported.text
    assert file not in [message.answers for message in room.messages(ada)]


@pytest.mark.parametrize("claimed_size", [None, 10])
def test_a_file_over_the_limit_is_refused_whatever_size_it_claims(bot, ada, claimed_size):
    room = bot.room(ada)
    sent = ada.attach(room.id, "big.md", b"x" * (2**20 + 1), "!import", claimed_size)
    assert "limit of 1 MB" in room.answer(ada, sent).text


def test_a_command_that_takes_no_file_may_reply_to_one(bot, ada):
    room = bot.room(ada)
    film = ada.attach(room.id, "film.mp4", b"x", claimed_size=2**30)
    assert "4321" in room.ask(ada, "!roll 1d1+4320", {"m.in_reply_to": {"event_id": film}}).text


@pytest.mark.parametrize("url", ["mxc://localhost/gone", "mxc://../..", "weather.md"])
def test_a_file_that_is_not_there_gets_one_line(bot, ada, url):
    reply = bot.room(ada).ask(ada, "!import", msgtype="m.file", filename="a.md", url=url)
    assert "could not fetch" in reply.text


def test_a_journal_goes_up_encrypted_under_its_base_name(bot, ada):
    room = bot.room(ada)
    room.ask(ada, "!note The bridge is out.")
    file = room.ask(ada, "!export markdown ../notes/story.md")
    assert (file.content["msgtype"], file.content["filename"]) == ("m.file", "story.md")
    assert "url" not in file.content
    assert b"The bridge is out." in ada.download(file)
