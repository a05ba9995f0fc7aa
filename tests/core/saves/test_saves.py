import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.journals import editable, exported, in_chat, loaded, refereed_game
from tests.support.samples import sample
from tests.support.sessions import full_session

EXTRAS = ["undo", "redo", "roll 4d6kh3; 4dF", "ask Is it?", "note é <b>", "bob: secret roll d6"]
EXTRAS += ["whisper bob Hush.", "set dice locked", "table sparks", "referee", "scene Later"]


@settings(max_examples=sample(8, full=30))
@given(
    system=st.sampled_from(["palace-run", "labyrinthiathan", "freeform"]),
    seed=st.integers(0, 1000),
    moves=st.lists(st.integers(0, 3) | st.sampled_from(EXTRAS), min_size=8, max_size=30),
)
def test_save_then_load_gives_the_same_game(system, seed, moves):
    table, elsewhere = full_session(seed=seed), full_session()
    table.ok(f"new {system}")
    table.send("join Ada")
    table.send("bob: join Bo")
    for move in moves:
        steps = [step for step in table.ok("status").next if not step.startswith("new")]
        table.send(move if isinstance(move, str) else steps[move % len(steps)])
    save = exported(table, "export save")
    assert loaded(elsewhere, save).ok
    for line in ("status", "players", "settings", "bob: status", "bob: sheet", "map"):
        assert elsewhere.send(line).text == table.send(line).text
    before, after = editable(save), editable(exported(elsewhere, "export save"))
    assert after["log"].pop()["command"] == "load"
    assert after == before


def test_a_game_travels_between_terminals_as_a_file(cli):
    replies = cli.replies("new palace-run Away", "join Ada", "stat Ada 7", "export save game.json")
    assert replies[-1]["data"]["path"] == str(cli.folder / "game.json")
    cli.env["ODDIE_HOME"] = str(cli.folder / "another")
    load, sheet, again, folder, nothing = cli.replies(
        "load game.json", "sheet Ada", "load game.json", "load .", "load"
    )
    assert (load["data"]["game"], again["data"]["game"]) == ("Away", "Away 2")
    assert sheet["data"]["stat"] == 7
    assert (folder["ok"], nothing["ok"]) == (False, False)


def test_undo_does_not_reach_back_past_a_load(table):
    table.play("new freeform", "join Ada")
    assert loaded(table, exported(table, "export save")).ok
    table.refused("undo", "nothing more to undo")


def test_a_save_survives_a_change_of_layout_and_encoding(table):
    table.ok("note Zoë")
    save = json.dumps(json.loads(exported(table, "export save")), indent=2, sort_keys=True)
    for encoding in ("utf-8-sig", "utf-16"):
        assert loaded(table, save.replace("\n", "\r\n").encode(encoding)).ok
        assert "Zoë" in table.ok("log").text


def test_on_another_front_end_the_loader_takes_the_seat_and_characters_are_free(table):
    save = exported(refereed_game(table), "export save")
    answer = in_chat(table, "ann", "load", save)
    assert "ann is the referee" in answer.text
    assert "claim: Ada and Bo" in answer.text
    assert in_chat(table, "ann", "players").data["players"] == ["ann"]
    assert in_chat(table, "bob", "claim Ada").ok
    assert "WHISPERED" not in in_chat(table, "bob", "log 100").seen_by("bob")
    log = in_chat(table, "ann", "log 100")
    assert ("WHISPERED" in log.to("ann"), "WHISPERED" in log.to("table")) == (True, False)


def test_a_solo_player_keeps_their_character_on_another_front_end(table):
    table.play("new palace-run", "join Ada")
    assert in_chat(table, "ann", "load", exported(table, "export save")).ok
    assert "Ada's CHECK" in in_chat(table, "ann", "check").text


def played_in_a_chat(table):
    lines = [("ann", "new freeform"), ("ann", "referee"), ("bob", "join Ada")]
    assert all(in_chat(table, *line).ok for line in [*lines, ("ann", "whisper bob WHISPERED")])
    return in_chat(table, "ann", "export save").reply.messages[-1].blocks[0].data


def test_in_its_own_chat_everyone_keeps_their_place(table):
    assert in_chat(table, "ann", "load", played_in_a_chat(table)).ok
    assert in_chat(table, "bob", "as Ada say Mine.").ok
    assert "WHISPERED" in in_chat(table, "bob", "log").to("bob")


def test_a_file_cannot_make_a_stranger_play_or_be_messaged(table):
    save = played_in_a_chat(table)
    elsewhere = {"place": "chat:mallory", "private": True}
    assert in_chat(table, "mal", "load", save, **elsewhere).ok
    assert not in_chat(table, "mal", "whisper bob Hello.", **elsewhere).ok
    messages = in_chat(table, "mal", "blind roll d6", **elsewhere).reply.messages
    assert {message.to and message.to.id for message in messages} == {None, "chat:mal"}
    assert len(in_chat(table, "bob", "games", place="chat:bob", private=True).data["games"]) == 1
    assert in_chat(table, "bob", "players").data["players"] == ["ann", "bob"]


def test_a_player_may_not_load_over_a_refereed_game(table):
    assert "Only the referee" in in_chat(table, "bob", "load", played_in_a_chat(table)).text


def test_a_proposal_in_a_file_is_never_run(table):
    save = editable(exported(refereed_game(table), "export save"))
    save["play"]["proposal"] = {"player": "terminal:bob", "character": "Ada", "line": "delete yes"}
    assert loaded(table, save).ok
    table.refused("accept", "Nobody has proposed")


def test_a_plugins_state_cannot_message_a_stranger(table):
    table.play("new freeform", "secret clock Doom 6")
    save = editable(exported(table, "export save"))
    save["play"]["states"]["kit"]["state"]["clocks"][0]["known_to"]["players"].append("chat:bob")
    assert in_chat(table, "mal", "load", save).ok
    answer = in_chat(table, "mal", "tick Doom")
    assert "1/6" in answer.to("mal")
    assert {message.to.id for message in answer.reply.messages if message.to} == {"chat:mal"}


def test_a_save_brings_the_tables_that_the_game_used(cli):
    (cli.folder / "omens.txt").write_text("A black swan\nA black sun\n")
    (cli.folder / "unused.txt").write_text("Heads\nTails\n")
    cli.replies("import omens.txt", "import unused.txt", "table omens", "export save game.json")
    cli.env["ODDIE_HOME"] = str(cli.folder / "another")
    _, omens, unused = cli.replies("load game.json", "table omens rolled 2", "table unused")
    assert (omens["data"]["result"], unused["ok"]) == ("A black sun", False)


def test_a_hand_of_cards_follows_its_holder_to_another_front_end(table):
    table.play("new freeform", "secret draw cards")
    card = table.ok("hand").to("you").rpartition("you: ")[2]
    assert in_chat(table, "ann", "load", exported(table, "export save")).ok
    assert in_chat(table, "ann", "hand").to("ann").endswith(f"ann: {card}")
