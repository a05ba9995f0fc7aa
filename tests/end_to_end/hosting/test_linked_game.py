"""One game in a terminal, a Telegram group and a Matrix room, served by one `oddie serve`."""

import re
import signal
import subprocess
from contextlib import ExitStack

from tests.support.bot_api import PATIENCE, TOKEN, BotApi
from tests.support.matrix import World


def test_a_game_is_linked_from_a_terminal_to_both_networks_and_unlinked(synapse, tmp_path):
    with ExitStack() as stack:
        api = BotApi()
        stack.callback(api.go_down)
        world = stack.enter_context(World(synapse, tmp_path))
        bot = world.bot()
        cli = bot.cli
        telegram = {"TOKEN": TOKEN, "API_URL": api.url, "PACING": "off"}
        cli.env |= {f"ODDIE_TELEGRAM_{name}": value for name, value in telegram.items()}
        cli.env["NO_PROXY"] = "*"
        _, *links = cli.replies("new palace-run The Winter Palace", "link", "link")
        for_group, for_room = (reply["data"]["code"] for reply in links)
        server = cli.start("serve", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        stack.enter_context(server)
        stack.callback(server.kill)
        assert any("Serving as" in line for line in server.stdout)

        ada, bo, ada_on_matrix = api.user("Ada"), world.person("Bo"), world.person("Ada")
        group, room = api.group(ada), bot.room(bo, ada_on_matrix)
        assert "2 places" in group.ask(ada, f"/link {for_group}").text
        assert "used" in room.ask(bo, f"!link {for_group}").text
        assert "3 places" in room.ask(bo, f"!link {for_room}").text

        # The table is heard everywhere.
        group.ask(ada, "/join Wren")
        room.hear(bo, "Wren")
        room.ask(bo, "!join Moth")
        group.saying("Moth")
        cli.replies("note Snow falls.")
        group.saying("Snow falls.")
        room.hear(bo, "Snow falls.")

        # A secret finds its reader on their own network.
        group.ask(ada, "/whisper Moth Hush: the steward lies.")
        assert bot.direct_room(bo).hear(bo, "the steward lies").encrypted
        room.ask(bo, "!whisper Wren Hush: so does the cook.")
        assert ada.chat.saying("so does the cook").text.startswith("🔒 The Winter Palace")

        # Joined accounts share a character, whose secrets go to where she last played.
        ada.chat.say(ada, "/link me")
        code = re.search(r"link me \w+", ada.chat.saying("link me").text)[0]
        direct = bot.room(ada_on_matrix, is_direct=True)
        assert "2 accounts" in direct.ask_privately(ada_on_matrix, code).text
        assert "Wren" in room.ask(ada_on_matrix, "!as Wren say I am here too.").text
        cli.replies("whisper Wren Hush: the key is in the well.")
        direct.hear(ada_on_matrix, "in the well")
        assert not any("in the well" in sent.text for sent in ada.chat.settle())

        # An admin takes the group out, and then the owner all the rest.
        assert "has left here" in group.ask(ada, "/unlink").text
        room.ask(bo, "!note After the thaw.")
        cli.replies("unlink", "note Alone again.")
        room.hear(bo, "has left here")
        assert "no games" in room.ask(bo, "!games").text
        assert not re.search("Hush|thaw|Alone", "".join(sent.text for sent in group.settle()))
        assert not re.search("Hush|Alone", "".join(seen.text for seen in room.settled(bo)))
        assert "After the thaw." in cli("log").stdout

        server.send_signal(signal.SIGTERM)
        log, _ = server.communicate(timeout=PATIENCE)
        assert (server.returncode, "Traceback" in log) == (0, False), log
