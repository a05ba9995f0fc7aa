"""The parts from which games are put together. Each concept exists here once."""

from oddie._parts.access import Access
from oddie._parts.check import Check, Outcome, Pool
from oddie._parts.choice import Choice
from oddie._parts.deck import Card, Deck
from oddie._parts.floor_plan import FloorPlan
from oddie._parts.gear import Belongings, Condition
from oddie._parts.grid import DIRECTIONS, OPPOSITE, STAIRS, WALLS
from oddie._parts.hidden import HasSecrets, Secret
from oddie._parts.inventory import Inventory, Thing
from oddie._parts.known import Known
from oddie._parts.npc import Foe, Npc
from oddie._parts.oracle import Likelihood, oracle_answer, yes_up_to
from oddie._parts.page import Page
from oddie._parts.party import Party, players_characters
from oddie._parts.progress import Progress
from oddie._parts.room import Door, Room
from oddie._parts.saved_roll import SavedRoll
from oddie._parts.sheet import Sheet, SheetField, Value, on_sheet, sheet_names
from oddie._parts.sheet_display import SheetExtras, sheet_blocks
from oddie._parts.sheet_entry import SheetEntry
from oddie._parts.sizes import check_sizes
from oddie._parts.tension import Tension
from oddie._parts.turn_order import Declaration, TurnOrder

__all__ = [
    "DIRECTIONS",
    "OPPOSITE",
    "STAIRS",
    "WALLS",
    "Access",
    "Belongings",
    "Card",
    "Check",
    "Choice",
    "Condition",
    "Deck",
    "Declaration",
    "Door",
    "FloorPlan",
    "Foe",
    "HasSecrets",
    "Inventory",
    "Known",
    "Likelihood",
    "Npc",
    "Outcome",
    "Page",
    "Party",
    "Pool",
    "Progress",
    "Room",
    "SavedRoll",
    "Secret",
    "Sheet",
    "SheetEntry",
    "SheetExtras",
    "SheetField",
    "Tension",
    "Thing",
    "TurnOrder",
    "Value",
    "check_sizes",
    "on_sheet",
    "oracle_answer",
    "players_characters",
    "sheet_blocks",
    "sheet_names",
    "yes_up_to",
]
