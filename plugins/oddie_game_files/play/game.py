"""One command's hold on a game: its rules and its state together, and the work that is left."""

from collections.abc import Callable
from functools import cached_property

from oddie import Refusal, Turn, View, fold
from oddie.parts import Foe, Value
from oddie_game_files import limits
from oddie_game_files.file.positions import Path
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import Dice, Faces, FieldOf, Several
from oddie_game_files.play.state import Character, Entry, Line, State, Stored, Track
from oddie_game_files.rules.model import Field, Rulebook

TICKS = Field(name="ticks", label="ticks")
COUNT = Field(name="count", label="count")
"""What every track, and every thing on a list, has without saying so."""


class RuleFault(Refusal):
    """A rule could not be followed, by its designer's fault."""


def _no_dice(dice: Dice) -> Faces:
    raise Misuse("dice cannot be thrown here. Throw them in a roll or an effect, or use sides(…).")


def _no_tables(reference: str) -> str:
    raise Misuse("a table cannot be rolled here. Roll it in a result's text or in an effect.")


class Game:
    def __init__(self, book: Rulebook, state: State, view: View[State] | None = None) -> None:
        self.book, self.state, self.view = book, state, view
        self.work_left = limits.WORK
        self.is_settled = state.edition == book.edition
        """Whether nothing has changed since the sheets were last made true to the rules."""
        self.depth = 0
        """How many worked-out values are waiting on each other."""
        self.throw: Callable[[Dice], Faces] = _no_dice
        self.roll_text: Callable[[str], str] = _no_tables
        self.secrets_read: list[str] = []
        """Whose each secret was, in the order read. The table's and a foe's are nobody's."""
        self.is_guessing = False
        """Whether a secret was needed that this view does not have."""
        self.past: dict[FieldOf, Stored] = {}
        """Values to read in place of the present ones."""
        self.future: set[int] = set()
        """The ids of entries to read as not there yet."""
        self.severals: dict[tuple[str, str], Several] = {}
        """Each group and list that has been looked up, by its holder and name."""
        self._lines: dict[str, dict[str, Line]] = {}
        self._gone: dict[int, Entry] = {}

    @classmethod
    def of(cls, book: Rulebook, view: View[State]) -> "Game":
        return cls(book, view.state, view)

    def charge(self, steps: int) -> None:
        self.work_left -= steps
        if self.work_left < 0:
            raise Misuse("that is too much work for one command. Look for rules that repeat.")

    def fault(self, path: Path, error: Misuse) -> RuleFault:
        mistake = self.book.layers.mistake(path, error.args[0])
        where = f" in line {mistake.line}" if mistake.line else ""
        return RuleFault(f"The rules have a mistake{where}: {mistake.text}")

    def character(self, name: str) -> Character | None:
        return next((each for each in self.state.characters if each.name == name), None)

    @property
    def party(self) -> list[str]:
        return [each.name for each in self.state.characters if each.alive]

    @cached_property
    def foes(self) -> dict[str, Foe]:
        """Those that the table has met. Only a command that acts has their hidden lines."""
        return {e.name: e for e in self.view.parts(Foe) if not e.secret} if self.view else {}

    def take_true_foes(self, turn: Turn[State]) -> None:
        self.foes = {each.name: each for each in turn.true_parts(Foe) if not each.secret}

    def is_foe(self, holder: str | int) -> bool:
        return isinstance(holder, str) and holder != "" and self.character(holder) is None

    def lines(self, holder: str) -> dict[str, Line]:
        if holder not in self._lines:
            character = self.character(holder) if holder else None
            own = character.lines if character else [] if holder else self.state.shared
            self._lines[holder] = {each.name: each for each in own}
        return self._lines[holder]

    def forget_lines(self) -> None:
        self._lines.clear()
        self.note_a_change()

    def note_a_change(self) -> None:
        self.is_settled = False
        self.severals.clear()

    def line(self, field: FieldOf) -> Value | None:
        """A field's line, unless it is an entry's, or is not written, or is hidden."""
        if isinstance(field.holder, int):
            return None
        if line := self.lines(field.holder).get(field.field):
            return line
        foe = self.foes.get(field.holder) if self.is_foe(field.holder) else None
        return foe.line(fold(field.field)) if foe else None

    def entries(self, collection: str, owner: str) -> list[Entry]:
        rules = self.book.collections[collection]
        every = self.state.tracks if rules.is_track else self.state.items
        self.charge(len(every) // 10)
        held = (e for e in every if e.kind == collection and (rules.shared or e.owner == owner))
        return [each for each in held if each.id not in self.future]

    def entry(self, id: int) -> Entry | None:
        """One that this command has removed can still be told of."""
        return self.present(id) or self._gone.get(id)

    def present(self, id: int) -> Entry | None:
        every: list[Entry] = [*self.state.tracks, *self.state.items]
        self.charge(len(every) // 10)
        return next((e for e in every if e.id == id and e.kind in self.book.collections), None)

    def entry_with(self, field: FieldOf) -> Entry | None:
        return self.entry(field.holder) if isinstance(field.holder, int) else None

    def take_out(self, entry: Entry) -> int | None:
        """Gives the index that it had."""
        every = self.state.tracks if isinstance(entry, Track) else self.state.items
        index = next((i for i, each in enumerate(every) if each is entry), None)
        if index is not None:
            del every[index]
            self.note_a_change()
            self._gone[entry.id] = entry
        return index

    def rules_of(self, field: FieldOf) -> Field | None:
        if isinstance(field.holder, str):
            if not field.holder:
                return self.book.shared.get(field.field)
            return self.book.sheet.get(field.field) or self.book.open_field
        entry = self.entry(field.holder)
        if entry is None:
            return None
        own = TICKS if isinstance(entry, Track) else COUNT
        fields = self.book.collections[entry.kind].fields
        return own if field.field == own.name else fields.get(field.field)

    def stored(self, field: FieldOf, rules: Field) -> Stored | None:
        """What is written in a field, if anything of the right kind is."""
        found = self.past.get(field) if self.past else None
        if found is None:
            found = (
                self._in_entry(field)
                if isinstance(field.holder, int)
                else self._on_sheet(field, rules)
            )
        return found if isinstance(found, str) == (rules.kind == "text") else None

    def _in_entry(self, field: FieldOf) -> Stored | None:
        entry = self.entry_with(field)
        if entry and field.field in (TICKS.name, COUNT.name):
            return entry.filled if isinstance(entry, Track) else entry.count or 1
        return entry.values.get(field.field) if entry else None

    def _on_sheet(self, field: FieldOf, rules: Field) -> Stored | None:
        line = self.line(field)
        if isinstance(line, Line) and not rules.secret:
            return line.value
        is_foe = self.is_foe(field.holder)
        if rules.secret or (is_foe and (line is None or line.secret)):
            self.secrets_read.append("" if is_foe else str(field.holder))
            self.is_guessing |= line is None and not (self.view and self.view.viewer.secrets)
        if line and is_foe and rules.kind == "text":
            return str(line.value)
        return line.value if line else rules.foe if is_foe else None
