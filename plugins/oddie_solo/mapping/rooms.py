"""`room`: names the room that you are in, marks what is in it, and mends mistakes."""

from typing import Any, cast, get_args

from oddie import (
    Aside,
    Refusal,
    Story,
    Turn,
    arg,
    clipped,
    command,
    fold,
    limits,
    resolve,
    unquoted,
)
from oddie.parts import OPPOSITE
from oddie_solo.mapping import showing
from oddie_solo.mapping.dungeon import MappedRoom, Mark, MarkKind
from oddie_solo.mapping.mapper import (
    GROUP,
    USUAL_TITLE,
    Mapper,
    checked_name,
    first_word,
    refuse_beside_another_map,
)
from oddie_solo.mapping.walking import enter_prepared_map

_EXAMPLE = "room Gatehouse"
_SIGNS = [kind for kind in get_args(MarkKind) if kind != "contents"]
_VERBS = {
    "has": "note what stands in it",
    **{f"{kind}:": "mark it on the map" for kind in _SIGNS},
    "unmark": "rub out a mark",
    "rename": "OLD to NEW",
    "remove": "take a room off the map",
    "reveal": "show its secret marks to the table",
    "title": "name the whole map",
}


@command(
    "Name the room that you are in, or start a map. Or mark, rename or remove a room.",
    arg.Text("name", _VERBS, default="", verbatim=True, keep_quotes=True),
    examples=[
        _EXAMPLE,
        "room has a dry fountain",
        "room foe: Two ghouls",
        "room unmark ghouls",
        "room rename Well to Cistern",
        "room remove Well",
        "room title The abbey",
    ],
    guard=refuse_beside_another_map,
    gives_way=True,
    group=GROUP,
)
def room(turn: Turn[Any], name: str) -> None:
    word, rest = first_word(name)
    mapper = Mapper(turn, revealing=word == "reveal")
    actions = {
        "unmark": _unmark,
        "rename": _rename,
        "remove": _remove,
        "reveal": _reveal,
        "title": _retitle,
    }
    if word in actions:
        actions[word](mapper, rest)
    elif word == "has":
        _mark(mapper, "contents", rest)
    # “Treasure Vault” is a name, and `treasure: gold` or `treasure gold` a mark.
    elif word.rstrip(":") in _SIGNS and (word.endswith(":") or name.startswith(word)):
        if not (word.endswith(":") or (mapper.begun and mapper.room.name)):
            raise Refusal(
                f"That could be a name or a mark. Start a name with a capital letter, "
                f"or put a colon in a mark, as in: `room {word}: {clipped(rest) or '…'}`"
            )
        _mark(mapper, cast(MarkKind, word.rstrip(":")), rest)
    elif not name:
        mapper.describe(is_news=False)
    elif not enter_prepared_map(mapper, name):
        if mapper.begun is None:
            mapper.begin(USUAL_TITLE)
        _name(mapper, mapper.room, name)
        mapper.describe()


def _name(mapper: Mapper, room: MappedRoom, text: str) -> None:
    name, old = checked_name(text, _EXAMPLE), room.name
    mapper.check_change(room.label, room.maker if old else None, seen=room.visit > 0)
    room.name = name
    if mapper.turn.viewer.secrets:
        room.maker = mapper.turn.player.id
    if old and old != name:
        mapper.tell(Aside(f"“{old}” is renamed “{name}”.", prompt=True))


def _found(mapper: Mapper, typed: str) -> MappedRoom:
    room = mapper.find_room(typed) if typed else mapper.room
    if not room.visit:
        mapper.keep_private()
    return room


def _rename(mapper: Mapper, text: str) -> None:
    old, to, new = text.partition(" to ")
    room = _found(mapper, old if to else "")
    old_name = room.name
    _name(mapper, room, new if to else text)
    if old_name in ("", room.name):
        mapper.tell(Aside(f"That room is called “{room.name}”.", prompt=True))


def _retitle(mapper: Mapper, text: str) -> None:
    title = checked_name(text, "room title The barrow")
    dungeon = mapper.dungeon
    mapper.check_change("this map", dungeon.maker, seen=dungeon.here is not None)
    others = (e for e in mapper.atlas.dungeons if e is not dungeon and (e.here or mapper.in_prep))
    if any(fold(each.title) == fold(title) for each in others):
        raise Refusal(f"Another map is called “{title}”. Choose another name.")
    dungeon.title = title
    mapper.tell(Aside(f"This map is called “{title}”.", prompt=True))


def _remove(mapper: Mapper, typed: str) -> None:
    dungeon, room = mapper.dungeon, _found(mapper, typed)
    label = room.label
    makers = [room.maker, *(each.maker for each in room.marks if not each.secret)]
    mapper.check_change(label, *makers, seen=room.visit > 0)
    for way in list(room.doors):
        other = dungeon.beyond(room, way)
        back = OPPOSITE[way]
        # A door that the speaker may not change stays, unexplored.
        is_kept = other and mapper.is_the_referees(other.door_makers.get(back, other.maker))
        if not (is_kept or (other and other.visit and not room.visit and back in other.ways)):
            dungeon.remove_door(room, way)
    is_last = room.visit == dungeon.explored if room.visit else room is dungeon.rooms[-1]
    dungeon.remove_room(room)
    if not dungeon.rooms:
        mapper.atlas.dungeons.remove(dungeon)
    elif mapper.in_prep and not (dungeon.preparing or dungeon is mapper.atlas.current):
        dungeon.preparing = len(dungeon.rooms)
    where = f" You are in {mapper.room.label}." if mapper.begun else ""
    mapper.tell(Aside(f"{label} is off the map.{where}", prompt=True))
    if not is_last:
        mapper.tell(Aside("Each later room's number goes down by one.", prompt=True))


# Marks


def _mark(mapper: Mapper, kind: MarkKind, text: str) -> None:
    room, text = mapper.room, unquoted(text)
    if not text:
        raise Refusal("Say what, as in `room has a dry fountain` or `room foe: Two ghouls`.")
    if len(text) > limits.TITLE_CHARACTERS:
        raise Refusal(f"A mark can be {limits.TITLE_CHARACTERS} characters at most. Shorten it.")
    _check_space(room, 1, secret=mapper.in_prep)
    room.marks.append(Mark(kind, text, mapper.turn.player.id, mapper.in_prep))
    mapper.tell(
        Aside(f"Marked in {room.label}: {text}" + ("" if kind == "contents" else f" ({kind})"))
    )


def _check_space(room: MappedRoom, more: int, *, secret: bool) -> None:
    if sum(each.secret == secret for each in room.marks) + more > limits.ROOM_MARKS:
        raise Refusal(
            f"A room can have {limits.ROOM_MARKS} marks at most. Rub one out with `room unmark`."
        )


def _chosen(marks: list[Mark], typed: str) -> Mark:
    """By its words or its kind; with neither, the latest."""
    fitting = [each for each in marks if fold(typed) in ("", each.kind)]
    if fitting:
        return fitting[-1]
    text = resolve(unquoted(typed), [each.text for each in marks], "mark")
    return next(each for each in marks if each.text == text)


def _unmark(mapper: Mapper, typed: str) -> None:
    room = mapper.room
    marks = [each for each in room.marks if mapper.in_prep or not each.secret]
    if not marks:
        raise Refusal(f"{room.label} has no marks to rub out.")
    mark = _chosen(marks, typed)
    mapper.check_change(f"“{mark.text}”", mark.maker, seen=not mark.secret and room.visit > 0)
    room.marks.remove(mark)
    mapper.tell(Aside(f"Rubbed out in {room.label}: {mark.text}", prompt=True))


def _reveal(mapper: Mapper, typed: str) -> None:
    room, turn = mapper.room, mapper.turn
    if not turn.viewer.secrets:
        raise Refusal("Only a seated referee has secret marks to reveal.")
    hidden = [each for each in room.marks if each.secret]
    try:
        if not hidden:
            raise Refusal(f"{room.label} has no secret marks. For a door: `door north reveal`")
        shown = [_chosen(hidden, typed)] if typed else hidden
        _check_space(room, len(shown), secret=False)
    except Refusal:
        turn.keep_private()
        raise
    for mark in shown:
        mark.secret = False
    mapper.tell(Story(f"In {room.label}: {'; '.join(showing.marks(shown))}."))
