import re

import pytest

LINK = "https://t.me/OddieBot?start=secrets"


@pytest.fixture
def refereed(group, people):
    """Ada referees Saltmarsh, and her private chat has had word of it."""
    group.ask(people[0], "/new freeform Saltmarsh")
    group.ask(people[0], "/referee")
    people[0].chat.saying("You referee")
    return group


def test_a_secret_goes_privately_under_its_games_name(refereed, people):
    ada, bo, cy = people
    refereed.ask(bo, "/secret roll 1d1+4320")
    for reader in (ada, bo):
        assert reader.chat.saying("4321").text.startswith("🔒 Saltmarsh\n")
    assert not any(message.links or "4321" in message.text for message in refereed.settle())
    assert cy.chat.sent == []


def test_secrets_wait_through_a_restart_until_the_chat_is_open(api, start):
    bot, ada = start(), api.user("Ada", started=False)
    group = api.group(ada)
    for total in (4321, 4322):
        known = len(group.sent)
        group.say(ada, f"/secret roll {total}")
        assert group.first(lambda message: message.links, known).links == [LINK]
    assert bot.stop() == 0
    start()
    ada.chat.say(ada, "/start secrets")
    first, second, opened = ada.chat.settle()
    assert ("4321" in first.text, "4322" in second.text) == (True, True)
    assert "open" in opened.text
    assert "432" not in group.text


def test_the_link_is_offered_with_the_seat_but_not_for_a_games_own_secret(telegram, people):
    gil, bo = telegram.user("Gil", started=False), people[1]
    group = telegram.group(gil, bo)
    group.ask(gil, "/new palace-run")
    group.ask(gil, "/referee")
    assert group.saying("Gil, I have something").links == [LINK]
    for player, line in [(bo, "/join Wren"), (bo, "/begin"), (gil, "/map")]:
        group.ask(player, line)
    gil.chat.say(gil, "/start")
    assert len([message for message in gil.chat.settle() if "🔒" in message.text]) >= 2
    assert sum(bool(message.links) for message in group.settle()) == 1


def test_secrets_wait_while_the_bot_is_blocked(refereed, people):
    ada, bo, _ = people
    ada.chat.remove_bot()
    refereed.ask(bo, "/blind roll 4321")
    refereed.saying("Ada, I have something")
    ada.chat.add_bot()
    ada.chat.saying("4321")


def test_a_whisper_finds_its_reader_by_username(refereed, people):
    _, bo, cy = people
    refereed.ask(cy, "/help")
    refereed.ask(bo, f"/whisper @{cy.json['username']} The steward lies.")
    cy.chat.saying("The steward lies.")
    assert "steward" not in refereed.text


def test_another_record_of_the_group_is_not_taken_for_a_username(refereed, people):
    _, bo, cy = people
    refereed.ask(cy, "/help")
    answer = refereed.ask(bo, f'/whisper "onlooker telegram:{cy.json["id"]}" Hush.')
    assert "There is no player" in answer.text


def test_a_referee_plays_unseen_from_a_private_chat(refereed, people):
    ada = people[0]
    ada.ask("/roll 4321")
    ada.chat.say(ada, "/say Fog rolls in.")
    refereed.saying("Fog rolls in.")
    secret = ada.chat.saying("4321")
    ada.chat.say(ada, "It was the steward.", reply_to=secret)
    ada.chat.settle()
    assert not any("4321" in sent.text or "steward" in sent.text for sent in refereed.settle())


def test_a_referee_who_has_left_the_group_is_shut_out(refereed, people):
    ada, bo, _ = people
    ada.ask("/switch Saltmarsh")
    refereed.members.remove(ada)
    refereed.ask(bo, "/note After she left")
    assert "no longer" in ada.ask("/log").text
    assert "Saltmarsh" not in ada.ask("/games").text
    assert "Elsewhere" in ada.ask("/new freeform Elsewhere").text
    assert "Now playing" not in ada.ask("/switch Saltmarsh").text
    assert "After she left" not in ada.chat.text


def test_only_an_admin_recovers_a_game(group, people):
    ada, bo, cy = people
    group.ask(bo, "/new freeform")
    group.ask(bo, "/referee")
    assert "Only an admin" in group.ask(cy, "/recover").text
    assert "Ada now owns this game and referees it" in group.ask(ada, "/recover").text


def test_a_secret_roll_is_in_the_referees_log_and_export_alone(refereed, people):
    ada, bo, _ = people
    refereed.ask(bo, "/blind roll 4321")
    refereed.ask(bo, "/log")
    refereed.ask(ada, "/log")
    assert "4321" in ada.chat.saying("· Bo").text
    assert b"4321" not in refereed.ask(bo, "/export markdown").document[1]
    refereed.say(ada, "/export markdown referee")
    assert b"4321" in ada.chat.first(lambda sent: sent.document).document[1]
    assert sum(bool(sent.document) for sent in refereed.settle()) == 1
    assert "4321" not in refereed.text + "".join(sent.text for sent in bo.chat.settle())


def test_a_reply_to_any_part_of_a_secret_stays_secret(refereed, people):
    ada = people[0]
    for number in range(5):
        refereed.ask(ada, f"/secret note {number} {'the steward lies ' * 100}")
    ada.ask("/switch Saltmarsh")
    known = len(ada.chat.settle())
    refereed.ask(ada, "/log")
    ada.chat.say(ada, "/log")
    parts = ada.chat.settle()[known:]
    assert len(parts) >= 4
    for part in parts:
        ada.chat.say(ada, "So it was poison.", reply_to=part)
    ada.chat.settle()
    assert "poison" in ada.chat.text
    assert not any("poison" in sent.text for sent in refereed.settle())


def test_a_whisper_from_a_private_chat_offers_the_link_where_its_reader_is(telegram, people):
    ada, gil = people[0], telegram.user("Gil", started=False)
    group = telegram.group(ada, gil)
    for player, line in [(ada, "/new freeform Saltmarsh"), (ada, "/referee"), (gil, "/roll d6")]:
        group.ask(player, line)
    ada.chat.say(ada, "/switch Saltmarsh")
    ada.chat.say(ada, "/whisper Gil The steward lies.")
    assert group.saying("Gil, I have something").links == [LINK]


def test_leaving_the_group_shuts_a_player_out_of_a_game_linked_from_a_private_chat(group, people):
    ada, bo, _ = people
    ada.ask("/new palace-run Saltmarsh")
    ada.chat.say(ada, "/link")
    group.ask(ada, "/" + re.search(r"link \w+", ada.chat.saying("Send this").text)[0])
    group.ask(bo, "/join Wren")
    assert "Now playing" in bo.ask("/switch Saltmarsh").text
    group.members.remove(bo)
    assert "no longer" in bo.ask("/log").text


def test_erasing_a_group_forgets_its_usernames_until_they_speak_again(group, people):
    ada, bo, _ = people
    whisper = f"/whisper @{bo.json['username']} Hush."
    group.ask(bo, "/help")
    group.ask(ada, "/erase everything")
    assert "There is no player" in group.ask(ada, whisper).text
    group.ask(bo, "/help")
    assert "whispers to Bo" in group.ask(ada, whisper).text
