"""Oddie's public API: these names, `oddie.arg` and `oddie.testing`. All else is private."""

from oddie import arg
from oddie._declarations.command import Command, Who, command
from oddie._declarations.exporter import Exporter, Journal, Passage, Scene
from oddie._declarations.front_end import FrontEnd, Host, Service
from oddie._declarations.importer import Document, Importer
from oddie._declarations.saved import Saved
from oddie._declarations.setting import Setting
from oddie._declarations.system import Rule, Status, System
from oddie._dice.cup import Hand
from oddie._engine.engine import Engine
from oddie._engine.outbox import Letter, Outbox, place_shelf
from oddie._engine.request import Completion, Glance, Message, Moment, Place, Player, Reply, Request
from oddie._engine.turn import Turn
from oddie._engine.view import View
from oddie._errors import PluginError, Refusal, StoreError
from oddie._hooks import hookimpl
from oddie._language.matching import fold
from oddie._language.words import quote
from oddie._messages.audience import REFEREE, TABLE, Audience, Viewer
from oddie._messages.blocks import (
    Aside,
    Block,
    Die,
    Fields,
    File,
    Grid,
    Heading,
    Roll,
    Span,
    Story,
    Styled,
)
from oddie._messages.maps import Direction, Map, MapDoor, MapRoom
from oddie._messages.plain import lines, plain
from oddie._messages.wording import clipped, counted, listed, printable
from oddie._tables.draft import Draft, DraftRow
from oddie._tables.table import Result, Row, Table
from oddie.ports import TableFile

__all__ = [
    "REFEREE",
    "TABLE",
    "Aside",
    "Audience",
    "Block",
    "Command",
    "Completion",
    "Die",
    "Direction",
    "Document",
    "Draft",
    "DraftRow",
    "Engine",
    "Exporter",
    "Fields",
    "File",
    "FrontEnd",
    "Glance",
    "Grid",
    "Hand",
    "Heading",
    "Host",
    "Importer",
    "Journal",
    "Letter",
    "Map",
    "MapDoor",
    "MapRoom",
    "Message",
    "Moment",
    "Outbox",
    "Passage",
    "Place",
    "Player",
    "PluginError",
    "Refusal",
    "Reply",
    "Request",
    "Result",
    "Roll",
    "Row",
    "Rule",
    "Saved",
    "Scene",
    "Service",
    "Setting",
    "Span",
    "Status",
    "StoreError",
    "Story",
    "Styled",
    "System",
    "Table",
    "TableFile",
    "Turn",
    "View",
    "Viewer",
    "Who",
    "arg",
    "clipped",
    "command",
    "counted",
    "fold",
    "hookimpl",
    "lines",
    "listed",
    "place_shelf",
    "plain",
    "printable",
    "quote",
]
