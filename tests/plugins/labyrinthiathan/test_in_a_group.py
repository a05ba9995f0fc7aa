"""A group chat: whose buttons, whose ping, and who is passed over."""

from tests.support.groups import ANN, BOB, CAT, GM, GROUP, Group, refereed


def fighting():
    """Ada declares first, then the Ghoul, then Bo."""
    group = Group()
    group.play((GM, "new labyrinthiathan"), (GM, "referee"), (BOB, 'join Bo self="9 fire"'))
    group.play((ANN, 'join Ada self="1 fire"'), (GM, 'foe Ghoul self="5 fire"'), (BOB, "ping on"))
    return group, group.play((GM, "fight")).last(GROUP)


def test_a_declaration_can_be_tapped_all_round_but_not_in_the_next():
    group, offer = fighting()
    assert group.press(ANN, offer, "attack Ghoul").reply.ok
    group.play((GM, "as Ghoul defend"))
    assert group.press(BOB, offer, "attack Ghoul").reply.ok
    group.play((GM, "resolve rolled 1 2 3 1 2 3 1 2 3"))
    assert "out of date" in group.press(ANN, offer, "defend").refusal


def test_a_held_declaration_is_not_shown_by_its_button():
    group, offer = fighting()
    letter = group.press(BOB, offer, "defend").last(GROUP)
    assert letter.pressed == "Bob: declare"


def test_the_ping_comes_with_the_turn():
    group, offer = fighting()
    assert offer.pings == []
    posted = group.play((ANN, "defend"))
    assert posted.last(GROUP).pings == []
    assert posted.text(GM) == "Your move, for Ghoul."
    assert group.aside(GM, "as Ghoul defend").last(GROUP).pings == [BOB]


def test_someone_away_is_passed_over_each_round():
    group, _ = fighting()
    assert "what will Ghoul do" in group.play((ANN, "away")).text(GROUP)
    group.play((GM, "as Ghoul defend"), (BOB, "defend"), (GM, "resolve"))
    assert group.send(GM, "waiting").reply.data["waiting"] == ["Ghoul", "Bo"]


def test_with_no_beast_wounding_anothers_traveller_asks_first():
    group = Group()
    group.play((ANN, "new labyrinthiathan"), (ANN, "join Ada"), (BOB, "join Bo"))
    assert group.play((ANN, "wound Ada")).reply.data["wounds"] == 1
    (confirm,) = group.play((BOB, "wound Ada")).steps(GROUP)
    assert group.send(BOB, "sheet Ada").reply.data["wounds"] == 1
    assert group.send(BOB, confirm).reply.data["wounds"] == 2


def three_travellers():
    group = Group()
    group.play((ANN, "new labyrinthiathan"), (ANN, "join Hester"), (BOB, "join Josiah"))
    group.play((CAT, "join Odile"))
    return group


def test_a_way_shows_odds_that_hold_for_whoever_presses_it():
    group = three_travellers()
    notes = group.play((CAT, "explore")).last(GROUP).message.notes
    ways = {line: note for line, note in notes.items() if line.startswith("test")}
    assert any("–" in note for note in ways.values())
    for line, note in ways.items():
        span = note.partition("%")[0].split("–")
        assert len(note) <= 20
        for player in (ANN, BOB, CAT):
            own = group.send(player, "look").reply.notes[line]
            assert own.partition("%")[0].split("–") == span


def test_the_others_can_tap_to_join_an_accusation():
    group = three_travellers()
    offer = group.play((ANN, "explore"), (ANN, "accuse Amos")).last(GROUP)
    assert offer.message.notes["accuse Amos"] == "add your vote"
    assert group.press(BOB, offer, "accuse Amos").reply.data["votes"] == 2


def test_an_edge_button_gives_the_edge_only_to_its_owner():
    group = Group()
    group.play((ANN, "new labyrinthiathan"), (ANN, "join Hester"), (BOB, "join Bo edge=luck"))
    offer = group.play((ANN, "foe Hound"), (ANN, "fight form=mental")).last(GROUP)
    assert [line for line in offer.message.next if "edge" in line] == [
        "as Hester attack Hound edge"
    ]
    assert group.press(BOB, offer, "attack Hound").reply.ok
    told = group.press(ANN, offer, "as Hester attack Hound edge").text(GROUP)
    assert told.count("(Edge:") == 1


def test_a_test_with_an_edge_of_ones_own_is_offered_only_to_a_lone_traveller():
    group = Group()
    offer = group.play((ANN, "new labyrinthiathan"), (ANN, "join Ada edge=luck"), (ANN, "explore"))
    assert any(line.startswith("test edge") for line in offer.steps(GROUP))
    offer = group.play((BOB, "join Bo"))
    assert not any(line.startswith("test edge") for line in offer.steps(GROUP))


def test_a_foe_prepared_in_private_is_unknown_until_its_step_is_taken():
    group = refereed(system="labyrinthiathan")
    posted = group.aside(GM, "foe Hound health=2")
    assert posted.text(GROUP) == ""
    for line in ("sheet", "status", "log", "players", "recap", "aid Hou", "accuse"):
        assert "Hound" not in group.send(ANN, line).text(GROUP)
    assert "Hound" not in group.send(GM, "foe reveal Rat").text(GROUP)
    assert "Prepared foes: Hound" in group.aside(GM, "peek").text(GM)
    revealed = group.press(GM, posted.last(GM), "foe reveal Hound")
    assert "Hound steps out of the dark" in revealed.text(GROUP)
    assert group.send(ANN, "sheet Hound").reply.data["health"] == 2


def test_a_fight_brings_on_the_prepared_foes_under_names_that_are_free():
    group = refereed(system="labyrinthiathan")
    group.aside(GM, "foe Hound")
    group.play((CAT, "join Hound"))
    assert "Hound 2" in group.aside(GM, "fight").reply.data["order"]


def test_a_foe_prepared_during_a_fight_joins_it_when_revealed():
    group, _ = fighting()
    assert group.aside(GM, "foe Rat").text(GROUP) == ""
    assert "Say which" in group.aside(GM, "foe reveal").refusal
    assert "Rat is in the fight" in group.aside(GM, "foe reveal rat").text(GROUP)
    assert group.play((GM, "foe Re")).reply.data["name"] == "Re"


def test_a_foe_made_in_secret_is_not_on_the_tables_sheets():
    group = refereed(system="labyrinthiathan")
    group.play((GM, "secret foe Hound"))
    assert "Hound" not in group.send(ANN, "sheet").text(GROUP)
    assert "Hound steps out" in group.send(GM, "foe reveal Hound").text(GROUP)
