"""The tables of docs/limits.md, with each figure read from the constant that enforces it."""

import re
from pathlib import Path

from oddie import limits
from oddie_adapters.discord import catching_up, components
from oddie_adapters.discord import rendering as discord
from oddie_adapters.matrix import client, device, late_keys, room_keys
from oddie_adapters.matrix import rendering as matrix
from oddie_adapters.terminal import files
from oddie_chat._pages import MESSAGES_IN_A_REPLY
from oddie_chat.pictures import _key, _layouts, _png
from oddie_game_files import limits as of_files
from oddie_labyrinthiathan import amending
from oddie_labyrinthiathan.mystery import ledger
from oddie_labyrinthiathan.travellers import characters
from oddie_palace_run import prep

_UNITS = ("characters", "digits", "seconds", "minutes", "hours", "days")


def _core(heading):
    """The limits under one comment of `oddie.limits`, each described by its own docstring."""
    section = Path(limits.__file__).read_text("utf-8").partition(f"# {heading}\n")[2]
    for name, meaning in re.findall(r'(\w+) = .*\n"""(.*)\."""', section.partition("\n\n")[0]):
        most, unit = getattr(limits, name), name.rpartition("_")[2].lower()
        what = f"{meaning} (`{name}`)"
        if unit == "bytes" and most >= limits.MEGABYTE:
            yield what, most // limits.MEGABYTE, "MB"
        else:
            yield what, most, unit if unit in (*_UNITS, "bytes") else ""


LIMITS = {
    "commands": [*_core("Commands and games")],
    "dice": [*_core("Dice and odds")],
    "tables": [*_core("Tables"), ("Files in one import", files.FILES_IN_A_FOLDER, "")],
    "kit": [*_core("Sheets, clocks, lists and decks")],
    "files": [
        ("A game file, with all that it extends", of_files.FILE_CHARACTERS, "characters"),
        ("Games that extend each other", of_files.EXTENDS, "deep"),
        ("Headings, or brackets in an expression, inside each other", of_files.NESTING, "deep"),
        ("An expression or an effect", of_files.EXPRESSION_CHARACTERS, "characters"),
        ("A text", of_files.TEXT_CHARACTERS, "characters"),
        ("Moves", of_files.MOVES, ""),
        ("Lines under `[steps]`", of_files.STEPS, ""),
        ("Fields of a sheet, a track or a list", of_files.FIELDS, ""),
        ("Arguments of a move", of_files.ARGUMENTS, ""),
        ("Outcomes of a move, or options of a question", of_files.OPTIONS, ""),
        ("A number, either way", of_files.NUMBER, ""),
        ("Dice in one roll", of_files.DICE, ""),
        ("Sides of a die", of_files.SIDES, ""),
        ("Tracks and things on lists, in one game", of_files.THINGS, ""),
        ("Ticks of a track", of_files.TICKS, ""),
        ("Questions that wait for one character", of_files.QUESTIONS, ""),
        ("Moves, triggers or worked-out values that set each other off", of_files.CHAIN, "deep"),
        ("Work of one command, where a name, a sign or an effect is about 1", of_files.WORK, ""),
        ("Work of one move's odds", of_files.ODDS_WORK, ""),
    ],
    "games": [
        ("Palace Run: rooms in one `prep`", prep.PREPARED_AT_ONCE, ""),
        ("Palace Run: rooms in a prepared palace", prep.PREPARED_IN_ALL, ""),
        ("Labyrinthiathan: an Edge or a Flaw", characters.LONGEST_TRAIT, "characters"),
        ("Labyrinthiathan: health, and one `wound` or `heal`", characters.MOST_HEALTH, ""),
        ("Labyrinthiathan: an amended degree, either way", amending.MOST_DEGREE, ""),
        ("Labyrinthiathan: clues in the ledger", ledger.LEDGER_LINES, ""),
    ],
    "chats": [
        *_core("A bot's share for each"),
        ("Pictures of one map; the farthest rooms are then left out", _layouts.MOST_PICTURES, ""),
        ("A side of each", _png.LONGEST_SIDE, "pixels"),
        ("Events in the key of each; the rest are counted", _key.EVENTS_IN_A_KEY, ""),
        ("Telegram, Discord: messages in a reply; more go as a file", MESSAGES_IN_A_REPLY, ""),
        ("Discord: a file that the bot sends", discord.FILE_MEGABYTES, "MB"),
        ("Discord: the text of a form", components.FORM_CHARACTERS, "characters"),
        ("Discord: a channel's missed messages that are read", catching_up.CATCH_UP_MESSAGES, ""),
        ("Matrix: one message; more is split", matrix.MESSAGE_BYTES, "bytes"),
        ("Matrix: batches of messages waiting for their keys", late_keys.MAX_WAITING_BATCHES, ""),
        ("Matrix: those of one room", late_keys.MAX_WAITING_PER_ROOM, ""),
        ("Matrix: those of one sender", late_keys.MAX_WAITING_PER_SENDER, ""),
        ("Matrix: a room's missed events that are read", client.MAX_BACKFILL_EVENTS, ""),
        ("Matrix: their size", client.MAX_BACKFILL_BYTES, "bytes"),
        ("Matrix: one user's devices that are given keys", device.MAX_DEVICES, ""),
        ("Matrix: a room's keys kept for a device that missed them", room_keys.KEYS_KEPT, ""),
    ],
}
