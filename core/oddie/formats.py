"""For code that reads or writes a file format: importers, exporters and pictures of maps."""

from oddie import Document, Draft, DraftRow, Exporter, Importer, Journal, Passage, Scene
from oddie._messages.map_layout import (
    compass_bearing,
    door_opens_into,
    far_door_letters,
    floor_name,
    has_secret_door_between,
    room_clusters,
    rooms_by_floor,
)
from oddie._messages.maps import COMPASS_STEPS

__all__ = [
    "COMPASS_STEPS",
    "Document",
    "Draft",
    "DraftRow",
    "Exporter",
    "Importer",
    "Journal",
    "Passage",
    "Scene",
    "compass_bearing",
    "door_opens_into",
    "far_door_letters",
    "floor_name",
    "has_secret_door_between",
    "room_clusters",
    "rooms_by_floor",
]
