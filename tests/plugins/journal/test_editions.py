import pytest

from oddie import Exporter, File, hookimpl
from tests.support.journals import SECRETS, exported, files_in, in_chat, refereed_game
from tests.support.sessions import full_session

JOURNALS = pytest.mark.parametrize("form", ["markdown", "html", "lonelog"])


class Spy:
    """An exporter that writes out everything that it is given."""

    @hookimpl
    def oddie_exporters(self):
        return [Exporter("spy", "Everything.", ".txt", self.write)]

    def write(self, journal, name):
        self.journal = journal
        return [File(name, repr(journal).encode())]


@pytest.mark.parametrize("speaker", ["you", "bob", "eve"])
def test_no_exporter_is_given_a_secret_by_default(speaker):
    table = refereed_game(full_session(Spy()))
    given = exported(table, f"{speaker}: export spy")
    assert "OPENLY" in given
    assert [secret for secret in SECRETS if secret in given] == []


@JOURNALS
def test_the_players_edition_is_the_same_whoever_asks(table, form):
    refereed_game(table)
    assert exported(table, f"export {form}") == exported(table, f"bob: export {form}")


@JOURNALS
def test_the_referees_edition_has_the_secrets_and_goes_privately(table, form):
    answer = refereed_game(table).ok(f"export {form} referee")
    assert [message.to.name for message in answer.reply.messages] == ["you"]
    text = files_in(answer)[0].data.decode()
    assert [secret for secret in SECRETS if secret not in text] == []


@pytest.mark.parametrize("line", ["export html referee", "export save", "export map referee"])
def test_a_player_may_not_export_secrets(table, line):
    refereed_game(table).refused(f"bob: {line}", "Only the referee")


@pytest.mark.parametrize("line", ["export html referee", "export save"])
def test_with_no_referee_exporting_secrets_is_a_logged_peek(table, line):
    table.ok("note Something.")
    table.refused(f"secret {line}", "on the record")
    assert "peek" not in table.ok("log").text
    answer = table.ok(f"bob: {line}")
    assert "peek" in answer.to("table")
    assert ".json]" not in answer.to("table")
    assert ".html]" not in answer.to("table")
    assert "bob · peek" in table.ok("log").text


def test_the_players_edition_changes_nothing(table):
    table.ok("note Something.")
    before = table.ok("log").text
    table.ok("export markdown")
    assert table.ok("log").text == before


@JOURNALS
def test_undone_events_leave_the_story_and_stay_in_the_log(table, form):
    table.play("note KEPT", "note REGRETTED", "undo", "note RESTORED", "undo", "redo")
    text = exported(table, f"export {form}")
    assert ("KEPT" in text, "REGRETTED" in text, "RESTORED" in text) == (True, False, True)
    assert "Undone" not in text
    assert "note (undone)\nNote: REGRETTED" in table.ok("log").text


@JOURNALS
def test_fiction_leaves_out_the_mechanics(table, form):
    table.play("new freeform", "say STORY", "roll d20 MECHANICS", "referee")
    full, fiction = (exported(table, f"export {form} {flag}") for flag in ("", "fiction"))
    assert all(word in full for word in ("STORY", "MECHANICS"))
    assert "now the referee" not in full
    assert [word for word in ("STORY", "MECHANICS") if word in fiction] == ["STORY"]


def test_a_paced_move_is_hidden_until_revealed_and_then_told_once(table):
    table.play("new palace-run", "referee", "bob: join Ada", "begin", "set pace referee")
    table.play("bob: rest", "accept")
    assert "You rest" not in exported(table, "export markdown")
    table.ok("reveal")
    assert exported(table, "export markdown").count("You rest") == 1
    assert exported(table, "export markdown referee").count("You rest") == 1


def test_rooms_are_scenes_until_the_players_name_their_own():
    table = full_session(spy := Spy())
    table.play("new palace-run", "set errand off", "join Ada")
    room = table.ok("begin").data["room"]
    table.play("scene The wait", "summon sleepy guards", "export spy")
    opening, first, second = (scene.title for scene in spy.journal.scenes)
    assert (opening, first.startswith(room), "The wait" in second) == ("", True, True)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("export html", "zoes-run-2.html"),
        ("export markdown fiction referee", "zoes-run-2-story-referee.md"),
        ("export html ../../etc/tale", "tale.html"),
        ("export save ..", "zoes-run-2.json"),
    ],
)
def test_a_chat_gets_a_plain_file_name(table, line, name):
    in_chat(table, "ann", "new freeform Zoë's run / 2")
    assert [file.name for file in files_in(in_chat(table, "ann", line))] == [name]


def test_export_explains_itself(table):
    assert "export html" in table.ok("export").next
    table.refused("export html", "nothing to export")
    table.ok("note Something.")
    table.refused("export pdf a.pdf", "no format “pdf”")
    assert "export html" in table.ok("export “ ”").next
    table.refused("export save fiction", "whole game")
    table.refused("export map", "no map")


def test_the_referees_edition_ends_with_what_was_never_found_out(table):
    table.play("new labyrinthiathan", "join Ada", "explore")
    (first, *_) = table.ok("peek").to("you").splitlines()
    assert first in exported(table, "export lonelog referee").split("Still hidden")[1]
    assert first not in exported(table, "export lonelog")


@pytest.mark.parametrize(
    ("system", "join", "sheet"),
    [("freeform", "join Ada", "Ada"), ("palace-run", "join Ada rope", "Ada|STAT 18|Rope")],
)
def test_a_free_form_sheet_is_in_the_cast_without_its_secrets(table, system, join, sheet):
    table.play(f"new {system}", join, "track luck=3", "secret track curse=1")
    assert exported(table, "export lonelog").endswith(f"[PC:{sheet}|luck: 3]\n```\n")
