"""Free-form sheets. `track` writes on someone's, and `counter` on the table's own."""

from collections.abc import Sequence
from typing import Any

from oddie import (
    REFEREE,
    Aside,
    Audience,
    Refusal,
    Styled,
    Turn,
    View,
    arg,
    clipped,
    command,
    fold,
    limits,
    matches,
    unquoted,
    whole_number,
    words,
)
from oddie.parts import Access, Value, on_sheet, sheet_blocks, sheet_names
from oddie_solo.entries import Entry, is_name, read_entries
from oddie_solo.state import KIT
from oddie_solo.wording import GROUP, verbs

_EXAMPLE = "track str=2 hp=9/12"


def _writable(view: View[Any]) -> list[Value]:
    """What players have written, and the values that the game lets them change."""
    return [*view.saved(KIT).counters, *(each for each in view.parts(Value) if each.editable)]


def owners(view: View[Any]) -> list[str]:
    """Everyone who has a sheet, or could."""
    return list(dict.fromkeys([*view.cast, *sheet_names(_writable(view))]))


def _shared(view: View[Any]) -> dict[str, str]:
    return {each.name: each.reading for each in on_sheet(view.saved(KIT).counters, "")}


@command(
    "Set or change a number that the whole table shares. Use it in a roll as @name.",
    verbs(),
    arg.Text("entries", _shared, default="", longest=limits.ENTRIES_CHARACTERS),
    examples=["counter supplies 5", "counter gold +2d6", "counter torches 3/6, days +1"],
    alone="counters",
    group=GROUP,
)
def counter(turn: Turn[Any], action: str | None, entries: str) -> None:
    _change(turn, action, "", entries)


@command(
    "Write on your sheet, or on one that you name. Use its numbers in rolls as @str or @ada.str.",
    verbs(),
    arg.Text("entries", owners, default="", longest=limits.ENTRIES_CHARACTERS),
    examples=[
        _EXAMPLE,
        'track Ada luck=3d6 trade="hedge witch"',
        "track Ferry hull=4",
        "track xp+1",
    ],
    alone="counters",
    group=GROUP,
)
def track(turn: Turn[Any], action: str | None, entries: str) -> None:
    sheet, rest = _whose(turn, entries, may_be_new=action is None)
    if action is None and not rest:
        turn.delegate(f'counters "{sheet}"' if sheet else "counters")
        return
    if sheet in turn.cast and sheet not in turn.viewer.characters and not turn.powers:
        raise Refusal(f"Only {sheet}'s player or the referee can write on that sheet.")
    if not _audience_of(turn, sheet, on_sheet(_writable(turn), sheet)).table:
        turn.keep_private()
    _change(turn, action, sheet, rest)


def _audience_of(turn: Turn[Any], sheet: str, page: list[Value]) -> Audience:
    """Who will know of a new line on a sheet. One that has only secret lines stays secret."""
    access = Access(turn)
    is_open = not sheet or sheet in turn.cast or not all(each.secret for each in page)
    lines = [] if is_open else access.reachable(page)
    if not lines or not access.audience.table:
        return access.audience
    return REFEREE if turn.viewer.secrets else lines[0].known_to


def _whose(turn: Turn[Any], text: str, *, may_be_new: bool) -> tuple[str, str]:
    """The sheet that the text starts by naming, or else the speaker's; and the rest of it."""
    counters, typed = _writable(turn), words(text)
    open_ones = dict.fromkeys([*turn.cast, *sheet_names(Access(turn).mentionable(counters))])
    every = dict.fromkeys([*open_ones, *sheet_names(Access(turn).reachable(counters))])
    for names, exactly in ((every, True), (open_ones, False), (every, False)):
        for size in range(min(len(typed), limits.NAME_CHARACTERS), 0, -1):
            rest = text[typed[size - 1].end :].strip()
            found = matches(unquoted(text[: typed[size - 1].end]), names, exactly=exactly)
            if len(found) == 1 and (not rest or is_name(rest[0])):
                return found[0], rest
    own = next(iter(turn.characters), "")
    if may_be_new and len(typed) > 1 and (typed[0].quoted or is_name(typed[0].typed)):
        name, rest = unquoted(typed[0].typed), text[typed[0].end :].strip()
        on_own = Access(turn).mentionable(on_sheet(counters, own))
        if is_name(typed[1].typed[:2].rstrip("=:+-")) and not matches(name, _spaced(on_own)):
            return name[: limits.NAME_CHARACTERS], rest
    return own, text


def _spaced(counters: Sequence[Value]) -> list[str]:
    """The names of several words, whose first word must not be taken for a new sheet."""
    return [each.name for each in counters if not each.name.isalnum()]


def _change(turn: Turn[Any], action: str | None, sheet: str, text: str) -> None:
    if action:
        _remove_or_reveal(turn, action, sheet, unquoted(text))
    elif not is_name(text):
        page = on_sheet(_writable(turn), sheet)  # Found once, since that walks the whole game.
        for entry in read_entries(text):
            _write(turn, sheet, page, entry)
    elif Access(turn).namesake(on_sheet(turn.saved(KIT).counters, sheet), text):
        turn.delegate(f'counters "{sheet}"' if sheet else "counters")
    else:
        raise Refusal(f"Give “{clipped(text)}” a value, as in {clipped(text)}=3.")


def _write(turn: Turn[Any], sheet: str, page: list[Value], entry: Entry) -> None:
    access, counters = Access(turn), turn.saved(KIT).counters
    found = _line_meant(turn, page, entry)
    if found and found.editable:
        if sheet not in turn.cast and not turn.powers:
            raise Refusal(f"Only the referee can change {_title(found)}.")
        found = turn.edit(found)
    before = found.reading if found else None
    if found is None:
        found = access.make(Value, entry.name, sheet=sheet)
        found.known_to = _audience_of(turn, sheet, page)
        access.add(counters, found)
        page.append(found)
    to = access.change(found)
    if found.editable:
        _check_fits_the_games_own(found, entry)
    if entry.kind == "text":
        if not 1 <= len(entry.value) <= limits.TITLE_CHARACTERS:
            raise Refusal(f"Give {entry.name} a text of 1 to {limits.TITLE_CHARACTERS} characters.")
        found.ceiling = None
        found.set(entry.value)
    else:
        _count(found, entry, _amount(turn, entry, found))
    change = [f"{before} → "] if before not in (None, found.reading) else []
    turn.tell(Aside([f"{_title(found)}: ", *change, Styled(found.reading)]), to=to)
    turn.data.setdefault("values", {})[found.name] = found.value
    if found.editable:  # The page has only a copy of a game's own value.
        page[:] = on_sheet(_writable(turn), sheet)


def _line_meant(turn: Turn[Any], page: list[Value], entry: Entry) -> Value | None:
    """The referee can set a line of their own by the name of a player's secret, or add to that."""
    access, name = Access(turn), fold(entry.name)
    named = [each for each in page if fold(each.name) == name]
    found = access.namesake(named, entry.name)
    if found or entry.kind not in ("+", "-") or not turn.audience.table:
        return found
    return next(iter(access.reachable(named)), None)


def _check_fits_the_games_own(value: Value, entry: Entry) -> None:
    if isinstance(value.value, int) and (entry.kind == "text" or entry.ceiling is not None):
        raise Refusal(f"This game keeps {value.name} as one number. Set it like {entry.name}=3.")
    if isinstance(value.value, str) and entry.kind != "text":
        raise Refusal(f'This game keeps {value.name} as text. Set it like {entry.name}="a word".')


def _amount(turn: Turn[Any], entry: Entry, counter: Value) -> int:
    if (number := whole_number(entry.value)) is not None:
        return number
    result = turn.roll_dice(entry.value, entry.name)
    if not (result.audience.table or counter.secret):
        raise Refusal(f"Everyone can see {counter.name}, so that would give a secret value away.")
    if not (result.audience.table or {*counter.known_to.players} <= {*result.audience.players}):
        raise Refusal(f"A player can see {counter.name}, so that would give a secret value away.")
    turn.tell(*result.shown, to=counter.known_to)
    return result.total


def _count(counter: Value, entry: Entry, amount: int) -> None:
    if entry.kind != "=":
        if isinstance(counter.value, str):
            raise Refusal(f"{counter.name} is not a number. Set it first, as in {entry.name}=3.")
        amount = counter.value + (amount if entry.kind == "+" else -amount)
    elif entry.ceiling is not None:
        counter.ceiling = entry.ceiling
    elif not counter.editable and counter.ceiling is not None and amount > counter.ceiling:
        counter.ceiling = None
    if abs(amount) >= 10**limits.COUNTER_DIGITS:
        raise Refusal(f"A counter holds {limits.COUNTER_DIGITS} digits at most. Use a larger unit.")
    counter.set(amount)


def _remove_or_reveal(turn: Turn[Any], action: str, sheet: str, typed: str) -> None:
    counters = turn.saved(KIT).counters
    page = on_sheet(counters, sheet)
    among = Access(turn).revealable(page) if action == "reveal" else page
    noun = "secret counter" if action == "reveal" else "counter"
    found = Access(turn).require(among, typed, noun)
    if action == "reveal":
        Access(turn).reveal(found, page)
        turn.tell(Aside([f"Revealed: {_title(found)} is ", Styled(found.reading), "."]))
    else:
        turn.tell(Aside(f"{_title(found)} is removed."), to=Access(turn).change(found))
        counters.remove(found)


def _title(counter: Value) -> str:
    return f"{counter.sheet}'s {counter.name}" if counter.sheet else counter.name


@command(
    "Show the counters and sheets, or one sheet.",
    arg.Choice("sheet", owners, optional=True),
    examples=["counters", "counters Ada"],
    reads=True,
    group=GROUP,
)
def counters(turn: Turn[Any], sheet: str | None) -> None:
    every = _writable(turn)
    shown = on_sheet(every, sheet) if sheet else every
    sheets = [sheet] if sheet else sheet_names(every)
    if not sheet and on_sheet(every, ""):
        sheets.insert(0, "")
    turn.tell(*sheet_blocks(shown, sheets))
    if not shown:
        turn.tell(Aside(["Nothing is written down yet. Try: ", Styled(_EXAMPLE, "code")]))
    values = {name: {c.name: c.value for c in on_sheet(every, name)} for name in sheets}
    turn.data["values"] = values.pop(sheet or "", {})
    if not sheet:
        turn.data["sheets"] = values


COMMANDS = [counter, track, counters]
