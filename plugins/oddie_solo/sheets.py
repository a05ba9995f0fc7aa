"""Free-form sheets. `track` writes on someone's, and `counter` on the table's own."""

from typing import TYPE_CHECKING, Any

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
    nearest,
    quote,
    unquoted,
)
from oddie.parts import (
    Access,
    Foe,
    Progress,
    Sheet,
    SheetEntry,
    SheetExtras,
    Value,
    on_sheet,
    sheet_blocks,
    sheet_names,
)
from oddie_solo.sheet_owners import SheetFinder, owners, writable
from oddie_solo.state import KIT
from oddie_solo.upkeep import LOCKS, offer_to_reveal, set_lock
from oddie_solo.wording import GROUP, verbs

if TYPE_CHECKING:
    from oddie_solo.lines import Amounts

_EXAMPLE = "track str=2 hp=9/12"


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
    verb, _, name = entries.partition(" ")
    if action is None and verb.lower() in LOCKS and SheetEntry.is_name(unquoted(name)):
        action, entries = verb.lower(), name
    _change(turn, action, [""], entries, {})


@command(
    "Write on your sheet, on those that you name, or on “all”. Rolls take @str or @ada.str.",
    verbs(),
    arg.Text("entries", owners, default="", longest=limits.ENTRIES_CHARACTERS),
    examples=[
        _EXAMPLE,
        'track Ada luck=3d6 trade="hedge witch"',
        "track Ferry hull=4",
        "track all xp+1",
    ],
    alone="counters",
    group=GROUP,
    prominence=1,
)
def track(turn: Turn[Any], action: str | None, entries: str) -> None:
    finder = SheetFinder(turn)
    verb, _, rest = entries.partition(" ")
    is_a_lock = action is None and verb.lower() in LOCKS
    if is_a_lock and SheetEntry.is_name(unquoted(finder.read(rest, may_be_new=False)[1])):
        action, entries = verb.lower(), rest
    sheets, rest = finder.read(entries, may_be_new=action is None)
    if action is None and not rest:
        _show_instead(turn, sheets)
        return
    for sheet in sheets:
        if sheet in turn.cast and sheet not in turn.viewer.characters and not turn.powers:
            raise Refusal(f"Only {sheet}'s player or the referee can write on that sheet.")
    lines = writable(turn)
    if not all(_audience_of(turn, each, on_sheet(lines, each)).table for each in sheets):
        turn.keep_private()
    _change(turn, action, sheets, rest, finder.foes)


def _show_instead(turn: Turn[Any], sheets: list[str]) -> None:
    turn.delegate(f'counters "{sheets[0]}"' if len(sheets) == 1 and sheets[0] else "counters")


def _audience_of(turn: Turn[Any], sheet: str, sheet_lines: list[Value]) -> Audience:
    """Who will know of a new line on a sheet. One that has only secret lines stays secret."""
    access = Access(turn)
    is_shown = sheet in turn.cast or (sheet and not all(each.secret for each in sheet_lines))
    if turn.behind_screen and not is_shown:
        return REFEREE
    lines = [] if is_shown or not sheet else access.reachable(sheet_lines)
    if not lines or not access.audience.table:
        return access.audience
    return REFEREE if turn.viewer.secrets else lines[0].known_to


def _change(
    turn: Turn[Any], action: str | None, sheets: list[str], text: str, foes: dict[str, Foe]
) -> None:
    from oddie_solo import foe_sheets

    foes = {name: foe_sheets.editable(turn, foes[name]) for name in sheets if name in foes}
    if action:
        for sheet in sheets:
            if sheet in foes:
                foe_sheets.remove_or_reveal(turn, action, foes[sheet], unquoted(text))
            else:
                _amend(turn, action, sheet, unquoted(text))
    elif not SheetEntry.is_name(text):
        _write_on_all(turn, sheets, SheetEntry.read(text), foes)
    elif foes or Access(turn).namesake(on_sheet(turn.saved(KIT).counters, sheets[0]), text):
        _show_instead(turn, sheets)
    else:
        raise Refusal(f"Give “{clipped(text)}” a value, as in {clipped(text)}=3.")


def _write_on_all(
    turn: Turn[Any], sheets: list[str], entries: list[SheetEntry], foes: dict[str, Foe]
) -> None:
    from oddie_solo import foe_sheets
    from oddie_solo.lines import Amounts

    if len(sheets) * len(entries) > limits.ITEMS:
        raise Refusal(f"One command can write {limits.ITEMS:,} lines at most. Split it up.")
    amounts, lines = Amounts(turn), writable(turn)  # Found once, since that walks the whole game.
    written = {}
    for sheet in sheets:
        if sheet in foes:
            written[sheet] = foe_sheets.write(turn, foes[sheet], entries, amounts)
            continue
        sheet_lines = on_sheet(lines, sheet)
        changed = [_write(turn, sheet, sheet_lines, e, i, amounts) for i, e in enumerate(entries)]
        written[sheet] = {line.name: line.value for line in changed}
    turn.data["values"] = written[sheets[0]]
    if len(sheets) > 1:
        turn.data["sheets"] = written


def _write(
    turn: Turn[Any],
    sheet: str,
    sheet_lines: list[Value],
    entry: SheetEntry,
    index: int,
    amounts: "Amounts",
) -> Value:
    from oddie_solo.lines import change_of, title

    access, line = Access(turn), _line_meant(turn, sheet_lines, entry)
    line = line or _shared_by_the_game(turn, sheet, entry)
    if line and line.editable:
        if sheet not in turn.cast and not turn.powers:
            raise Refusal(f"Only the referee can change {title(line)}.")
        line = turn.edit(line)
    before = line.reading if line else None
    line = line or _named_by_the_player(turn, sheet, entry)
    number = line.value if line else 0
    if line is None:
        _refuse_a_stray_change(turn, sheet, sheet_lines, entry)
        line = access.make(Value, entry.name, sheet=sheet)
        line.known_to = _audience_of(turn, sheet, sheet_lines)
        access.add(turn.saved(KIT).counters, line)
        sheet_lines.append(line)
        where = f"track reveal {quote(sheet)}" if sheet else "counter reveal"
        offer_to_reveal(turn, line, f"{where} {line.name}")
    to = access.change(line)
    if line.editable:
        entry = _fitted_to_the_games_own(line, entry)
    if entry.kind == "-":  # Before any die is thrown, so that nobody can decline a bad one.
        turn.ask_before_harming(sheet)
    entry.write(line, amounts.roller(index, entry, line, to))
    is_lower = isinstance(number, int) and isinstance(line.value, int) and line.value < number
    if is_lower and before is not None and line.known_to.admits(turn.viewer):
        turn.ask_before_harming(sheet)
    turn.tell(change_of(line, before), to=to)
    if line.editable:  # The list has only a copy of a game's own value.
        sheet_lines[:] = on_sheet(writable(turn), sheet)
    return line


def _line_meant(turn: Turn[Any], sheet_lines: list[Value], entry: SheetEntry) -> Value | None:
    """The referee can set a line of their own by the name of a player's secret, or add to that."""
    access, name = Access(turn), fold(entry.name)
    named = [each for each in sheet_lines if fold(each.name) == name]
    found = access.namesake(named, entry.name)
    if found or entry.kind not in ("+", "-") or not turn.audience.table:
        return found
    return next(iter(access.reachable(named)), None)


def _shared_by_the_game(turn: Turn[Any], sheet: str, entry: SheetEntry) -> Value | None:
    """What a game keeps for the whole party is on each character's sheet."""
    shared = on_sheet(writable(turn), "") if sheet in turn.cast else []
    return Access(turn).namesake((each for each in shared if each.editable), entry.name)


def _named_by_the_player(turn: Turn[Any], sheet: str, entry: SheetEntry) -> Value | None:
    if entry.kind != "=" or not turn.audience.table or turn.unrevealed:
        return None
    made = (e.new_value(entry.name, entry.value) for e in turn.true_parts(Sheet) if e.name == sheet)
    return next(made, None)


def _refuse_a_stray_change(
    turn: Turn[Any], sheet: str, sheet_lines: list[Value], entry: SheetEntry
) -> None:
    """Beside a game's own values, `helth-1` is a slip, and not the start of a new counter."""
    own = [each.name for each in sheet_lines if each.editable]
    if not own or entry.kind not in ("+", "-"):
        return
    name = clipped(entry.name)
    if close := nearest(fold(entry.name), own):
        fix = f"Did you mean {close[0]}?"
    elif tracks := matches(entry.name, (each.name for each in turn.parts(Progress))):
        fix = f"To move “{tracks[0]}”, use `tick`."
    elif entry.kind == "-":
        fix = "Send `sheet` to see it."
    else:
        return
    fresh = f"For a new counter, write {name}=3."
    raise Refusal(f"“{name}” is not a number on {sheet or 'the table'}'s sheet. {fix} {fresh}")


def _fitted_to_the_games_own(value: Value, entry: SheetEntry) -> SheetEntry:
    if entry.kind in ("text", "=") and (number := value.number_for(entry.value)) is not None:
        return SheetEntry(entry.name, "=", str(number))
    if isinstance(value.value, int) and (entry.kind == "text" or entry.ceiling is not None):
        raise Refusal(f"This game keeps {value.name} as one number. Set it like {entry.name}=3.")
    if isinstance(value.value, str) and entry.kind != "text":
        raise Refusal(f'This game keeps {value.name} as text. Set it like {entry.name}="a word".')
    return entry


def _amend(turn: Turn[Any], action: str, sheet: str, typed: str) -> None:
    from oddie_solo.lines import revealed, title

    access, counters = Access(turn), turn.saved(KIT).counters
    sheet_lines = on_sheet(counters, sheet)
    among = access.revealable(sheet_lines) if action == "reveal" else sheet_lines
    line = access.require(among, typed, "secret counter" if action == "reveal" else "counter")
    if action == "reveal":
        access.reveal(line, sheet_lines)
        turn.tell(revealed(line))
    elif action in LOCKS:
        set_lock(turn, line, action, title(line))
    else:
        turn.ask_before_harming(sheet)
        turn.tell(Aside(f"{title(line)} is removed.", prompt=True), to=access.remove(line))
        counters.remove(line)


@command(
    "Show the counters and sheets, or one sheet.",
    arg.Choice("sheet", owners, optional=True),
    examples=["counters", "counters Ada"],
    reads=True,
    group=GROUP,
)
def counters(turn: Turn[Any], sheet: str | None) -> None:
    extras = SheetExtras(turn)
    every = [*writable(turn), *(line for foe in turn.parts(Foe) for line in foe.lines)]
    in_use = dict.fromkeys([*(each.sheet for each in every), *extras.sheets])
    sheets = [sheet] if sheet else sorted(in_use, key=bool)
    turn.tell(*sheet_blocks(every, sheets, extras))
    if not any(on_sheet(every, name) or extras.fields(name) for name in sheets):
        turn.tell(Aside(["Nothing is written down yet. Try: ", Styled(_EXAMPLE, "code")]))
    shown = [sheet] if sheet else ["", *sheet_names(every)]
    values = {name: {c.name: c.value for c in on_sheet(every, name)} for name in shown}
    turn.data["values"] = values.pop(sheet or "")
    turn.data |= extras.data(sheet or next(iter(turn.characters), ""))
    if not sheet:
        turn.data["sheets"] = values


COMMANDS = [counter, track, counters]
