"""What people call the parts of a table in home-made JSON and YAML, spelt as `word` gives them."""

import re

from oddie_adapters.importers.cells import BOUND_NAMES
from oddie_adapters.importers.weights import WEIGHT_NAMES

MOST_FIELDS = 30
"""How many of a row's fields are tried as its range, or shown as its columns."""


def word(key: str) -> str:
    """`Dice_val`, `diceVal` and `dice val` are one word."""
    return re.sub(r"[\s_$-]", "", key[:100].lower())


def is_die(name: str) -> bool:
    return re.fullmatch(r"[0-9]{0,2}d[0-9]{1,4}", name) is not None


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# In a row
BOUNDS = [
    (f"{before}{low}{after}", f"{before}{high}{after}")
    for low, high in BOUND_NAMES
    for before, after in (("", ""), ("", "roll"), ("roll", ""), ("range", ""), ("", "value"))
]
ROLLS = _words(
    "roll rolls range rollrange dice die diceval dicevalue diceroll dieroll diceresult dieresult "
    "rollvalue d% number num face faces max maxroll upto threshold ceiling"
)
NOT_ROLLS = _words("level levels lvl cr tier age ages page pages year years lines version rank")
WEIGHTS = (*WEIGHT_NAMES, "w")
OF_EQUIPMENT = frozenset(_words("cost price damage height ac armor armour slots"))
"""Beside these, a weight is in pounds."""
RESULTS = _words("result text entry value item outcome content option")
NAMES = _words("name title label")
DETAILS = _words("description desc effect summary details")
OF_A_FILE = _words("filename version")
"""Records with one of these list a project's files."""
NOT_SHOWN = _words("id uuid key slug tags source page creator author img image icon url")

# In a table
ROWS = _words(
    "results entries rows items table options values outcomes choices list data contents "
    "tableentries oracletable rolls"
)
TITLES = _words("name title tablename displayname caption label")
DICE = _words("die dice formula roll diceexpression dicetype dietype diceformula d")
COLUMNS = _words("columns headers header")
ABOUT_A_TABLE = (*TITLES, *DICE, *_words("description id comment note notes source"))

# Around tables
COLLECTIONS = (*ROWS, *_words("tables oracles categories collections lists children subtables"))
METADATA = frozenset(
    _words(
        "tags keywords authors author contributors credits source sources license licence meta "
        "metadata aliases references links files include exclude plugins extends required enum "
        "settings config permissions "
        "suggestions usage display columns headers header dependencies scripts args env ignore"
    )
)
NOT_WEIGHTS = _words("stats attributes abilities skills prices price cost costs modifiers")
"""A mapping under one of these has numbers of another kind."""
DESCRIPTIVE = frozenset(
    (*ABOUT_A_TABLE, *METADATA, *_words("version type category system page date url schema"))
)
ABOUT_CODE = _words(
    "extensions paths patterns dirs files plugins modules hosts origins flags templates"
)
"""How the name of a list in a program's settings often ends."""
OF_A_PROGRAM = frozenset(
    _words(
        "dependencies devdependencies lockfileversion compileroptions manifestversion apiversion "
        "starturl esmodules compatibility jobs definitions openapi swagger runson nbformat "
        "minimumcoreversion compatiblecoreversion localedata"
    )
)
"""A file with one of these at its top is a program's settings."""
MEASURES = frozenset(
    _words(
        "str dex con int wis cha wil strength dexterity constitution intelligence wisdom charisma "
        "hp ac xp level speed width height size count total min max port timeout retries version "
        "x y z a b c"
    )
)
"""The number beside one of these is no weight."""
