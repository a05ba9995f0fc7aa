"""Oddie's public API: these names, and the modules beside this one that have no underscore."""

from oddie import arg
from oddie._declarations.command import Command, command
from oddie._declarations.exporter import Exporter, Journal, JournalPage, Passage, Scene
from oddie._declarations.importer import Document, Importer
from oddie._declarations.info import (
    ArgumentInfo,
    CommandInfo,
    EntryKind,
    LogEntry,
    Overview,
    Participant,
    TableInfo,
    Who,
)
from oddie._declarations.kept import Kept
from oddie._declarations.rolls import CommandOdds, DiceOdds, DiceResult, ExplosionCut, RollOdds
from oddie._declarations.saved import Saved
from oddie._declarations.setting import Setting
from oddie._declarations.step import Step
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._dice.command_dice import Hand
from oddie._engine.engine import Engine
from oddie._engine.outbox import Letter, Outbox
from oddie._engine.request import (
    Completion,
    Glance,
    Message,
    Moment,
    Origin,
    Place,
    Player,
    Reply,
    Request,
)
from oddie._engine.script import TERMINAL, TERMINAL_USER, terminal_request
from oddie._errors import PluginError, Refusal, StoreError, StoreRejected
from oddie._game_format import GameFormat, GameListing
from oddie._hosting.front_end import FrontEnd, Host, Service
from oddie._hosting.hooks import hookimpl
from oddie._language.matching import fold, matches, nearest, resolve
from oddie._language.words import Word, quote, unquoted, whole_number, words
from oddie._messages.advice import advice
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
from oddie._messages.maps import Direction, Map, MapDoor, MapEvent, MapRoom
from oddie._messages.markdown import Phrase, paragraphs, phrases
from oddie._messages.plain import lines, plain
from oddie._messages.told import Told
from oddie._messages.wording import clipped, counted, listed, printable
from oddie._system import LazySystem, Rule, Status, System
from oddie._tables.draft import Draft, DraftRow
from oddie._tables.table import Result, Row, Table
from oddie.ports import TableFile

__all__ = [
    "REFEREE",
    "TABLE",
    "TERMINAL",
    "TERMINAL_USER",
    "ArgumentInfo",
    "Aside",
    "Audience",
    "Block",
    "Command",
    "CommandInfo",
    "CommandOdds",
    "Completion",
    "DiceOdds",
    "DiceResult",
    "Die",
    "Direction",
    "Document",
    "Draft",
    "DraftRow",
    "Engine",
    "EntryKind",
    "ExplosionCut",
    "Exporter",
    "Fields",
    "File",
    "FrontEnd",
    "GameFormat",
    "GameListing",
    "Glance",
    "Grid",
    "Hand",
    "Heading",
    "Host",
    "Importer",
    "Journal",
    "JournalPage",
    "Kept",
    "LazySystem",
    "Letter",
    "LogEntry",
    "Map",
    "MapDoor",
    "MapEvent",
    "MapRoom",
    "Message",
    "Moment",
    "Origin",
    "Outbox",
    "Overview",
    "Participant",
    "Passage",
    "Phrase",
    "Place",
    "Player",
    "PluginError",
    "Refusal",
    "Reply",
    "Request",
    "Result",
    "Roll",
    "RollOdds",
    "Row",
    "Rule",
    "Saved",
    "Scene",
    "Service",
    "Setting",
    "Span",
    "Status",
    "Step",
    "StoreError",
    "StoreRejected",
    "Story",
    "Styled",
    "System",
    "Table",
    "TableFile",
    "TableInfo",
    "Told",
    "Turn",
    "View",
    "Viewer",
    "Who",
    "Word",
    "advice",
    "arg",
    "clipped",
    "command",
    "counted",
    "fold",
    "hookimpl",
    "lines",
    "listed",
    "matches",
    "nearest",
    "paragraphs",
    "phrases",
    "plain",
    "printable",
    "quote",
    "resolve",
    "terminal_request",
    "unquoted",
    "whole_number",
    "words",
]
