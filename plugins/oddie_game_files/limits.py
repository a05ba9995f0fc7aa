"""What a game file may hold, and what it may make one command do."""

FILE_CHARACTERS = 400_000
"""With all that it extends."""
EXTENDS = 5
NESTING = 20
"""Of tables in the file, and of brackets in an expression."""
EXPRESSION_CHARACTERS = 1_000
TEXT_CHARACTERS = 4_000
MOVES = 500
STEPS = 200
FIELDS = 200
"""Of a sheet, a track or a list; and those that players name."""
ARGUMENTS = 12
OPTIONS = 100
NUMBER = 1_000_000_000
DICE = 100
SIDES = 1_000
THINGS = 1_000
"""All of a game's tracks and things on lists."""
TICKS = 200
QUESTIONS = 50
"""Waiting for one character."""
CHAIN = 20
"""Moves and triggers that set each other off."""
WORK = 200_000
"""Steps of one command. Each number, name, sign or effect is about one."""
ODDS_WORK = 3_000_000
CHECK_WORK = 3_000_000
READING_WORK = 300_000
"""Steps of reading a file. A shared roll is read once for each move that uses it."""
MISTAKES = 50
"""How many are reported at once."""
