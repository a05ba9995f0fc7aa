"""Draws a reply as each front end would."""

from contextlib import redirect_stdout
from io import StringIO

from oddie import Letter
from oddie.testing import MemoryStore
from oddie_adapters.discord import components
from oddie_adapters.discord import rendering as discord
from oddie_adapters.matrix import rendering as matrix
from oddie_adapters.telegram import rendering as telegram
from oddie_adapters.terminal.console import steps_with_notes
from oddie_adapters.terminal.screen import Screen
from tests.support.bot_api_rules import read_text
from tests.support.discord_rules import check_message


def in_a_terminal(reply):
    with redirect_stdout(StringIO()):
        Screen().show(reply.messages, steps_with_notes(reply), refused=not reply.ok)


def on_telegram(reply):
    for letter in letters(reply):
        for part in telegram.render(letter):
            if part.html or not part.file:
                read_text(part.html, "HTML", 1024 if part.file else 4096)


def on_matrix(reply):
    for letter in letters(reply):
        matrix.notices(letter)


def on_discord(reply):
    for letter in letters(reply):
        offers = components.offers(letter, MemoryStore())
        for part in discord.render(letter, lambda line: "/", offers):
            rows = components.view(part.offers).to_components()
            message = {"content": part.content, "components": rows, "attachments": part.files}
            check_message(message, {"content": "", "allowed_mentions": {}}, [])


def letters(reply):
    return [Letter("1", "chat:group", message, "A game") for message in reply.messages]


SCREENS = (in_a_terminal, on_telegram, on_matrix, on_discord)
