"""Ways to get files out of a game, and back into one."""

import json

from oddie import File, Place, Player, Request
from oddie.testing import Answer

SECRETS = ("WHISPERED", "BLINDLY", "SECRETLY", "VAULTROOM")


def files_in(answer):
    blocks = (block for message in answer.reply.messages for block in message.blocks)
    return [block for block in blocks if isinstance(block, File)]


def exported(table, line):
    (file,) = files_in(table.ok(line))
    return file.data.decode()


def refereed_game(table):
    """`you` referees, bob plays Ada, eve plays Bo, and each of SECRETS is kept from the table."""
    table.play(
        "new palace-run The Heist",
        "referee",
        "bob: join Ada",
        "eve: join Bo",
        "prep 6",
        "rename room=5 VAULTROOM",
        "begin",
        "whisper bob WHISPERED",
        "bob: blind roll d6 BLINDLY",
        "bob: secret note SECRETLY",
        "eve: note OPENLY",
    )
    return table


def in_chat(table, who, text, file=None, place="chat:group", private=False):
    """Sends a line from a chat, where a person's id is `chat:` and their name."""
    attachment = None if file is None else File("game.json", as_bytes(file))
    request = Request(Player(f"chat:{who}", who), Place(place, private), text, attachment)
    return Answer(table.engine.handle(request))


def loaded(table, file, who="you"):
    """Loads a save at the terminal."""
    player, place = Player(f"terminal:{who}", who), Place("terminal:local")
    return Answer(table.engine.handle(Request(player, place, "load", File("f", as_bytes(file)))))


def as_bytes(file):
    text = json.dumps(file) if isinstance(file, dict) else file
    return text.encode() if isinstance(text, str) else text


def editable(save):
    fields = json.loads(save)
    del fields["checksum"]
    return fields
