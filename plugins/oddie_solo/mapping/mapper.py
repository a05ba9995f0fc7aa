"""One command's hold on the map: which room it is about, what it may change, and who hears.

In the open, a command is about the party's room. The referee's prep, under `secret` or from behind
the screen, has a position of its own, and changes nothing that the table can see.
"""

from collections.abc import Sequence
from typing import Any

from oddie import (
    REFEREE,
    TABLE,
    Aside,
    Block,
    Direction,
    Refusal,
    Story,
    Styled,
    Turn,
    View,
    advice,
    clipped,
    fold,
    limits,
    listed,
    matches,
    resolve,
    unquoted,
    words,
)
from oddie.parts import DIRECTIONS
from oddie_solo.mapping import showing
from oddie_solo.mapping.dungeon import Dungeon, MappedRoom
from oddie_solo.mapping.state import ATLAS
from oddie_solo.wording import new_name

GROUP = "Mapping"
NO_MAP = "No map is begun. Name the room that you are in, as in: `room Gatehouse`"
USUAL_TITLE = "The dungeon"

_WAYS = {typed: way for way in DIRECTIONS for typed in (way, way[0])}
_DIAGONALS = {"ne", "nw", "se", "sw", "northeast", "northwest", "southeast", "southwest"}
_NUMBERS_LISTED = 8
_FIRST_MOVES = "Walk on, as in `go north Well`, or note what you see, as in `door east`."


def refuse_beside_another_map(view: View[Any]) -> None:
    """A map that could not be walked or drawn is not begun."""
    commands = view.commands
    if any(word in commands and commands[word].provider != "oddie" for word in ("go", "map")):
        raise Refusal("This game has a map of its own. Its commands are in `help`.", "help")


def first_word(text: str) -> tuple[str, str]:
    """The first word, in lower case and with any quotes, and the text after it."""
    found = words(text)
    return (found[0].typed.lower(), text[found[0].end :].strip()) if found else ("", "")


def direction(word: str) -> Direction | None:
    if word.replace("-", "") in _DIAGONALS:
        raise Refusal("A room has four walls. Use the nearest of north, east, south and west.")
    return _WAYS.get(word)


def checked_name(text: str, example: str) -> str:
    return new_name(text, example, limits.NAME_CHARACTERS)


class Mapper:
    def __init__(self, turn: Turn[Any], *, revealing: bool = False) -> None:
        self.turn, self.atlas = turn, turn.saved(ATLAS)
        if not (turn.audience.table or turn.viewer.secrets):
            raise Refusal(
                "Everyone shares the map, and only a seated referee prepares it in secret. "
                "To note a secret door that you found: `door north secret`"
            )
        if revealing and not turn.audience.table:
            raise Refusal("Revealing is done in the open. Send that without secret or blind.")
        self.in_prep = not revealing and (turn.behind_screen or not turn.audience.table)
        self.audience = TABLE
        if self.in_prep:
            self.keep_private()

    def keep_private(self) -> None:
        self.audience = REFEREE
        self.turn.keep_private()
        self.turn.hide_arguments()

    # Where the command is

    @property
    def begun(self) -> Dungeon | None:
        return self.atlas.in_preparation if self.in_prep else self.atlas.current

    @property
    def dungeon(self) -> Dungeon:
        if self.begun is None:
            raise Refusal(NO_MAP)
        return self.begun

    @property
    def room(self) -> MappedRoom:
        dungeon = self.dungeon
        at = dungeon.preparing if self.in_prep else None
        return dungeon.rooms[at - 1] if at else dungeon.room

    def known_rooms(self) -> list[MappedRoom]:
        return [room for room in self.dungeon.rooms if room.visit or self.in_prep]

    def number(self, room: MappedRoom) -> int:
        """As the speaker's own map has it."""
        return room.id if self.turn.viewer.secrets else room.visit

    def called(self, rooms: Sequence[MappedRoom], typed: str) -> list[MappedRoom]:
        """Those of exactly this name, or else the one of this number."""
        named = [room for room in rooms if fold(room.label) == fold(typed)]
        return named or [room for room in rooms if str(self.number(room)) == typed]

    def find_room(self, typed: str) -> MappedRoom:
        """In the open, a prepared room is found only by the referee, and by its whole name."""
        known, typed = self.known_rooms(), unquoted(typed)
        found = self.called(known, typed)
        if not found and self.turn.viewer.secrets:
            found = self.called(self.dungeon.rooms, typed)
        labels = dict.fromkeys(room.label for room in known)
        if not found and not matches(typed, labels):
            raise Refusal(
                f"There is no room “{clipped(typed)}” on this map. Give a name or a number from "
                "`map`, or make a new room, as in: `go north Well`"
            )
        found = found or self.called(known, resolve(typed, labels, "room"))
        if len(found) > 1:
            numbers = listed([str(self.number(room)) for room in found[:_NUMBERS_LISTED]], "or")
            raise Refusal(f"Several rooms have that name. Give its number, such as {numbers}.")
        return found[0]

    def begin(self, title: str) -> None:
        """Starts a map, with one room that has no name yet."""
        dungeons, maker = self.atlas.dungeons, self.turn.player.id
        if sum((each.here is None) == self.in_prep for each in dungeons) >= limits.DUNGEONS:
            raise Refusal(
                f"A game can keep {limits.DUNGEONS} maps at most. Go on with one of them."
            )
        first = MappedRoom(1, 0, 0, 0, maker=maker)
        dungeons.append(Dungeon(rooms=[first], title=title, maker=maker))
        self.jump_to(dungeons[-1], first)

    def jump_to(self, dungeon: Dungeon, room: MappedRoom) -> None:
        if self.in_prep:
            for each in self.atlas.dungeons:
                each.preparing = None
            is_home = dungeon is self.atlas.current and room.id == dungeon.here
            dungeon.preparing = None if is_home else room.id
            return
        if room.id != dungeon.here:
            dungeon.jump_to(room)
        dungeon.preparing = None
        self.atlas.dungeons.sort(key=lambda each: each is not dungeon)

    # What it may change

    def is_the_referees(self, *makers: str | None) -> bool:
        """Whether any of these is a seated referee, and the speaker is not."""
        turn = self.turn
        return not turn.powers and any(e.referee and e.id in makers for e in turn.players)

    def check_change(self, what: str, *makers: str | None, seen: bool) -> None:
        if self.in_prep and seen:
            raise Refusal(
                f"Everyone can see {what}, so they would see it change. Send that in the open."
            )
        if self.is_the_referees(*makers):
            raise Refusal(f"The referee made {what}, so only they can change it. Ask them.")

    def check_wall(self, room: MappedRoom, way: Direction) -> None:
        """The same refusal whatever is behind the wall, so that trying walls finds nothing."""
        if self.is_the_referees(self.dungeon.maker, room.maker):
            raise Refusal(
                f"You know of no way {way} from {room.label}, and the referee draws this part of "
                "the map. Ask them."
            )

    # Telling

    def tell(self, *blocks: Block) -> None:
        """Ends the command: the map is put in order, and the reply's data filled in."""
        self.turn.tell(*blocks, to=self.audience)
        if self.begun:
            self.dungeon.renumber()
            self.turn.data |= {"here": self.number(self.room), "room": self.room.name}

    def seen(self) -> tuple[Dungeon, MappedRoom]:
        """The map and the room, as whoever hears this command may know them."""
        self.dungeon.renumber()
        if not self.audience.table:
            return self.dungeon, self.room
        known = self.dungeon.without_secrets()
        return known, known.room

    def describe(self, lead: str = "", *, is_news: bool = True) -> None:
        """Where you are and the ways on. Only a room with a name is part of the story."""
        dungeon, room = self.seen()
        marks = "; ".join(showing.marks(room.marks))
        rest = f" ({marks})." if marks else "."
        if self.in_prep:
            where: Block = Aside(["Preparing ", Styled(room.label), rest])
        elif room.name:
            where = (Story if is_news else Aside)([*filter(None, [lead]), Styled(room.name), rest])
        else:
            where = advice(f"{lead}{room.label}. Name it with `room NAME`.")
        ways = showing.ways_on(dungeon, room)
        self.tell(where, Aside(ways, prompt=True) if ways else advice(_FIRST_MOVES))
        if self.in_prep:
            prefix = "" if self.turn.behind_screen else "secret "
            self.turn.offer(*(f"{prefix}go {way}" for way in room.doors), "map", to=REFEREE)
        elif self.turn.refereed and (hidden := showing.hidden_in(self.room)):
            self.turn.tell(Aside(f"Hidden in {room.label}: {hidden}."), to=REFEREE)
