"""The tables of docs/limits.md, with each figure read from the constant that enforces it."""

from oddie import limits
from oddie_adapters.matrix import late_keys
from oddie_adapters.matrix import rendering as matrix
from oddie_adapters.telegram import rendering as telegram
from oddie_adapters.telegram import updates
from oddie_adapters.terminal import files
from oddie_chat import _inbox
from oddie_chat.pictures import _layouts, _png
from oddie_labyrinthiathan import amending
from oddie_labyrinthiathan.mystery import clues
from oddie_labyrinthiathan.travellers import characters
from oddie_palace_run import prep

MB = limits.MEGABYTE

LIMITS = {
    "commands": [
        ("A command line", limits.LINE_CHARACTERS, "characters"),
        ("A note, a question or other text", limits.TEXT_CHARACTERS, "characters"),
        ("A name", limits.NAME_CHARACTERS, "characters"),
        ("Characters in a game", limits.CAST, ""),
        ("Changes that `undo` reaches", limits.UNDO_STEPS, ""),
        ("Entries in one `log`", limits.LOG_PAGE, ""),
        ("Commands inside each other, as with `as` and `secret`", limits.WRAPPED_COMMANDS, ""),
        ("A save file", limits.SAVE_BYTES // MB, "MB"),
        ("Places that share a game", limits.LINKED_PLACES, ""),
        ("The life of a `link` code", limits.CODE_MINUTES, "minutes"),
    ],
    "dice": [
        ("A roll", limits.ROLL_CHARACTERS, "characters"),
        ("Dice in it, with repeats and explosions", limits.ROLL_DICE, ""),
        ("Sides of a die", limits.DIE_SIDES, ""),
        ("Levels of brackets", limits.ROLL_BRACKETS, ""),
        ("Repeats", limits.ROLL_REPEATS, ""),
        ("`odds`: sides of a die", limits.ODDS_SIDES, ""),
        ("`odds`: values of a die in a pool that keeps several", limits.ODDS_KEPT_VALUES, ""),
        ("`odds`: explosions followed", limits.ODDS_EXPLOSIONS, ""),
        ("`odds`: a total", limits.ODDS_TOTAL_DIGITS, "digits"),
        ("`odds`: a fraction", limits.ODDS_FRACTION_DIGITS, "digits"),
        ("`odds`: combinations of faces for a command", limits.ODDS_COMBINATIONS, ""),
        ("`stats`: the latest dice counted", limits.STATS_DICE, ""),
    ],
    "tables": [
        ("One import", limits.IMPORT_BYTES // MB, "MB"),
        ("Files in it", files.FILES_IN_A_FOLDER, ""),
        ("Cells in it", limits.IMPORT_CELLS, ""),
        ("Text in those cells", limits.IMPORT_CHARACTERS, "characters"),
        ("One file", limits.FILE_BYTES // MB, "MB"),
        ("Lines in it", limits.FILE_LINES, ""),
        ("A line of text, Markdown or CSV", limits.FILE_LINE_CHARACTERS, "characters"),
        ("Depth of JSON or YAML", limits.FILE_NESTING, "levels"),
        ("Values in it, counting each use of an alias", limits.FILE_VALUES, ""),
        ("Rows of a table", limits.TABLE_ROWS, ""),
        ("Columns", limits.TABLE_COLUMNS, ""),
        ("A cell", limits.CELL_CHARACTERS, "characters"),
        ("Tables in a library", limits.LIBRARY_TABLES, ""),
        ("Results of one `table`", limits.RESULTS_AT_ONCE, ""),
        ("Tables inside each other", limits.TABLE_NESTING, ""),
        ("Rolls for one result", limits.TABLE_ROLLS, ""),
        ("One result", limits.TABLE_RESULT_CHARACTERS, "characters"),
    ],
    "kit": [
        ("Items of each kind, in the open and in each person's secrets", limits.ITEMS, ""),
        ("A title, or a text on a sheet", limits.TITLE_CHARACTERS, "characters"),
        ("One line of a sheet's entries", limits.ENTRIES_CHARACTERS, "characters"),
        ("A counter", limits.COUNTER_DIGITS, "digits"),
        ("A clock", limits.SEGMENTS, "segments"),
        ("Cards in one draw", limits.CARDS_AT_ONCE, ""),
        ("Cards out of one deck", limits.CARDS_OUT, ""),
    ],
    "games": [
        ("Palace Run: rooms in one `prep`", prep.PREPARED_AT_ONCE, ""),
        ("Palace Run: rooms in a prepared palace", prep.PREPARED_IN_ALL, ""),
        ("Labyrinthiathan: an Edge or a Flaw", characters.LONGEST_TRAIT, "characters"),
        ("Labyrinthiathan: health, and one `wound` or `heal`", characters.MOST_HEALTH, ""),
        ("Labyrinthiathan: an amended degree, either way", amending.MOST_DEGREE, ""),
        ("Labyrinthiathan: clues in the ledger", clues.LEDGER_LINES, ""),
    ],
    "chats": [
        ("Games in a chat", limits.GAMES_IN_A_CHAT, ""),
        (
            "Commands taken in and not yet run, in all chats; the rest wait",
            _inbox.MOST_UNFINISHED,
            "",
        ),
        ("The wait of an undelivered secret", limits.UNDELIVERED_DAYS, "days"),
        ("Pictures of one map; the farthest rooms are then left out", _layouts.MOST_PICTURES, ""),
        ("A side of each", _png.LONGEST_SIDE, "pixels"),
        ("Telegram: messages in a reply; more go as a file", telegram.MESSAGES_IN_A_REPLY, ""),
        ("Telegram: the age of a command that can be edited", updates.EDIT_HOURS, "hours"),
        ("Matrix: one message; more is split", matrix.MESSAGE_BYTES, "bytes"),
        ("Matrix: batches of messages waiting for their keys", late_keys.MAX_WAITING_BATCHES, ""),
    ],
}
