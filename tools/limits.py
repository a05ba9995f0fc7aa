"""The tables of docs/limits.md, with each figure read from the constant that enforces it."""

from oddie import _limits as core
from oddie._commands.kit import limits as kit
from oddie._commands.odds import stats
from oddie._dice.odds import estimate, labels, walk
from oddie._engine import outbox
from oddie._saves import save_file
from oddie._tables import limits as tables
from oddie_adapters.chat import inbox
from oddie_adapters.matrix import late_keys
from oddie_adapters.matrix import rendering as matrix
from oddie_adapters.pictures import album, png
from oddie_adapters.telegram import rendering as telegram
from oddie_adapters.telegram import updates
from oddie_adapters.terminal import files
from oddie_labyrinthiathan import people
from oddie_labyrinthiathan.commands import characters, exploring, tests
from oddie_palace_run.commands import architecture

MB = 2**20

LIMITS = {
    "commands": [
        ("A command line", core.LINE_CHARACTERS, "characters"),
        ("A note, a question or other text", core.TEXT_CHARACTERS, "characters"),
        ("A name", core.NAME_CHARACTERS, "characters"),
        ("Characters in a game", core.CAST, ""),
        ("Changes that `undo` reaches", core.UNDO_STEPS, ""),
        ("Entries in one `log`", core.LOG_PAGE, ""),
        ("Commands inside each other, as with `as` and `secret`", core.WRAPPED_COMMANDS, ""),
        ("A save file", save_file.SAVE_BYTES // MB, "MB"),
        ("Places that share a game", core.LINKED_PLACES, ""),
        ("The life of a `link` code", core.CODE_MINUTES, "minutes"),
    ],
    "dice": [
        ("A roll", core.ROLL_CHARACTERS, "characters"),
        ("Dice in it, with repeats and explosions", core.ROLL_DICE, ""),
        ("Sides of a die", core.DIE_SIDES, ""),
        ("Levels of brackets", core.ROLL_BRACKETS, ""),
        ("Repeats", core.ROLL_REPEATS, ""),
        ("`odds`: sides of a die", walk.MOST_SIDES, ""),
        ("`odds`: values of a die in a pool that keeps several", estimate.MOST_KEPT_VALUES, ""),
        ("`odds`: explosions followed", walk.MOST_EXPLOSIONS, ""),
        ("`odds`: a total", estimate.TOTAL_DIGITS, "digits"),
        ("`odds`: a fraction", estimate.MOST_DIGITS, "digits"),
        ("`odds`: combinations of faces for a command", labels.MOST_COMBINATIONS, ""),
        ("`stats`: the latest dice counted", stats.MOST_DICE, ""),
    ],
    "tables": [
        ("One import", tables.IMPORT_BYTES // MB, "MB"),
        ("Files in it", files.FILES_IN_A_FOLDER, ""),
        ("Cells in it", tables.IMPORT_CELLS, ""),
        ("Text in those cells", tables.IMPORT_CHARACTERS, "characters"),
        ("One file", tables.FILE_BYTES // MB, "MB"),
        ("Lines in it", tables.FILE_LINES, ""),
        ("A line of text, Markdown or CSV", tables.LINE_CHARACTERS, "characters"),
        ("Depth of JSON or YAML", tables.FILE_NESTING, "levels"),
        ("Values in it, counting each use of an alias", tables.FILE_VALUES, ""),
        ("Rows of a table", tables.TABLE_ROWS, ""),
        ("Columns", tables.TABLE_COLUMNS, ""),
        ("A cell", tables.CELL_CHARACTERS, "characters"),
        ("Tables in a library", tables.LIBRARY_TABLES, ""),
        ("Results of one `table`", tables.RESULTS_AT_ONCE, ""),
        ("Tables inside each other", core.TABLE_NESTING, ""),
        ("Rolls for one result", core.TABLE_ROLLS, ""),
        ("One result", core.TABLE_RESULT_CHARACTERS, "characters"),
    ],
    "kit": [
        ("Items of each kind, in the open and in each person's secrets", kit.ITEMS, ""),
        ("A title, or a text on a sheet", kit.TITLE_CHARACTERS, "characters"),
        ("One line of a sheet's entries", kit.ENTRIES_CHARACTERS, "characters"),
        ("A counter", kit.COUNTER_DIGITS, "digits"),
        ("A clock", kit.SEGMENTS, "segments"),
        ("Cards in one draw", kit.CARDS_AT_ONCE, ""),
        ("Cards out of one deck", kit.CARDS_OUT, ""),
    ],
    "games": [
        ("Palace Run: rooms in one `prep`", architecture.PREPARED_AT_ONCE, ""),
        ("Palace Run: rooms in a prepared palace", architecture.PREPARED_IN_ALL, ""),
        ("Labyrinthiathan: an Edge or a Flaw", characters.LONGEST_TRAIT, "characters"),
        ("Labyrinthiathan: health, and one `wound` or `heal`", people.MOST_HEALTH, ""),
        ("Labyrinthiathan: an amended degree, either way", tests.MOST_DEGREE, ""),
        ("Labyrinthiathan: clues in the ledger", exploring.LEDGER_LINES, ""),
    ],
    "chats": [
        ("Games in a chat", core.GAMES_IN_A_CHAT, ""),
        ("Commands taken in and not yet run, in all chats; the rest wait", inbox.MOST_IN_HAND, ""),
        ("The wait of an undelivered secret", outbox.LETTERS_KEPT_DAYS, "days"),
        ("Pictures of one map; the farthest rooms are then left out", album.MOST_PICTURES, ""),
        ("A side of each", png.LONGEST_SIDE, "pixels"),
        ("Telegram: messages in a reply; more go as a file", telegram.MESSAGES_IN_A_REPLY, ""),
        ("Telegram: the age of a command that can be edited", updates.EDIT_HOURS, "hours"),
        ("Matrix: one message; more is split", matrix.MESSAGE_BYTES, "bytes"),
        ("Matrix: batches of messages waiting for their keys", late_keys.MOST_WAITING, ""),
    ],
}
