"""Every change to a sheet, a track or a list: within its bounds, told, and ready to take back."""

from collections.abc import Callable, Mapping

from oddie import REFEREE, TABLE, Audience, Refusal, clipped, fold, unquoted
from oddie import limits as oddies
from oddie.parts import Foe
from oddie.parts import Value as SheetValue
from oddie_game_files import limits
from oddie_game_files.language import meanings
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import FieldOf, Value
from oddie_game_files.play import showing
from oddie_game_files.play.game import COUNT, TICKS, Game
from oddie_game_files.play.scope import Scope, bounds, storable
from oddie_game_files.play.state import (
    Added,
    Change,
    Entry,
    Item,
    Line,
    Removed,
    Stored,
    Track,
    Written,
    reading,
)
from oddie_game_files.play.telling import Teller
from oddie_game_files.rules.model import Collection, Field, Result, Trigger

_DIE_SIZES = (2, 4, 6, 8, 10, 12, 20, 100)


class NoRoom(Refusal):
    """A thing does not fit in a list's slots."""


class Writer:
    def __init__(self, game: Game, teller: Teller, happen: Callable[[Result, Scope], None]) -> None:
        self._game, self._teller, self._happen = game, teller, happen
        self.journals: list[list[Change]] = []
        """Those of the rolls that could yet take back what is being changed."""
        self.foes_written: dict[str, str] = {}
        """How each looked before."""

    def _note(self, change: Change) -> None:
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
        if isinstance(wanted, str) or isinstance(before, str):
            self._write(scope, field, rules, before, wanted)
            return
        own = scope.of_holder(field.holder)
        if wanted > before and not own.holds(rules.rises_if):
            self._tell(scope, field, rules, "cannot rise now")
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
        index = sum(size < int(before) for size in _DIE_SIZES) + steps
        return _DIE_SIZES[max(0, min(index, len(_DIE_SIZES) - 1))]

    def _bounds(self, scope: Scope, field: FieldOf, rules: Field) -> tuple[int | None, int | None]:
        """A foe has none of the fields that a character's bounds may depend on."""
        if not self._game.is_foe(field.holder) or rules.is_fixed:
            return (0, None) if rules is COUNT else bounds(scope, field, rules)
        line = self._game.line(field)
        return 0, line.ceiling if line else None

    def set_off(self, scope: Scope, field: FieldOf, rules: Field, before: int, wanted: int) -> None:
        """Runs what a field does on reaching a bound, or on being pushed past one."""
        entry = self._game.entry(field.holder) if isinstance(field.holder, int) else None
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
        self._note(Written(field, before, after))
        if after != before:
            self.tell_change(scope, field, rules, before, after)

    def restore(self, scope: Scope, field: FieldOf, rules: Field, now: Stored, old: Stored) -> None:
        """Takes a change back, and sets off nothing."""
        if isinstance(old, int) and rules is not COUNT:
            low, _ = self._bounds(scope, field, rules)
            old = old if low is None else max(old, low)
        self.put(field, old)
        if isinstance(
            track := self._game.entry(field.holder) if isinstance(field.holder, int) else None,
            Track,
        ):
            track.tick(0)
            track.was_full = track.full
        self.tell_change(scope, field, rules, now, old)

    def tell_change(
        self, scope: Scope, field: FieldOf, rules: Field, before: Stored, after: Stored
    ) -> None:
        entry = self._game.entry(field.holder) if isinstance(field.holder, int) else None
        if isinstance(entry, Track) and rules is TICKS:
            self._teller.news(entry.owner, entry.name, entry.face)
        elif rules.kind == "flag":
            words = ("cleared", "marked")
            self._tell(scope, field, rules, words[bool(after)])
        elif rules.kind == "text":
            self._tell(scope, field, rules, clipped(str(after), 100) or "cleared", colon=True)
        elif rules.box > 1:
            self._tell(scope, field, rules, showing.field_text(scope, field, rules))
        elif rules is not COUNT or after:
            old, new = (reading(each, rules.kind, rules.ladder) for each in (before, after))
            self._tell(scope, field, rules, new, old)

    def _tell(
        self,
        scope: Scope,
        field: FieldOf,
        rules: Field,
        now: str,
        before: str = "",
        *,
        colon: bool = False,
    ) -> None:
        entry = self._game.entry(field.holder) if isinstance(field.holder, int) else None
        what = f"{scope.title(field)}:" if colon else scope.title(field)
        if rules.shown and entry:
            self._teller.news(entry.owner, f"{entry.name}: {what}", now, before)
        elif rules.shown:
            self._teller.news(str(field.holder), what, now, before, self._readers(field, rules))

    def _readers(self, field: FieldOf, rules: Field) -> Audience:
        if self._game.is_foe(field.holder):
            line = self._game.line(field)
            return line.known_to if line else REFEREE
        return self._teller.audience_of(str(field.holder)) if rules.secret else TABLE

    def put(self, field: FieldOf, value: Stored) -> None:
        """Writes, and does nothing more."""
        game = self._game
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
        if line is None and len(foe.lines) < oddies.FOE_LINES:
            line = SheetValue(name=fold(name), sheet=foe.name, known_to=REFEREE, maker=foe.maker)
            foe.lines.append(line)
        if line:
            line.value = value
        foe.update_health()

    def add(
        self, scope: Scope, rules: Collection, owner: str, title: str, given: Mapping[str, Value]
    ) -> Entry:
        """A name that is there already is counted, or is that same entry again."""
        game, title = self._game, unquoted(title).strip()
        if not fold(title) or len(title) > oddies.TITLE_CHARACTERS:
            raise Refusal(f"Give it a name of 1 to {oddies.TITLE_CHARACTERS} characters.")
        if not (rules.shared or game.character(owner)):
            raise Refusal(f"Only a character has {rules.label.lower()}. Type `join` and a name.")
        entry = next(
            (e for e in game.entries(rules.name, owner) if fold(e.name) == fold(title)), None
        )
        count = meanings.number(given.get("count", 1), scope) if rules.stack else 0
        if entry is None:
            entry = self._new_entry(scope, rules, "" if rules.shared else owner, title, given)
            if isinstance(entry, Item) and rules.stack:
                entry.count = max(1, count)
            self._check_room(scope, rules, owner, entry, lambda: self.take_out(entry))
            self._note(Added(entry.id))
            shown = showing.entry_text(scope, entry)
            self._teller.news(
                entry.owner,
                "+" if isinstance(entry, Item) else f"{rules.label}:",
                shown,
                key=entry.id,
            )
        elif isinstance(entry, Item) and count:
            before, field = entry.count or 1, FieldOf(entry.id, COUNT.name)
            entry.count = before + count
            self._check_room(scope, rules, owner, entry, lambda: self.put(field, before))
            self._write(scope, field, COUNT, before, meanings.bounded(before + count))
        return entry

    def _new_entry(
        self, scope: Scope, rules: Collection, owner: str, title: str, given: Mapping[str, Value]
    ) -> Entry:
        state = self._game.state
        if len(state.tracks) + len(state.items) >= limits.THINGS:
            raise Refusal(f"A game keeps {limits.THINGS:,} tracks and things at most. Remove some.")
        id = state.new_id()
        entry: Entry
        if rules.is_track:
            entry = Track(
                name=title,
                id=id,
                kind=rules.name,
                owner=owner,
                segments=1,
                box=rules.box,
                editable=True,
            )
            state.tracks.append(entry)
        else:
            entry = Item(title, id=id, kind=rules.name, owner=owner)
            state.items.append(entry)
        own = scope.of_holder(id)
        for name, field in sorted(rules.fields.items(), key=lambda item: item[0] not in given):
            if name in given and not field.value:
                entry.values[name] = storable(given[name], field, scope)
            elif field.start:
                entry.values[name] = own.as_stored(field.start, field)
        if isinstance(entry, Track):
            entry.segments = max(1, min(own.number(rules.size), limits.TICKS))
            entry.tick(meanings.number(given.get("ticks"), scope))
        return entry

    def _check_room(
        self, scope: Scope, rules: Collection, owner: str, entry: Entry, undo: Callable[[], object]
    ) -> None:
        used, slots = showing.slots(Scope(self._game, owner or scope.actor), rules)
        if slots is not None and used > slots and scope.slots_of(entry.id):
            undo()
            raise NoRoom(
                f"There is no room for {entry.name}: it would take {used} of {slots} slots."
            )

    def remove(self, entry: Entry) -> None:
        if (index := self.take_out(entry)) is not None:
            self._note(
                Removed(index, entry) if isinstance(entry, Track) else Removed(index, item=entry)
            )
            what = "Closed:" if isinstance(entry, Track) else "−"
            self._teller.news(entry.owner, what, entry.name, key=entry.id)

    def take_out(self, entry: Entry) -> int | None:
        state = self._game.state
        every = state.tracks if isinstance(entry, Track) else state.items
        index = next((i for i, each in enumerate(every) if each is entry), None)
        if index is not None:
            del every[index]
            self._game.note_gone(entry)
        return index

    def remove_one(self, scope: Scope, entry: Entry) -> None:
        if isinstance(entry, Item) and (entry.count or 1) > 1:
            self.change(scope, FieldOf(entry.id, COUNT.name), -1, relative=True)
        else:
            self.remove(entry)


def _put_in_entry(entry: Entry | None, name: str, value: Stored) -> None:
    if isinstance(entry, Track) and name == TICKS.name:
        entry.filled = int(value)
    elif isinstance(entry, Item) and name == COUNT.name:
        entry.count = int(value)
    elif entry:
        entry.values[name] = value
