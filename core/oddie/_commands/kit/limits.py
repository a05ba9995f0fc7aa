"""The kit's limits. Each count is for one audience, so no refusal tells of another's secrets."""

ITEMS = 1_000
"""Of each kind: threads, characters, clocks, counters, saved rolls and decks."""
TITLE_CHARACTERS = 200
SEGMENTS = 40
COUNTER_DIGITS = 12
ENTRIES_CHARACTERS = 4_000
CARDS_AT_ONCE = 100
CARDS_OUT = 1_000
