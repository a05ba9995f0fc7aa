import pytest

from oddie import Place, Player, Request, plain
from oddie.testing import Answer


class Chats:
    """People on several networks, written `network:name`, at one engine."""

    def __init__(self, table):
        self.table = table
        self.sent = 0

    def send(self, who, place, text, admin=False):
        self.sent += 1
        player, where = Player(who, who.partition(":")[2]), Place(place, private=place == who)
        request = Request(player, where, text, delivery=str(self.sent), is_admin=lambda: admin)
        return Answer(self.table.engine.handle(request))

    def ok(self, *args, **more):
        answer = self.send(*args, **more)
        assert answer.ok, answer.text
        return answer

    def heard(self, address):
        letters = self.table.engine.outbox(address.partition(":")[0]).letters(address)
        return "\n".join(plain(letter.message.blocks) for letter in letters)


@pytest.fixture
def chats(table):
    """A game from the terminal, linked to a group and a room."""
    chats = Chats(table)
    table.ok("new palace-run")
    for who, place in (("tg:ann", "tg:group"), ("mx:max", "mx:room")):
        chats.ok(who, place, "link " + table.ok("link").data["code"].lower())
    return chats


def test_the_table_is_heard_everywhere_and_secrets_on_their_readers_network(chats):
    chats.ok("tg:ann", "tg:group", "referee")
    chats.ok("mx:max", "mx:room", "join Ada")
    chats.ok("mx:max", "mx:room", "secret roll 7d1*111")
    chats.ok("mx:max", "mx:room", "sheet")
    for place in ("tg:group", "mx:room", "terminal:local"):
        assert "Ada comes" in chats.heard(place)
        assert "777" not in chats.heard(place)
    assert "777" in chats.heard("tg:ann")
    assert "777" in chats.heard("mx:max")
    assert "Ada: STAT" not in chats.heard("tg:group")


def test_a_code_is_private_the_owners_and_good_once(chats, table):
    assert not chats.send("tg:ann", "tg:group", "link").ok
    answer = table.ok("link")
    code = answer.data["code"]
    assert code not in answer.to("table") + table.ok("log").text
    assert chats.send("tg:ann", "tg:second", f"link {code}").ok
    assert not chats.send("tg:ann", "tg:third", f"link {code}").ok


def test_a_code_expires(chats, table):
    code = table.ok("link").data["code"]
    for _ in range(15 * 60):  # The clock moves a second with each.
        table.completions("x")
    assert "out of date" in chats.send("tg:ann", "tg:second", f"link {code}").text


def test_unlinking(chats, table):
    assert not chats.send("tg:ann", "tg:group", "unlink").ok
    chats.ok("tg:ann", "tg:group", "join Ada")
    chats.ok("tg:ann", "tg:ann", "switch Palace")
    chats.ok("tg:ann", "tg:group", "unlink", admin=True)
    assert not chats.send("tg:ann", "tg:ann", "log").ok
    table.ok("note first")
    table.ok("unlink")
    table.ok("note second")
    assert "first" not in chats.heard("tg:group")
    assert "first" in chats.heard("mx:room")
    assert "second" not in chats.heard("mx:room")
    assert chats.ok("mx:max", "mx:room", "games").data == {"games": []}


def test_a_place_hears_that_it_has_been_unlinked(chats, table):
    table.ok("unlink")
    assert "has left here" in chats.heard("mx:room")


def test_a_code_for_an_identity_is_spent_once_a_group_has_seen_it(chats):
    code = chats.ok("tg:ann", "tg:ann", "link me").data["code"]
    chats.send("mx:ann", "mx:room", f"link {code}")
    assert not chats.send("mx:max", "mx:room", f"link me {code}").ok


def test_a_private_chat_gets_its_code_without_a_word_that_it_has_gone_there(chats):
    code = chats.ok("tg:ann", "tg:ann", "link me").data["code"]
    assert (code in chats.heard("tg:ann"), "has gone" in chats.heard("tg:ann")) == (True, False)


def test_a_waiting_whisper_is_spoken_of_on_its_readers_network(chats, table):
    chats.ok("tg:ann", "tg:group", "join Ada")
    chats.ok("mx:max", "mx:room", "whisper Ada Hush.")
    assert table.engine.outbox("tg").letters("tg:ann")[-1].known_at == "tg:group"


def test_joined_identities_share_a_character_until_parted(chats, table):
    chats.ok("tg:ann", "tg:group", "join Ada")
    chats.ok("mx:ann", "mx:room", "roll d6")
    code = chats.ok("tg:ann", "tg:ann", "link me").data["code"]
    assert "act as you" in chats.send("mx:ann", "mx:ann", f"link {code}").text
    chats.ok("mx:ann", "mx:ann", f"link me {code}")
    assert "Ada's CHECK" in chats.ok("mx:ann", "mx:room", "check").text
    chats.ok("mx:ann", "mx:ann", "switch Palace")
    table.ok("whisper Ada first")
    assert ("first" in chats.heard("mx:ann"), "first" in chats.heard("tg:ann")) == (True, False)
    chats.ok("tg:ann", "tg:ann", "unlink me")
    table.ok("whisper Ada second")
    assert ("second" in chats.heard("mx:ann"), "second" in chats.heard("tg:ann")) == (False, True)
    assert not chats.send("mx:ann", "mx:room", "check").ok


def test_erasing_leaves_no_trace_of_a_chats_own_games_and_spares_a_linked_one(chats, table):
    chats.ok("tg:ann", "tg:group", "new freeform Velvet")
    chats.ok("tg:ann", "tg:group", "note velvet")
    chats.ok("tg:bo", "tg:group", "secret note velvet")
    assert not chats.send("tg:ann", "tg:group", "erase everything").ok
    assert chats.ok("tg:ann", "tg:group", "erase", admin=True).data == {"erased": False}
    assert b"velvet" in everything(table)
    chats.ok("tg:ann", "tg:group", "erase everything", admin=True)
    assert b"velvet" not in everything(table)
    assert chats.ok("tg:ann", "tg:group", "games").data == {"games": []}
    table.ok("status", game="Palace Run")


def everything(table):
    store = table._store
    return b"".join(r.value for shelf in store._shelves for r in store.scan(shelf)).lower()


def refereed_group(table, home):
    """Ann owns a game that is played in a group, where Gil referees."""
    chats = Chats(table)
    chats.ok("tg:ann", home, "new freeform")
    if home != "tg:group":
        link(chats, home, "tg:group")
    chats.ok("tg:gil", "tg:group", "referee")
    chats.ok("tg:gil", "tg:group", "secret thread The butler did it")
    return chats


def link(chats, source, place):
    code = chats.ok("tg:ann", source, "link").data["code"]
    chats.ok("tg:ann", place, f"link {code}", admin=True)


@pytest.mark.parametrize(
    ("home", "unlinking"), [("tg:group", False), ("tg:ann", False), ("tg:ann", True)]
)
def test_a_chat_that_an_owner_runs_gives_them_no_way_to_the_seat(table, home, unlinking):
    chats = refereed_group(table, home)
    if unlinking:
        chats.ok("tg:ann", home, "unlink")
    for place in {"tg:ann", "tg:hers"} - {home}:
        link(chats, home, place)
    for place in ("tg:ann", "tg:hers"):
        for line in ("recover", "referee", "resign", "peek", "export save", "undo"):
            assert not chats.send("tg:ann", place, line, admin=True).ok, (place, line)
        assert "butler" not in chats.ok("tg:ann", place, "threads", admin=True).text


@pytest.mark.parametrize("home", ["tg:group", "tg:ann"])
def test_an_admin_of_a_games_first_group_recovers_it(table, home):
    chats = refereed_group(table, home)
    link(chats, home, "tg:hers")
    chats.ok("tg:max", "tg:group", "recover", admin=True)
    assert "butler" in chats.ok("tg:max", "tg:group", "threads").to("max")


def test_a_former_owner_cannot_take_a_game_from_its_group_in_private(table):
    chats = refereed_group(table, "tg:ann")
    chats.ok("tg:max", "tg:group", "recover", admin=True)
    for line in ("recover", "unlink", "delete yes"):
        assert not chats.send("tg:ann", "tg:ann", line, admin=True).ok, line
    chats.ok("tg:ann", "tg:ann", "erase everything", admin=True)
    assert "butler" in chats.ok("tg:max", "tg:group", "threads").to("max")


def test_a_game_that_moves_to_another_group_with_no_referee_can_be_recovered_there(table):
    chats = refereed_group(table, "tg:ann")
    chats.ok("tg:gil", "tg:group", "resign")
    chats.ok("tg:ann", "tg:ann", "unlink")
    link(chats, "tg:ann", "tg:next")
    chats.ok("tg:max", "tg:next", "recover", admin=True)
