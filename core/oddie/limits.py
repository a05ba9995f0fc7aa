"""Every limit on what a person may send or keep. A later release may raise any of them."""

MEGABYTE = 2**20
"""The bytes in what replies call 1 MB."""

# Commands and games
LINE_CHARACTERS = 100_000
"""A command line."""
TEXT_CHARACTERS = 10_000
"""A question or other text."""
NOTE_CHARACTERS = 50_000
"""A note or a speech, which is about 9,000 words."""
MARKDOWN_MARKS = 2_000
"""Marks of emphasis, links and tags in one text; with more, it is shown as it was typed."""
NAME_CHARACTERS = 60
"""A name."""
WRAPPED_COMMANDS = 5
"""Commands inside each other, as with `as` and `secret`."""
CAST = 200
"""Characters in a game."""
UNDO_STEPS = 50
"""Changes that `undo` reaches."""
LOG_PAGE = 1_000
"""Entries in one `log`."""
LOG_PAGE_BYTES = 300_000
"""One `log` or `recap`; it says how to read on."""
LOG_ENTRY_BYTES = 100_000
"""What the log keeps of a command, for the table and again for all its secrets. A note is whole."""
REPLY_BYTES = 500_000
"""The words of a reply, for the table and again for all its secrets; the rest is left out."""
REPLY_FILES = 20
"""Files and maps in a reply."""
REPLY_FILE_BYTES = 50 * MEGABYTE
"""The files in a reply."""
REPLY_MAP_BYTES = 2 * MEGABYTE
"""The maps in a reply, before they are drawn."""
MAP_ROUTE = 1_000
"""Rooms of a route that a map draws: the latest."""
MAP_ROOM_EVENTS = 8
"""Events of one room that a text map lists: the latest."""
REPLY_DATA_BYTES = 32 * MEGABYTE
"""The `data` of a reply."""
STATE_BYTES = 2 * MEGABYTE
"""A game's state: its sheets, lists, decks and map, without its log and its tables."""
NEXT_STEPS = 9
"""Next steps in one message."""
MENU_COMMANDS = 25
"""Commands in a chat's menu."""
WAIT_DAYS = 90
"""How long a nudge or a deadline can wait."""
OMITTED_SUBJECTS = 100
"""Subjects that one table leaves out."""
CONFIRMATION_MINUTES = 60
"""How long a command that asked first waits for `confirm`."""
SAVE_BYTES = 50 * MEGABYTE
"""A save file; a larger game is saved with its log cut."""
SAVE_ENTRIES = 350_000
"""Log entries in a save file."""
SAVE_PLAYERS = 50_000
"""Players in a save file."""
JOURNAL_BYTES = 25 * MEGABYTE
"""The log entries in one part of an exported journal."""
LOADED_STATE_BYTES = 8 * MEGABYTE
"""The state in a save file, which an older release may have let grow."""
LOADED_DIGITS = 15
"""A number in a loaded state."""
LOADED_CHARACTERS = 100_000
"""A text in a loaded state."""
LOADED_ITEMS = 50_000
"""Things in one list of a loaded state."""
PLAYER_RECORD_BYTES = 10_000
"""What one plugin keeps about one player, across games."""
GAMES_IN_A_CHAT = 100
"""Games in a chat."""
IMPORTED_GAMES = 50
"""Game files that one chat has imported, or one person in private."""
IMPORTED_GAME_BYTES = 10 * MEGABYTE
"""Those files, each with all that it extends."""
LINKED_PLACES = 20
"""Places that share a game."""
CODE_MINUTES = 15
"""The life of a `link` code."""
EDIT_HOURS = 48
"""How long a command in Telegram or Discord can be mended by editing its message."""
REPLY_DAYS = 90
"""How long a reply to a private message goes to that message's game."""
UNDELIVERED_DAYS = 90
"""How long a message waits for its reader."""

# A bot's share for each
COMMAND_SECONDS = 10
"""A command in a chat."""
HEAVY_COMMAND_SECONDS = 60
"""An import, an export, `load`, `odds`, `stats` or a map's pictures, in a chat."""
HEAVY_COMMANDS = 3
"""Those that one player has under way, in all chats."""
WAITING_COMMANDS = 1_000
"""Commands that wait to be run, from one player or Matrix room; more are skipped."""
UNSENT_MESSAGES = 100
"""Replies that wait to be sent to one chat; its commands then wait too."""

# Dice and odds
ROLL_CHARACTERS = 1_000
"""A roll."""
ROLL_DICE = 10_000
"""Dice in a roll, with repeats and explosions."""
COMMAND_DICE = 40_000
"""Dice in one command, however many rolls it makes."""
DIE_SIDES = 1_000_000
"""Sides of a die."""
ROLL_BRACKETS = 50
"""Levels of brackets in a roll."""
ROLL_REPEATS = 100
"""Repeats of a roll."""
ODDS_SIDES = 100_000
"""Sides of a die, for `odds`."""
ODDS_KEPT_VALUES = 500
"""Values of a die in a pool that keeps several, for `odds`."""
ODDS_EXPLOSIONS = 200
"""Explosions that `odds` follows."""
ODDS_TOTAL_DIGITS = 30
"""A total, for `odds`."""
ODDS_FRACTION_DIGITS = 3_000
"""A fraction that `odds` gives."""
ODDS_COMBINATIONS = 100_000
"""Combinations of faces that `odds` tries for a command."""
STATS_DICE = 200_000
"""The latest dice that `stats` counts."""

# Tables
IMPORT_BYTES = 64 * MEGABYTE
"""One import."""
IMPORT_CELLS = 1_000_000
"""Cells in one import."""
IMPORT_CHARACTERS = IMPORT_BYTES
"""Text in the cells of one import."""
FILE_BYTES = 16 * MEGABYTE
"""One imported file."""
FILE_LINES = 500_000
"""Lines in an imported file."""
FILE_LINE_CHARACTERS = 100_000
"""A line of text, Markdown or CSV; JSON may be all on one line."""
FILE_NESTING = 100
"""Depth of JSON or YAML."""
FILE_VALUES = 1_000_000
"""Values in JSON or YAML, counting each use of an alias."""
WORKBOOK_BYTES = 64 * MEGABYTE
"""A spreadsheet once it is unzipped, without its pictures."""
WORKBOOK_CELLS = 5_000_000
"""Cells in a spreadsheet, counting the empty ones above and to the left of any that is filled."""
TABLE_ROWS = 50_000
"""Rows of a table."""
TABLE_COLUMNS = 100
"""Columns of a table."""
CELL_CHARACTERS = 20_000
"""A cell of a table."""
TABLE_TITLE_CHARACTERS = 100
"""The title of a table."""
TABLE_ID_CHARACTERS = 100
"""The id of a table in a save file. An import makes shorter ones."""
LIBRARY_TABLES = 20_000
"""Tables in a library."""
LIBRARY_BYTES = 128 * MEGABYTE
"""The tables in a library, as they are stored."""
LISTING_BYTES = 10 * MEGABYTE
"""The ids, titles and file names in a library."""
TABLE_PAGE_CHARACTERS = 50_000
"""One page of `rows`."""
RESULTS_AT_ONCE = 100
"""Results of one `table`."""
TABLES_AT_ONCE = 10
"""Tables that one `table` rolls together, or that inspire a game."""
TABLE_ODDS_ROWS = 1_000
"""Rows of a table whose odds are listed."""
KEEP_ENTRIES = 100
"""Entries of the log through which `keep` looks back."""
TABLE_NESTING = 30
"""Tables inside each other."""
TABLE_ROLLS = 2_000
"""Rolls for one result."""
TABLE_RESULT_CHARACTERS = 50_000
"""One result."""
COMMAND_TABLE_ROLLS = 5_000
"""Rolls for all the results of one command."""
COMMAND_TABLE_DICE = 20_000
"""Dice for all the results of one command."""
COMMAND_TABLE_CHARACTERS = 200_000
"""Text for all the results of one command."""
COMMAND_TABLE_BYTES = 4 * MEGABYTE
"""The tables that one command reads, beside the largest."""

# Pages and files
PAGE_CHARACTERS = 50_000
"""The text of a page."""
ADVENTURE_BYTES = 4 * MEGABYTE
"""The Markdown in one `page import`."""
ADVENTURE_LINES = 100_000
"""The lines in one such file."""
KEPT_FILE_BYTES = 10 * MEGABYTE
"""A page's picture, or another file that a plugin keeps with a game."""
GAME_FILE_BYTES = 30 * MEGABYTE
"""A game's pictures, pages' texts and other files; as much again is kept for `undo`."""
GAME_FILES = 10_000
"""The number of those."""

# Sheets, clocks, lists and decks
ITEMS = 1_000
"""Things of one kind, counted apart for the table and for each person's secrets."""
TITLE_CHARACTERS = 200
"""The title of a thread, clock or scene, or a text on a sheet."""
ENTRIES_CHARACTERS = 4_000
"""One line of a sheet's entries."""
COUNTER_DIGITS = 12
"""A number on a sheet."""
WEIGHT = 10
"""The greatest weight of a thread or a character."""
SEGMENTS = 40
"""Segments of a player's clock."""
FOES = 200
"""Foes in a game, counted apart for the table and for the referee's prep."""
FOE_LINES = 50
"""Lines on a foe's sheet."""
CONDITION_TURNS = 1_000
"""The turns that a condition lasts."""
ITEM_COUNT = 1_000_000_000
"""How many of one item someone has."""
VOTE_OPTIONS = 20
"""Options in a vote."""
CARDS_AT_ONCE = 100
"""Cards in one draw."""
CARDS_OUT = 1_000
"""Cards out of one deck."""
DUNGEONS = 100
"""Maps that players draw in one game, counted apart for the table and for the referee's prep."""
DUNGEON_ROOMS = 1_000
"""Rooms on one such map, counted apart in the same way."""
ROOM_MARKS = 20
"""Marks in one of its rooms, counted apart in the same way."""
