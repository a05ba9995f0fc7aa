"""Free-form sheets. `track` writes on someone's, and `counter` on the table's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from oddie import limits
from oddie._commands.kit import secrecy
from oddie._commands.kit.entries import Entry, is_name, read_entries
from oddie._commands.kit.phrasing import GROUP, hand_over, unquoted, verbs
from oddie._commands.kit.state import KIT, Counter
from oddie._commands.kit.values import Values, on_sheet, own_sheet, sheet_names
from oddie._declarations.command import command
from oddie._dice import roller
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._errors import Refusal
from oddie._language.arguments import Choice, Text, whole_number
from oddie._language.matching import matches
from oddie._language.words import words
from oddie._messages.blocks import Aside, Block, Fields, Heading, Styled
from oddie._messages.wording import clipped

_EXAMPLE = "track str=2 hp=9/12"


def owners(view: View[Any]) -> list[str]:
    """Everyone who has a sheet, or could."""
    return list(dict.fromkeys([*view.cast, *sheet_names(view.saved(KIT).counters)]))


def _shared(view: View[Any]) -> dict[str, str]:
    return {each.name: each.reading for each in on_sheet(view.saved(KIT).counters, "")}


@command(
    "Set or change a number of the whole table's. Use it in a roll as @name.",
    verbs(),
    Text("entries", _shared, optional=True, longest=limits.ENTRIES_CHARACTERS),
    examples=["counter supplies 5", "counter gold +2d6", "counter torches 3/6, days +1"],
    alone="counters",
    group=GROUP,
)
def counter(turn: CoreTurn, action: str | None, entries: str | None) -> None:
    _change(turn, action, "", entries or "")


@command(
    "Write on your sheet, or on one that you name. Use its numbers in rolls as @str or @ada.str.",
    verbs(),
    Text("entries", owners, optional=True, longest=limits.ENTRIES_CHARACTERS),
    examples=[
        _EXAMPLE,
        'track Ada luck=3d6 trade="hedge witch"',
        "track Ferry hull=4",
        "track xp+1",
    ],
    alone="counters",
    group=GROUP,
)
def track(turn: CoreTurn, action: str | None, entries: str | None) -> None:
    sheet, rest = _whose(turn, entries or "", may_be_new=action is None)
    if action is None and not rest:
        hand_over(turn, f'counters "{sheet}"' if sheet else "counters")
        return
    if sheet in turn.cast and sheet not in turn.viewer.characters and not turn.powers:
        raise Refusal(f"Only {sheet}'s player or the referee can write on that sheet.")
    _change(turn, action, sheet, rest)


def _whose(turn: CoreTurn, text: str, *, may_be_new: bool) -> tuple[str, str]:
    """The sheet that the text starts by naming, or else the speaker's; and the rest of it."""
    counters, typed = turn.saved(KIT).counters, words(text)
    open_ones = dict.fromkeys([*turn.cast, *sheet_names(secrecy.mentionable(turn, counters))])
    every = dict.fromkeys([*open_ones, *sheet_names(secrecy.within_reach(turn, counters))])
    for names, exactly in ((every, True), (open_ones, False)):
        for size in range(min(len(typed), limits.NAME_CHARACTERS), 0, -1):
            rest = text[typed[size - 1].end :].strip()
            found = matches(unquoted(text[: typed[size - 1].end]), names, exactly=exactly)
            if len(found) == 1 and (not rest or is_name(rest[0])):
                return found[0], rest
    own = own_sheet(turn)
    if may_be_new and len(typed) > 1 and (typed[0].quoted or is_name(typed[0].typed)):
        name, rest = unquoted(typed[0].typed), text[typed[0].end :].strip()
        on_own = secrecy.mentionable(turn, on_sheet(counters, own))
        if is_name(typed[1].typed[:2].rstrip("=:+-")) and not matches(name, _spaced(on_own)):
            return name[: limits.NAME_CHARACTERS], rest
    return own, text


def _spaced(counters: Sequence[Counter]) -> list[str]:
    """The names of several words, whose first word must not be taken for a new sheet."""
    return [each.name for each in counters if not each.name.isalnum()]


def _change(turn: CoreTurn, action: str | None, sheet: str, text: str) -> None:
    if action:
        _remove_or_reveal(turn, action, sheet, unquoted(text))
    elif not is_name(text):
        for entry in read_entries(text):
            _write(turn, sheet, entry)
        if any(told.audience.table for told in turn.told):
            secrecy.in_the_open(turn)  # Or the log would show that a secret entry came with these.
    elif secrecy.namesake(turn, on_sheet(turn.saved(KIT).counters, sheet), text):
        hand_over(turn, f'counters "{sheet}"' if sheet else "counters")
    else:
        raise Refusal(f"Give “{clipped(text)}” a value, as in {clipped(text)}=3.")


def _write(turn: CoreTurn, sheet: str, entry: Entry) -> None:
    counters = turn.saved(KIT).counters
    found = secrecy.namesake(turn, on_sheet(counters, sheet), entry.name)
    before = found.reading if found else None
    if found is None:
        known_to = secrecy.audience(turn)
        found = Counter(name=entry.name, maker=turn.manner.player, known_to=known_to, sheet=sheet)
        secrecy.add(counters, found, "counters")
    to = secrecy.changing(turn, found)
    if entry.kind == "text":
        if not 1 <= len(entry.value) <= limits.TITLE_CHARACTERS:
            raise Refusal(f"Give {entry.name} a text of 1 to {limits.TITLE_CHARACTERS} characters.")
        found.value, found.most = entry.value, None
    else:
        _count(found, entry, _amount(turn, entry, found))
    change = [f"{before} → "] if before not in (None, found.reading) else []
    turn.tell(Aside([f"{_title(found)}: ", *change, Styled(found.reading)]), to=to)
    turn.data.setdefault("values", {})[found.name] = found.value


def _amount(turn: CoreTurn, entry: Entry, counter: Counter) -> int:
    if (number := whole_number(entry.value)) is not None:
        return number
    values = Values(turn)
    rolls = roller.roll(entry.value, turn.cup, entry.name, values=values)
    if not (values.audience.table or counter.secret):
        raise Refusal(f"Everyone can see {counter.name}, so that would give a secret value away.")
    turn.tell(*(each.shown for each in rolls), to=counter.known_to)
    return sum(each.total for each in rolls)


def _count(counter: Counter, entry: Entry, amount: int) -> None:
    if entry.kind != "=":
        if isinstance(counter.value, str):
            raise Refusal(f"{counter.name} is not a number. Set it first, as in {entry.name}=3.")
        amount = counter.value + (amount if entry.kind == "+" else -amount)
    elif entry.most is not None or (counter.most is not None and amount > counter.most):
        counter.most = entry.most
    if abs(amount) >= 10**limits.COUNTER_DIGITS:
        raise Refusal(f"A counter holds {limits.COUNTER_DIGITS} digits at most. Use a larger unit.")
    counter.value = amount if counter.most is None else min(amount, counter.most)


def _remove_or_reveal(turn: CoreTurn, action: str, sheet: str, typed: str) -> None:
    counters = turn.saved(KIT).counters
    page = on_sheet(counters, sheet)
    among = secrecy.to_reveal(turn, page) if action == "reveal" else page
    noun = "secret counter" if action == "reveal" else "counter"
    found = secrecy.require(turn, among, typed, noun, "")
    if action == "reveal":
        secrecy.reveal(turn, found, page)
        turn.tell(Aside([f"Revealed: {_title(found)} is ", Styled(found.reading), "."]))
    else:
        turn.tell(Aside(f"{_title(found)} is rubbed out."), to=secrecy.changing(turn, found))
        counters.remove(found)


def _title(counter: Counter) -> str:
    return f"{counter.sheet}'s {counter.name}" if counter.sheet else counter.name


def pages(counters: Sequence[Counter], sheets: Sequence[str]) -> Iterator[Block]:
    for sheet in sheets:
        yield Heading(sheet or "Counters")
        values: dict[str, list[str]] = {}
        for each in on_sheet(counters, sheet):
            values.setdefault(each.label, []).append(each.reading)
        if values:
            yield Fields({label: ", ".join(readings) for label, readings in values.items()})


@command(
    "Show the counters and sheets, or one sheet.",
    Choice("sheet", owners, optional=True),
    examples=["counters", "counters Ada"],
    reads=True,
    group=GROUP,
)
def counters(turn: CoreTurn, sheet: str | None) -> None:
    every = turn.saved(KIT).counters
    shown = on_sheet(every, sheet) if sheet else every
    sheets = [sheet] if sheet else [""] * bool(on_sheet(every, "")) + sheet_names(every)
    turn.tell(*pages(shown, sheets))
    if not shown:
        turn.tell(Aside(["Nothing is written down yet. Try: ", Styled(_EXAMPLE, "code")]))
    values = {name: {c.name: c.value for c in on_sheet(every, name)} for name in sheets}
    turn.data["values"] = values.pop(sheet or "", {})
    if not sheet:
        turn.data["sheets"] = values


COMMANDS = [counter, track, counters]
