"""All that a game of a game file remembers. It is saved, and is the same for every file."""

from typing import Any, ClassVar, Literal, Self

from msgspec import Struct, ValidationError, convert, to_builtins
from msgspec.structs import replace

from oddie import TABLE, Audience, Refusal, Viewer, fold
from oddie.parts import Choice, Declaration, HasSecrets, Progress, Sheet, Thing, TurnOrder, Value
from oddie_game_files import limits
from oddie_game_files.language import values
from oddie_game_files.language.tokens import DICE
from oddie_game_files.rules.model import Kind

Stored = int | str
_FLAG_WORDS = {"yes": 1, "true": 1, "on": 1, "marked": 1, "no": 0, "false": 0, "off": 0}
_DIE_SIZES = (2, 4, 6, 8, 10, 12, 20, 100)
_PART_FILLED = "○◔◑◕"


def boxes(filled: int, size: int, box: int) -> str:
    """`●●◑○○`. A box that has any tick is never drawn as empty or as full."""
    whole, part = divmod(max(0, filled), box)
    partial = _PART_FILLED[max(1, part * len(_PART_FILLED) // box)] if part else ""
    return f"{'●' * whole}{partial}".ljust(-(-size // box), "○")


def stepped(sides: int, steps: int) -> int:
    """The die that is so many sizes up or down."""
    index = sum(size < sides for size in _DIE_SIZES) + steps
    return _DIE_SIZES[max(0, min(index, len(_DIE_SIZES) - 1))]


def number_for(written: str, kind: Kind, ladder: dict[str, int]) -> int | None:
    """What `yes`, `d8` or a ladder's word stands for in a field."""
    if kind == "flag":
        return _FLAG_WORDS.get(written.lower())
    die = DICE.fullmatch(written) if kind == "die" and len(written) < 6 else None
    if die and die[1] in ("", "1") and die[2].isdecimal() and not die[3]:
        return int(die[2])
    return next((n for word, n in ladder.items() if fold(word) == fold(written)), None)


def reading(value: Stored, kind: Kind, ladder: dict[str, int]) -> str:
    if kind == "flag":
        return "yes" if value else "no"
    if kind == "die":
        return f"d{value}"
    return next((word for word, number in ladder.items() if number == value), str(value))


class Line(Value, kw_only=True):
    """A field's value. It knows enough of its field for `track` to write on it."""

    kind: Kind = "number"
    ladder: dict[str, int] = {}
    noted: int | None = None
    """For a field with triggers: the value that they last saw."""
    is_players: bool = False
    """Whether a player named it."""
    first: Stored | None = None
    """What it held when its character was made, which `reset` goes back to."""

    noun: ClassVar[str] = "field"

    @property
    def is_plain(self) -> bool:
        """Whether its value is all that there is to know of it."""
        return self.editable and self.kind != "die" and not self.ladder and self.known_to.table

    @property
    def reading(self) -> str:
        if self.kind == "number" and not self.ladder:
            return super().reading
        return reading(self.value, self.kind, self.ladder)

    def number_for(self, written: str) -> int | None:
        return number_for(written, self.kind, self.ladder)

    def add(self, amount: int) -> None:
        if self.kind == "die" and isinstance(self.value, int):
            self.set(stepped(self.value, amount))
        else:
            super().add(amount)


class Character(Sheet):
    lines: list[Line] = []
    is_out: bool = False
    is_new: bool = False
    """They are still being made, and their sheet has yet to be shown."""
    blank: Line | None = None
    """What a field that their player names starts as, in a game that has such fields."""

    @property
    def alive(self) -> bool:
        return not self.is_out

    def finish(self) -> None:
        """Ends their making."""
        self.is_new = False
        for line in self.lines:
            line.first = line.value

    def values(self, viewer: Viewer) -> list[Value]:
        return []  # The engine finds each of `lines` by itself.

    def new_value(self, name: str, written: str) -> Line | None:
        if self.blank is None or len(self.lines) >= 2 * limits.FIELDS:
            return None
        if self.blank.kind != "number" and self.blank.number_for(written) is None:
            return None
        self.lines.append(replace(self.blank, name=fold(name), sheet=self.name))
        return self.lines[-1]


class Track(Progress, kw_only=True):
    id: int
    kind: str
    owner: str = ""
    values: dict[str, Stored] = {}
    box: int = 1
    was_full: bool = False

    noun: ClassVar[str] = "track"

    @property
    def face(self) -> str:
        drawn = boxes(self.filled, self.segments, self.box)
        return f"{drawn} {self.filled // self.box}/{-(-self.segments // self.box)}"


class Item(Thing, kw_only=True):
    id: int
    kind: str
    owner: str = ""
    values: dict[str, Stored] = {}


Entry = Track | Item


class Question(Choice, kw_only=True):
    """Something that waits for a character, or with nobody `asked` for the table."""

    id: int
    kind: Literal["options", "move", "array"]
    source: str
    """The id of the result, or the name of the move or the group."""
    actor: str
    title: str = ""
    """The move that led to it."""
    locals: dict[str, values.Value] = {}
    hidden: list[str] = []
    """Those of `locals` that came from a secret."""
    argument: str = ""
    """What is being asked of a move."""
    keys: list[values.Value] = []
    """What each of `options` stands for. With None, it is the option to take no more."""
    closed: list[int] = []
    """The indexes of the options that have been taken."""
    picks: int = 1
    is_shown: bool = False
    roll: int = 0
    """The id of the roll that it came from, and that takes it back if revised."""
    known_to: Audience = TABLE

    def seen_by(self, viewer: Viewer) -> Any:
        return self if self.known_to.admits(viewer) else None

    def differs_by_viewer(self) -> bool:
        return not self.known_to.table


class Written(Struct, frozen=True, tag=True):
    field: values.FieldOf
    before: Stored
    after: Stored


class Added(Struct, frozen=True, tag=True):
    id: int


class Removed(Struct, frozen=True, tag=True):
    """It holds plain data, since the engine would take any part in the state to be in play."""

    index: int
    track: dict[str, Any] | None = None
    item: dict[str, Any] | None = None

    @classmethod
    def of(cls, index: int, entry: Entry) -> Self:
        data = to_builtins(entry)
        return cls(index, track=data) if isinstance(entry, Track) else cls(index, item=data)

    def put_back(self, state: "State") -> None:
        try:
            if self.track:
                state.tracks.insert(self.index, convert(self.track, Track))
            elif self.item:
                state.items.insert(self.index, convert(self.item, Item))
        except ValidationError:
            raise Refusal("The record of that roll is damaged, so it cannot be changed.") from None


Change = Written | Added | Removed


class LastRoll(Struct, omit_defaults=True):
    """A roll that can still be revised, with all that it has changed."""

    id: int
    move: str
    locals: dict[str, values.Value]
    dice: list[values.Dice]
    faces: list[list[int]]
    read: dict[str, values.Value] = {}
    """What the dice came to: the roll's named values, its flags and its outcome."""
    fixed: dict[str, values.Value] = {}
    """The roll's named values that revisions have replaced."""
    changes: list[Change] = []


class State(Struct, HasSecrets, omit_defaults=True):
    edition: str = ""
    characters: list[Character] = []
    shared: list[Line] = []
    tracks: list[Track] = []
    items: list[Item] = []
    questions: list[Question] = []
    last_rolls: dict[str, LastRoll] = {}
    turns: TurnOrder[Declaration] | None = None
    """None until a turn has passed, since other plugins take a turn order for a fight."""
    suggested: dict[str, list[str]] = {}
    """What each character's last move said to offer next."""
    is_over: bool = False
    ids: int = 0
    readers: tuple[str, ...] = ()
    """In a view: the viewer's own characters."""

    def new_id(self) -> int:
        self.ids += 1
        return self.ids

    def seen_by(self, viewer: Viewer) -> Self:
        return replace(self, readers=viewer.characters)

    def differs_by_viewer(self) -> bool:
        return len(self.characters) > 1

    def situation(self) -> object:
        """Only what one's own characters face can put one's buttons out of date."""
        names = (each.name for each in self.characters)
        own = ("", *(self.readers if self.differs_by_viewer() else names))
        asked = [
            (e.id, e.closed, e.options) for e in self.questions if e.actor in own or not e.asked
        ]
        rolls = [(each.id, each.faces) for name, each in self.last_rolls.items() if name in own]
        return asked, rolls, self.turns and (self.turns.round, self.turns.whose_turn)
