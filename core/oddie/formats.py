"""For code that reads or writes a file format: importers, exporters and pictures of maps."""

from oddie._declarations.exporter import Exporter, Journal, JournalPage, Passage, Scene
from oddie._declarations.game_source import GameSource
from oddie._declarations.importer import Document, Importer
from oddie._dice.parser import looks_like_dice
from oddie._game_format import BadGameFile, GameFormat, GameListing, Mistake
from oddie._messages.map_layout import (
    compass_bearing,
    door_opens_into,
    far_door_letters,
    floor_name,
    has_secret_door_between,
    outer_walls,
    room_clusters,
    rooms_by_floor,
    route_steps,
)
from oddie._messages.maps import COMPASS_STEPS
from oddie._tables.decoding import decoded
from oddie._tables.draft import Draft, DraftRow
from oddie._tables.guessing import die_fits, find_dice, find_dice_spans, guess_die
from oddie._tables.ranges import die_totals, range_written, read_ranges
from oddie._tables.slugs import slug
from oddie._tables.table import Table
from oddie._tables.toml import read_toml, read_toml_table, read_toml_values

__all__ = [
    "COMPASS_STEPS",
    "BadGameFile",
    "Document",
    "Draft",
    "DraftRow",
    "Exporter",
    "GameFormat",
    "GameListing",
    "GameSource",
    "Importer",
    "Journal",
    "JournalPage",
    "Mistake",
    "Passage",
    "Scene",
    "compass_bearing",
    "decode_text",
    "die_fits",
    "die_totals",
    "door_opens_into",
    "far_door_letters",
    "find_dice",
    "find_dice_spans",
    "floor_name",
    "format_range",
    "guess_die",
    "has_secret_door_between",
    "looks_like_dice",
    "outer_walls",
    "read_ranges",
    "read_toml_table",
    "read_toml_tables",
    "read_toml_values",
    "room_clusters",
    "rooms_by_floor",
    "route_steps",
    "slug",
]


def decode_text(data: bytes) -> str:
    """A file's text, in whatever encoding it was saved, with every line ending as a line feed.

    Raises `Refusal` if the file is not text.
    """
    text, _guessed_encoding = decoded(data)
    return text


def read_toml_tables(text: str) -> list[Table]:
    """The tables of a file in Oddie's own TOML format. Raises `Refusal` if it is malformed.

    For a plugin's table file, call `read_toml_tables(decode_text(file.read_bytes()))`.
    """
    return read_toml(text)


def format_range(low: int, high: int) -> str:
    """A range as text that `read_ranges` reads back: `4`, `1–3`, `10+` or `6 or less`."""
    return range_written(low, high)
