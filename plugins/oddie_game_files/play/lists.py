"""The command that each list has: show it, add to it, write on a thing, remove or give one."""

import re

from oddie import (
    Aside,
    Fields,
    Refusal,
    advice,
    clipped,
    fold,
    listed,
    matches,
    resolve,
    unquoted,
    words,
)
from oddie.parts import SheetEntry
from oddie_game_files.file.mistakes import some
from oddie_game_files.language.values import FieldOf, Value
from oddie_game_files.play import arguments, entries, showing
from oddie_game_files.play.joining import read_value
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Entry, Item
from oddie_game_files.rules.lines import as_name
from oddie_game_files.rules.model import Collection

ACTIONS = {"add": "put one on the list", "remove": "take one off", "give": "hand one to someone"}
INVENTORY_ACTIONS = ACTIONS | {"use": "use one", "take": "the same as add"}
_CHANGE = re.compile(r"([^\W\d]\w*+)[-+−=]")
_COUNT = re.compile(r"[x×]?+([0-9]{1,6})")
_OFFERED = 8


class ListCommand:
    def __init__(self, run: Run, rules: Collection, actor: str) -> None:
        self._run, self._rules, self._scope = run, rules, Scope(run.game, actor)

    def _entries(self) -> dict[str, Entry]:
        return {
            each.name: each for each in self._run.game.entries(self._rules.name, self._scope.actor)
        }

    def act(self, action: str | None, text: str) -> None:
        if action == "give":
            self._give(text)
            return
        name, count, writing = self._parts(text)
        if not name:
            raise Refusal(f"Name it, as in `{self._rules.command} {action or 'add'} rope`.")
        if action == "remove":
            self._remove(self._held(name), count)
        elif action == "use":
            self._use(self._held(name), count)
        else:
            self._refuse_for_another(text)
            self._add_or_write(name, count, writing, adding=bool(action))

    def _use(self, entry: Entry, count: int | None) -> None:
        if self._rules.used is None:
            self._remove(entry, count)
        elif count:
            raise Refusal("Use one at a time. Leave the count out.")
        else:
            self._run.writer.happen_to(entry, self._rules.used)
            if not self._run.teller.has_spoken and not self._run.agenda.has_raised(entry.owner):
                raise Refusal(f"“{entry.name}” cannot be used now.")

    def _refuse_for_another(self, text: str) -> None:
        """The general `item Ada torch` gives Ada a torch. Here it would add an “Ada torch”."""
        first, _, rest = text.partition(" ")
        if self._rules.is_inventory and rest and matches(first, self._run.game.party, exactly=True):
            line = f"as {first} {self._rules.command} {rest}"
            raise Refusal(f"To add to what {first} carries, send `{clipped(line, 80)}`.")

    def _parts(self, text: str) -> tuple[str, int | None, list[SheetEntry]]:
        """`lamp 2 bulky oil=3` is a name, a count, and what to write on it."""
        typed, fields, count, writing = words(text), self._rules.fields, None, list[SheetEntry]()
        while len(typed) > 1 and not (typed[-1].quoted and not typed[-1].key):
            last, change = typed[-1].typed, _CHANGE.match(typed[-1].typed)
            flag = fields.get(as_name(last))
            if typed[-1].key or (change and as_name(change[1]) in fields):
                writing[:0] = SheetEntry.read(last)
            elif flag and flag.kind == "flag":
                writing.insert(0, SheetEntry(last, "=", "1"))
            elif self._rules.stack and count is None and (digits := _COUNT.fullmatch(last)):
                count = int(digits[1])
            else:
                break
            typed.pop()
        if (
            self._rules.stack
            and count is None
            and typed[1:]
            and (digits := _COUNT.fullmatch(typed[0].typed))
        ):
            count, typed = int(digits[1]), typed[1:]
        if count == 0:
            raise Refusal("Give a count of 1 or more.")
        return unquoted(" ".join(each.typed for each in typed)), count, writing

    def _held(self, typed: str) -> Entry:
        held = self._entries()
        if not held:
            raise Refusal(f"There is nothing under {self._rules.label} yet.")
        return held[resolve(typed, held, self._rules.command)]

    def _values(self, writing: list[SheetEntry]) -> list[tuple[str, Value, bool]]:
        """Each field's name, its amount, and whether that is added."""
        assert self._run.turn
        fields, found = self._rules.fields, list[tuple[str, Value, bool]]()
        for each in writing:
            rules = fields.get(as_name(each.name))
            if rules is None:
                known = [name for name, field in fields.items() if not field.value]
                fix = f"Use {some(known)}." if known else "Give only its name."
                raise Refusal(f"Nothing under {self._rules.label} has a “{each.name}”. {fix}")
            found.append((rules.name, read_value(self._run.turn, rules, each), each.kind in "+-"))
        return found

    def _add_or_write(
        self, name: str, count: int | None, writing: list[SheetEntry], *, adding: bool
    ) -> None:
        run, rules, scope, values = self._run, self._rules, self._scope, self._values(writing)
        is_a_change = any(relative for _, _, relative in values)
        held = matches(name, self._entries(), exactly=not is_a_change)
        if is_a_change or (held and not (rules.stack and (count or adding or not values))):
            entry = self._held(name)
            for field, amount, relative in values:
                run.writer.change(scope, FieldOf(entry.id, field), amount, relative=relative)
            if not values:
                run.teller.tell(
                    Aside(showing.entry_text(scope, entry)),
                    *list(showing.details(scope, entry))[1:],
                )
            return
        if rules.details and not (held or adding or values):
            self._refuse_a_slip(name)
        given = {field: amount for field, amount, _ in values} | {"count": count or 1}
        entry = self._add(scope.actor, held[0] if held else self._as_catalogued(name), given)
        run.teller.tell(*list(showing.details(scope, entry))[1:])

    def _refuse_a_slip(self, typed: str) -> None:
        """It would add a thing with none of the details that the player came for."""
        names, command = entries.catalogue(self._scope, self._rules), self._rules.command
        if not matches(typed, names) and (close := arguments.slips(typed, names)):
            raise Refusal(
                f"There is no “{typed}”. Did you mean {close[0]}? "
                f"For one of your own, send `{command} add {typed}`.",
                f"{command} {close[0]}",
            )

    def _as_catalogued(self, typed: str) -> str:
        """A whole word or the start of a name finds it, if nothing else could be meant."""
        found = matches(typed, entries.catalogue(self._scope, self._rules))
        is_begun = len(found) == 1 and fold(found[0]).startswith(fold(typed)) and len(typed) > 3
        return found[0] if is_begun else typed

    def _add(self, owner: str, name: str, given: dict[str, Value]) -> Entry:
        try:
            return entries.add(
                self._run.writer, Scope(self._run.game, owner), self._rules, name, given
            )
        except entries.NoRoom as refusal:
            raise Refusal(
                f"{refusal.reason} Make room with `{self._rules.command} remove`."
            ) from None

    def _remove(self, entry: Entry, count: int | None) -> None:
        held = entry.count or 1 if isinstance(entry, Item) else 1
        if (count or 1) > held:
            raise Refusal(f"There are only {held} of “{entry.name}”. Give a count up to {held}.")
        entries.remove(self._run.writer, self._scope, entry, count or 1)

    def _give(self, text: str) -> None:
        others = [name for name in self._run.game.party if name != self._scope.actor]
        thing, to, taker = text.rpartition(" to ")
        if not (to and matches(unquoted(taker), others)) and (typed := words(text)):
            taker, thing = typed[0].text, text[typed[0].end :]
        if self._rules.shared or not thing.strip():
            whose = "is the table's" if self._rules.shared else "needs a name and a thing"
            raise Refusal(f"That {whose}. One gives as in `{self._rules.command} give Bo rope`.")
        owner, (name, count, _) = resolve(unquoted(taker), others, "character"), self._parts(thing)
        entry = self._held(name)
        if not self._rules.stack and matches(
            entry.name, (e.name for e in self._run.game.entries(entry.kind, owner)), exactly=True
        ):
            raise Refusal(f"{owner} has “{entry.name}” already.")
        self._remove(entry, count)
        self._add(owner, entry.name, {**entry.values, "count": count or 1})


def show(scope: Scope, rules: Collection) -> tuple[list[Fields | Aside], list[str]]:
    """A list as it stands, and some lines that would add to it from its tables."""
    rows, held = showing.collection_rows(scope, rules), scope.game.entries(rules.name, scope.actor)
    names = [each for each in entries.catalogue(scope, rules) if each not in (e.name for e in held)]
    blocks: list[Fields | Aside] = [Fields(rows)] if rows else []
    blocks.append(advice(f"Add one with `{rules.command}` and its name."))
    if names:
        blocks.append(
            Aside(
                f"There is {listed(names, 'or')}."
                if len(names) < 100
                else f"There are {len(names):,} to choose from."
            )
        )
    return blocks, [f"{rules.command} add {name}" for name in names[:_OFFERED]]
