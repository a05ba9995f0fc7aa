"""Sheets, tracks and lists as players see them. No mistake in the rules keeps one from showing."""

from collections.abc import Iterator
from typing import Any

from oddie import Aside, Block, Fields, Heading, Refusal, Status, Styled
from oddie_game_files import limits
from oddie_game_files.language.values import FieldOf
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope, bounds
from oddie_game_files.play.state import Entry, Line, Track, boxes, reading
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Collection, Field, Formula, Group

_IN_STATUS = 4


def field_text(scope: Scope, field: FieldOf, rules: Field, *, meter: bool = True) -> str:
    """`3/5`, `d8`, `●●○○` and so on; empty for a flag that is not set, and for a secret."""
    line = scope.game.line(field)
    if isinstance(field.holder, str) and line is None:
        return ""
    value = line.value if line else scope.stored(field, rules)
    if rules.kind == "flag":
        return scope.title(field) if value else ""
    high = line.ceiling if line else bounds(scope, field, rules)[1]
    if isinstance(value, str) or rules.kind == "die" or high is None:
        return reading(value, rules.kind, rules.ladder)
    if rules.ladder:
        return reading(value, rules.kind, rules.ladder)
    if rules.box and high <= limits.TICKS and value <= high:
        return boxes(value, high, rules.box)
    return f"{value}/{high}" if meter and not rules.choices else str(value)


def _safely(scope: Scope, text: Formula) -> str:
    try:
        return scope.text(text).strip()
    except Refusal as refusal:
        return refusal.reason


def entry_text(scope: Scope, entry: Entry) -> str:
    rules, own = scope.game.book.collections[entry.kind], scope.of_holder(entry.id)
    if rules.show:
        text = _safely(own, rules.show)
    else:
        facts = ", ".join(filter(None, _facts(own, entry, rules)))
        text = f"{entry.name} ({facts})" if facts else entry.name
    if isinstance(entry, Track):
        return f"{text} {entry.face}"
    return f"{text} ×{entry.count}" if (entry.count or 1) > 1 and not rules.show else text


def _facts(scope: Scope, entry: Entry, rules: Collection) -> Iterator[str]:
    """What sets it apart: a 0 or an empty text says nothing."""
    for name, field in rules.fields.items():
        try:
            text = field_text(scope, FieldOf(entry.id, name), field) if field.shown else ""
        except Refusal:
            text = ""
        stands_alone = field.kind in ("flag", "text") or field.ladder
        if text not in ("", "0", "0/0", "d0"):
            yield text if stands_alone else f"{field.label} {text}"


def slots(scope: Scope, rules: Collection) -> tuple[int, int | None]:
    """How many are in use, and how many there are."""
    if rules.slots is None:
        return 0, None
    used = sum(scope.slots_of(each.id) for each in scope.game.entries(rules.name, scope.actor))
    return used, scope.number(rules.slots)


def collection_rows(scope: Scope, rules: Collection) -> dict[str, str]:
    entries = scope.game.entries(rules.name, scope.actor)
    if not entries:
        return {}
    try:
        used, most = slots(scope, rules)
    except Refusal:
        used, most = 0, None
    label = rules.label if most is None else f"{rules.label} {used}/{most}"
    return {label: ("\n" if rules.is_track else ", ").join(entry_text(scope, e) for e in entries)}


def _rows(game: Game, holder: str) -> dict[str, str]:
    """A sheet's lines, in the order of its fields. A group stands where its first field would."""
    book, scope, rows = game.book, Scope(game, holder), dict[str, list[str]]()
    home: dict[str, Group] = {}
    for group in reversed(book.groups.values()):
        home |= dict.fromkeys(group.fields, group)
    named = [
        (k, g)
        for g in book.groups.values()
        if g.any
        for k, e in game.lines(holder).items()
        if e.is_players
    ]
    home |= dict(named)
    for name in (*(book.sheet if holder else book.shared), *dict(named)):
        field = FieldOf(holder, name)
        rules, group_or_none = game.rules_of(field), home.get(name)
        meter = not (group_or_none and (group_or_none.array or group_or_none.any))
        text = field_text(scope, field, rules, meter=meter) if rules and rules.shown else ""
        if rules and text and rules.kind == "flag":
            rows.setdefault(group_or_none.label if group_or_none else "Marked", []).append(text)
        elif text and group_or_none:
            rows.setdefault(group_or_none.label, []).append(f"{scope.title(field)} {text}")
        elif text:
            rows.setdefault(sentence(scope.title(field)), []).append(text)
    found = {label: " · ".join(texts) for label, texts in rows.items()}
    for each in book.collections.values():
        found |= collection_rows(scope, each) if each.shared == (not holder) else {}
    return found


def sheet(game: Game, name: str, *, with_shared: bool, minor: bool = False) -> Iterator[Block]:
    character = game.character(name)
    own, shared = _rows(game, name), _rows(game, "") if with_shared else {}
    is_alone = len(game.state.characters) == 1
    yield Heading(name if character and character.alive else f"{name} (out of play)", minor)
    if rows := own | shared if is_alone else own:
        yield Fields(rows)
    if not is_alone:
        yield from shared_sheet(game) if shared else ()


def shared_sheet(game: Game) -> Iterator[Block]:
    if rows := _rows(game, ""):
        yield from (Heading("Shared", minor=True), Fields(rows))


def details(scope: Scope, entry: Entry) -> Iterator[Block]:
    own, rules = scope.of_holder(entry.id), scope.game.book.collections[entry.kind]
    if lines := [text for each in rules.details if (text := _safely(own, each))]:
        yield Aside([Styled(entry.name)])
        yield from map(Aside, lines)


def data(game: Game, name: str) -> dict[str, Any]:
    lines = [*game.lines(name).values(), *game.lines("").values()]
    lists: dict[str, list[dict[str, Any]]] = {}
    for kind in game.book.collections:
        for each in game.entries(kind, name):
            amount = (
                {"ticks": each.filled} if isinstance(each, Track) else {"count": each.count or 1}
            )
            lists.setdefault(kind, []).append({"name": each.name, **amount, **each.values})
    values = {
        each.name: _for_scripts(each)
        for each in lines
        if game.rules_of(FieldOf(each.sheet, each.name))
    }
    return {"name": name, "values": values, "lists": lists}


def _for_scripts(line: Line) -> bool | int | str:
    if line.kind == "flag":
        return bool(line.value)
    return line.reading if line.kind == "die" else line.value


def status(game: Game) -> Status:
    book, fields = game.book, dict[str, str]()
    every = [*book.sheet.values(), *book.shared.values()]
    meters = [each for each in every if each.max and each.shown and each.kind == "number"]
    wanted = [each for each in every if each.status] or meters[:_IN_STATUS]
    party = game.party
    for holder in (*party, ""):
        own = _readings(game, holder, [e for e in wanted if (e.name in book.sheet) == bool(holder)])
        if holder and (len(party) > 1 or not own):
            fields[holder] = " · ".join(f"{k} {v}".strip() for k, v in own.items()) or "ready"
        else:
            fields |= {sentence(label): text or "yes" for label, text in own.items()}
    if book.turn_order and game.state.turns and game.state.turns.whose_turn:
        fields["Round"] = f"{game.state.turns.round}, {game.state.turns.whose_turn}'s turn"
    return Status(fields, details={each.name: each.face for each in game.state.tracks})


def _readings(game: Game, holder: str, wanted: list[Field]) -> dict[str, str]:
    scope = Scope(game, holder)
    texts = ((each, field_text(scope, FieldOf(holder, each.name), each)) for each in wanted)
    return {each.label: "" if each.kind == "flag" else text for each, text in texts if text}
