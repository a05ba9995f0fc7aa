"""A small game file, and plugins that bring such files."""

from itertools import count

import oddie
from oddie.testing import Answer
from tests.support.group import GROUP

_DELIVERIES = map(str, count())


def game(name="salt-road", most=6, more="", extends=""):
    return f"""[game]
name = "{name}"
title = "Salt Road"
summary = "Cross the sand."
{f'extends = "{extends}"' if extends else ""}
[sheet]
water = {{ start = {most}, min = 0, max = {most} }}

[moves.cross]
effects = ["water -1"]
{more}"""


def variant(name, extends, more="[sheet]\nluck = 7\n"):
    return f'[game]\nname = "{name}"\nextends = "{extends}"\n{more}'


def water(table):
    return table.ok("sheet Ada").data["values"]["water"]


def chat(table, who, line, file=None, place=GROUP):
    """Sends a line, and perhaps a file. With no place, it is the player's private chat."""
    player = oddie.Player(f"chat:{who}", who)
    request = oddie.Request(
        player,
        place or oddie.Place(player.id, private=True),
        line,
        attachment=file and oddie.File("salt.toml", file.encode()),
        delivery=f"hosted {next(_DELIVERIES)}",
        is_admin=lambda: who == "ann",
    )
    return Answer(table.engine.handle(request))


class File:
    def __init__(self, name, text):
        self.name, self._text = name, text

    def read_bytes(self):
        return self._text.encode()


class Shipping:
    def __init__(self, *texts, name="shipping", built_in=False):
        self.__name__, self.ODDIE_BUILT_IN = name, built_in
        self.files = [File(f"{number}.toml", text) for number, text in enumerate(texts)]

    @oddie.hookimpl
    def oddie_game_files(self):
        return self.files
