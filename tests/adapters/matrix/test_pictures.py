import pytest

from tests.support.pages import picture


def pictures_in(messages):
    return [each for each in messages if each.content.get("msgtype") == "m.image"]


@pytest.mark.parametrize(("kind", "encrypted"), [("JPEG", True), ("WEBP", False)])
def test_a_captioned_picture_comes_back_as_a_picture(bot, ada, kind, encrypted):
    room, data = bot.room(ada, encrypted=encrypted), picture(kind)
    sent = ada.attach(room.id, "scan", data, "!page Map: The marsh.", kind="m.image")
    assert "with a picture" in room.answer(ada, sent).text
    shown = room.ask(ada, "!page Map")
    info = {"mimetype": f"image/{kind.lower()}", "size": len(data), "w": 40, "h": 30}
    assert pictures_in([shown])
    assert shown.content["info"] == info
    assert ada.download(shown) == data
    room.ask(ada, "!page Other: Words.", {"m.in_reply_to": {"event_id": shown.id}})
    assert not pictures_in(room.after(ada, lambda: ada.say(room.id, "!page Other")))


def test_a_hidden_picture_reaches_the_room_only_when_it_is_revealed(bot, ada, bo):
    room, direct, data = bot.room(ada, bo), bot.room(ada, is_direct=True), picture()
    room.ask(ada, "!new freeform Marsh")
    room.ask(ada, "!referee")
    ada.say(direct.id, "switch Marsh")
    sent = ada.attach(direct.id, "map.png", data, kind="m.image")
    ada.say(direct.id, "page Map: The ford.", {"m.in_reply_to": {"event_id": sent}})
    direct.hear(ada, "hidden page “Map”, with a picture")
    ada.say(room.id, "!page Map")
    direct.hear(ada, "The ford.")
    assert pictures_in(direct.messages(ada))
    assert not pictures_in(room.settled(bo))
    ada.say(direct.id, "page reveal Map")
    room.hear(bo, "The ford.")
    assert [bo.download(each) for each in pictures_in(room.messages(bo))] == [data]
