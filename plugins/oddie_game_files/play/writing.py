"""Every change to a field: within its bounds, told, and ready to take back."""

from collections.abc import Callable

from oddie import REFEREE, fold
from oddie.limits import FOE_LINES
from oddie.parts import Foe
from oddie.parts import Value as SheetValue
from oddie_game_files import limits
from oddie_game_files.language import meanings
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import FieldOf, Value
from oddie_game_files.play import news
from oddie_game_files.play.game import COUNT, TICKS, Game
from oddie_game_files.play.scope import Scope, bounds, storable
from oddie_game_files.play.state import (
    Change,
    Entry,
    Item,
    Line,
    Removed,
    Stored,
    Track,
    Written,
    stepped,
)
from oddie_game_files.play.telling import Teller
from oddie_game_files.rules.model import Field, Result, Trigger


class Writer:
    def __init__(self, game: Game, teller: Teller, happen: Callable[[Result, Scope], None]) -> None:
        self._game, self.teller, self._happen = game, teller, happen
        self.journals: list[list[Change]] = []
        """Those of the rolls that could yet take back what is being changed."""
        self.foes_written: dict[str, str] = {}
        """How each looked before."""

    def note(self, change: Change) -> None:
        self._game.note_a_change()
        for journal in self.journals:
            journal.append(change)

    def change(self, scope: Scope, field: FieldOf, amount: Value, *, relative: bool) -> None:
        rules = self._game.rules_of(field)
        if rules is None or (
            isinstance(field.holder, int) and not self._game.present(field.holder)
        ):
            return
        if rules.value or (relative and rules.kind == "text"):
            raise Misuse(f"{rules.label} is a text or is worked out, so it cannot change that way.")
        before = scope.stored(field, rules)
        wanted = (
            self._wanted(scope, rules, before, amount)
            if relative
            else storable(amount, rules, scope)
        )
        if wanted == before and self._game.line(field):
            return
        if isinstance(wanted, str) or isinstance(before, str):
            self._write(scope, field, rules, before, wanted)
            return
        own = scope.of_holder(field.holder)
        if wanted > before and not own.holds(rules.rises_if):
            news.of_a_field(self.teller, scope, field, rules, "cannot rise now")
            return
        low, high = self._bounds(scope, field, rules)
        after = min(wanted, wanted if high is None else high)
        after = max(after, after if low is None else low)
        self._write(scope, field, rules, before, after)
        self.set_off(scope, field, rules, before, wanted)

    def _wanted(self, scope: Scope, rules: Field, before: Stored, amount: Value) -> int:
        steps = meanings.number(amount, scope)
        if rules.kind != "die":
            return meanings.bounded(int(before) + steps)
        return stepped(int(before), steps)

    def _bounds(self, scope: Scope, field: FieldOf, rules: Field) -> tuple[int | None, int | None]:
        """A foe has none of the fields that a character's bounds may depend on."""
        if not self._game.is_foe(field.holder) or rules.is_fixed:
            return (0, None) if rules is COUNT else bounds(scope, field, rules)
        line = self._game.line(field)
        return 0, line.ceiling if line else None

    def set_off(self, scope: Scope, field: FieldOf, rules: Field, before: int, wanted: int) -> None:
        """Runs what a field does on reaching a bound, or on being pushed past one."""
        entry = self._game.entry_with(field)
        if entry and rules is COUNT and wanted <= 0:
            self.remove(entry)
        if isinstance(entry, Track) and rules is TICKS:
            self.notice_full(scope, entry)
        if not rules.triggers or self._game.is_foe(field.holder):
            return
        low, high = bounds(scope, field, rules)
        under, over = (0 if low is None else low - wanted), (0 if high is None else wanted - high)
        due: dict[Trigger, bool] = {
            "empty": low is not None and wanted <= low < before,
            "full": high is not None and wanted >= high > before,
            "under": under > 0,
            "over": over > 0,
        }
        for trigger in (each for each in due if due[each] and each in rules.triggers):
            own = scope.of_holder(field.holder)
            own.locals["excess"] = max(under, over, 0)
            self._happen(rules.triggers[trigger], own)

    def notice_full(self, scope: Scope, track: Track) -> None:
        result = self._game.book.collections[track.kind].full
        is_news, track.was_full = track.full and not track.was_full, track.full
        if is_news and result:
            self._happen(result, scope.of_holder(track.id))

    def _write(
        self, scope: Scope, field: FieldOf, rules: Field, before: Stored, after: Stored
    ) -> None:
        if after == before and self._game.line(field):
            return
        if isinstance(after, str) and len(after) > limits.TEXT_CHARACTERS:
            raise Misuse(f"{rules.label} would be over {limits.TEXT_CHARACTERS:,} characters.")
        self.put(field, after)
        self.report(scope, field, rules, before, after)

    def report(
        self, scope: Scope, field: FieldOf, rules: Field, before: Stored, after: Stored
    ) -> None:
        """Notes and tells a change that has been made."""
        self.note(Written(field, before, after))
        if after != before:
            news.of_a_change(self.teller, scope, field, rules, before, after)

    def restore(self, scope: Scope, field: FieldOf, rules: Field, now: Stored, old: Stored) -> None:
        """Takes a change back, and sets off nothing."""
        if isinstance(old, int) and rules is not COUNT:
            low, _ = self._bounds(scope, field, rules)
            old = old if low is None else max(old, low)
        self.put(field, old)
        if isinstance(track := self._game.entry_with(field), Track):
            track.tick(0)
            track.was_full = track.full
        news.of_a_change(self.teller, scope, field, rules, now, old)

    def put(self, field: FieldOf, value: Stored) -> None:
        """Writes, and does nothing more."""
        game = self._game
        game.note_a_change()
        if isinstance(field.holder, int):
            _put_in_entry(game.entry(field.holder), field.field, value)
        elif game.is_foe(field.holder):
            if foe := game.foes.get(field.holder):
                self._put_on_foe(foe, field.field, value)
        elif line := game.lines(field.holder).get(field.field) or self._new_line(field):
            line.value = value
            line.noted = None if line.noted is None or isinstance(value, str) else value

    def _new_line(self, field: FieldOf) -> Line | None:
        character = self._game.character(str(field.holder))
        self._game.forget_lines()
        blank = character.blank if character else None
        return character.new_value(field.field, blank.reading) if character and blank else None

    def _put_on_foe(self, foe: Foe, name: str, value: Stored) -> None:
        self.foes_written.setdefault(foe.name, foe.health)
        line = foe.line(fold(name))
        if line is None and len(foe.lines) < FOE_LINES:
            line = SheetValue(name=fold(name), sheet=foe.name, known_to=REFEREE, maker=foe.maker)
            rules = self._game.book.sheet.get(name)
            if rules and name in ("hp", foe.life):  # Or its first wound would count as its full.
                line.ceiling = rules.foe or None
            foe.lines.append(line)
        if line:
            line.value = value
        foe.update_health()

    def remove(self, entry: Entry) -> None:
        if (index := self._game.take_out(entry)) is not None:
            is_track = isinstance(entry, Track)
            self.note(Removed.of(index, entry))
            what = "closed:" if is_track else "loses" if entry.owner else "gone:"
            self.teller.news(entry.owner, what, entry.name, key=entry.id)
            self.happen_to(entry, self._game.book.collections[entry.kind].removed)

    def happen_to(self, entry: Entry, result: Result | None) -> None:
        if result:
            self._happen(result, Scope(self._game).of_holder(entry.id))


def _put_in_entry(entry: Entry | None, name: str, value: Stored) -> None:
    if isinstance(entry, Track) and name == TICKS.name:
        entry.filled = int(value)
    elif isinstance(entry, Item) and name == COUNT.name:
        entry.count = int(value)
    elif entry:
        entry.values[name] = value
