"""Buttons, menus, pings, the pinned status and who runs a channel."""

from tests.support.discord_people import BOT, MANAGE_CHANNELS, PIN, USUAL_RIGHTS


def test_three_join_from_one_message_and_two_presses_move_the_party_once(discord, channel, ada, bo):
    cy = discord.user("Cy")
    opening = channel.ask(ada, "new palace-run")
    for user in (ada, bo, cy):
        opening.press(user, "join").acknowledged()
    players = channel.ask(ada, "players").text
    assert all(name in players for name in ("Ada", "Bo", "Cy"))
    room = channel.ask(ada, "begin rolled 1 1")
    first, second = room.press(bo, "go north"), room.press(cy, "go north")
    assert "out of date" in second.answer.text
    assert second.answer.reader is cy
    channel.saying("▸ Bo: go north")
    assert first.acknowledged().took < 3
    discord.until(lambda: sum(bool(each.json["components"]) for each in channel.seen_by()) == 1)


def test_a_button_pressed_twice_acts_once(channel, ada):
    lobby = channel.play((ada, "new palace-run"), (ada, "join Wren"))[-1]
    first, second = lobby.press(ada, "rules"), lobby.press(ada, "rules")
    assert "Palace Run" in first.answer.text
    assert ("already" in second.answer.text, second.answer.reader) == (True, ada)


def test_a_refused_button_can_be_pressed_again(channel, ada, bo):
    channel.ask(bo, "note Precious.")
    question = channel.ask(bo, "delete")
    yes = next(label for label in question.buttons if label.endswith("yes"))
    for _ in range(2):
        refusal = question.press(ada, yes).answer
        assert ("Only the owner" in refusal.text, refusal.reader) == (True, ada)


def test_a_step_too_long_for_a_buttons_id_works(channel, ada):
    name = "Долгая дорога через соляные болота и дальше"
    channel.play((ada, f"new freeform {name}"), (ada, "new freeform"))
    channel.ask(ada, "games").press(ada, 'switch "Долгая')
    assert name in channel.settle(ada)[-1].text


def test_a_long_vote_is_a_menu_and_nothing_tells_how_anyone_voted(channel, ada, bo):
    ways = "Ford, Ferry, Bridge, Tunnel, Swim, Stay"
    ballot = channel.play((ada, "join Wren"), (bo, "join Moth"), (ada, f"vote Which way: {ways}"))[
        -1
    ]
    assert list(ballot.menus) == ["choose …"]
    ballot.press(ada, "choose 4").acknowledged()
    told = channel.settle(bo)[-1]
    assert told is not ballot
    assert (told.behind, "4" in told.text, "Tunnel" in told.text) == (None, False, False)
    channel.use(bo, "oddie", "choose 4")
    assert channel.api.until(lambda: [x for x in channel.seen_by()[3:] if "Tunnel" in x.text])


def test_nothing_shows_who_paused(channel, ada, bo):
    channel.ask(ada, "join Wren")
    channel.use(bo, "pause")
    told = channel.saying("paused")
    assert (told.behind, "Bo" in told.text) == (None, False)
    channel.api.until(lambda: all(each.reader is None for each in channel.messages))


def test_only_a_ping_mentions_anyone(channel, ada, bo):
    moves = [(ada, "join Wren"), (bo, "join Moth"), (bo, "ping on"), (ada, "initiative Wren, Moth")]
    told = channel.play(*moves, (ada, "next"))
    assert [each.notifies for each in told] == [[], [], [], [], [bo.mention]]


def test_where_it_may_pin_one_message_shows_how_things_stand(discord, channel, ada):
    channel.set_rights(BOT, USUAL_RIGHTS | PIN)
    channel.play((ada, "new palace-run"), (ada, "join Wren"))
    (board,) = discord.until(lambda: channel.pinned)
    channel.ask(ada, "begin rolled 1 1")
    discord.until(lambda: "Courtyard" in board.text)
    assert channel.pinned == [board]


def test_whoever_leaves_the_server_is_away(discord, channel, ada, bo):
    elsewhere = discord.channel()
    elsewhere.ask(ada, "join Lark")
    channel.play((ada, "join Wren"), (bo, "join Moth"))
    discord.leave(bo)
    channel.saying("away")
    assert len(elsewhere.settle(ada)) == 1


def test_a_private_chat_reaches_a_game_only_while_its_player_can_see_the_channel(channel, ada, bo):
    channel.play((ada, "new freeform Heist"), (bo, "join Moth"))
    bo.direct.play((bo, "switch Heist"), (bo, "say From afar"))
    channel.saying("From afar")
    channel.set_rights(bo, 0)
    assert "no longer at the table" in bo.direct.ask(bo, "say Still here").text


def test_only_whoever_manages_the_channel_can_erase_it(channel, ada, bo):
    channel.set_rights(bo, USUAL_RIGHTS | MANAGE_CHANNELS)
    stranger = channel.api.user("Cy")
    channel.ask(ada, "note Precious.")
    assert channel.ask(stranger, "erase everything").reader is stranger
    assert "Precious" in channel.ask(ada, "log").text
    channel.ask(bo, "erase everything")
    assert "Precious" not in channel.ask(ada, "log").text


def test_a_new_server_is_greeted_with_games_to_press(discord, ada):
    lobby = discord.channel()
    server = discord.server_json() | {"system_channel_id": str(lobby.id)}
    discord.until(lambda: lobby.settle(ada) == [])
    # For two seconds after a login, discord.py takes each server for one that it was already in.
    for _ in range(5):
        discord.dispatch("GUILD_CREATE", server)
        with discord.changed:
            if discord.changed.wait_for(lobby.seen_by, 2.5):
                break
    assert "Palace Run" in lobby.saying("I am Oddie").press(ada, "new palace-run").answer.text
