from tests.support.discord_people import BOT, USUAL_RIGHTS
from tests.support.discord_rules import DiscordError

TABLE = ("Weather.csv", b"d2,Weather\n1,Hail\n2,Hail again\n")


def rolls_weather(channel, user):
    channel.saying("Weather", user)
    return "Hail" in channel.ask(user, "table weather").text


def test_import_by_a_commands_option(channel, ada):
    channel.use(ada, "import", file=TABLE)
    assert rolls_weather(channel, ada)


def test_import_by_replying_to_a_file(channel, ada, bo):
    channel.say(ada, "!import", reply_to=channel.say(bo, file=TABLE))
    assert rolls_weather(channel, ada)


def test_import_by_sending_a_file_in_direct_messages(ada):
    ada.direct.say(ada, file=TABLE)
    assert rolls_weather(ada.direct, ada)


def test_a_save_goes_from_one_place_to_another(channel, ada):
    ada.direct.play((ada, "note The ferryman lied."), (ada, "export save"))
    (save,) = (file for each in ada.direct.seen_by(ada) for file in each.files)
    channel.play((ada, "roll d6"))
    channel.use(ada, "oddie", "load", file=save)
    channel.settle(ada)
    assert "The ferryman lied." in channel.ask(ada, "log").text


def test_a_map_is_a_picture_or_else_its_absence_is_explained(discord, channel, ada):
    channel.play((ada, "new palace-run"), (ada, "join Wren"), (ada, "begin"), (ada, "map"))
    name, data = discord.until(lambda: channel.seen_by()[-1].files)[0]
    assert (name[-4:], data[:4]) == (".png", b"\x89PNG")
    channel.set_rights(BOT, USUAL_RIGHTS & ~(1 << 15))
    channel.say(ada, "!map")
    channel.saying("would not take the file or picture: Missing Permissions")


def test_a_file_that_is_too_large_or_gone_is_refused_to_its_sender_alone(discord, channel, ada):
    large = channel.ask(ada, "import", file=("big.csv", bytes(20 * 2**20 + 1)))
    assert ("over my limit of 20 MB" in large.text, large.reader) == (True, ada)
    discord.fault = lambda method, path: discord.files.clear()
    gone = channel.ask(ada, "import", file=TABLE)
    assert ("Send it again" in gone.text, gone.reader) == (True, ada)


def test_a_rate_limit_or_a_refusal_loses_no_later_message(discord, channel, ada):
    errors = [
        DiscordError(429, 0, "You are being rate limited.", retry_after=0.05),
        None,
        *[DiscordError(400, 200000, "Message was blocked by automatic moderation")] * 2,
    ]

    def fault(method, path):
        is_a_send = (method, path) == ("POST", f"channels/{channel.id}/messages")
        if is_a_send and errors and (error := errors.pop(0)):
            raise error

    discord.fault = fault
    for number in range(3):
        channel.say(ada, f"!roll d1+{number}0")
    channel.saying("→ 21")
    first, blocked, _ = channel.seen_by()
    assert ("→ 1" in first.text, "automatic moderation" in blocked.text) == (True, True)
