"""The limits on what may be imported. docs/tables.md states them."""

IMPORT_BYTES = 64 * 2**20
FILE_BYTES = 16 * 2**20
FILE_LINES = 500_000
LINE_CHARACTERS = 100_000
"""In text, Markdown and CSV; JSON may be all on one line."""
FILE_NESTING = 100
FILE_VALUES = 1_000_000
"""In JSON or YAML, counting each use of an alias afresh."""

IMPORT_CELLS = 1_000_000
IMPORT_CHARACTERS = IMPORT_BYTES
TABLE_ROWS = 50_000
TABLE_COLUMNS = 100
CELL_CHARACTERS = 20_000
TITLE_CHARACTERS = 100
LIBRARY_TABLES = 20_000

RESULTS_AT_ONCE = 100
