"""TWISTS: one class for each row of the table, holding all that the twist does and says."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddie import Direction, Refusal, Setting, Story, Styled, Who, advice, command, listed
from oddie.parts import STAIRS, WALLS
from oddie_palace_run import characters, encounters
from oddie_palace_run.characters import stat_check
from oddie_palace_run.errand import bearings, hour, options, score, trail, way_out
from oddie_palace_run.party import PARTY, ending
from oddie_palace_run.prose import flavour, narrate
from oddie_palace_run.rulebook import Feature, Rules, table
from oddie_palace_run.state import Palace, Room, Turn, View

RULES = Rules("Twists")

TWISTS: dict[str, "Twist"] = {}
"""By name, in the order of the table."""


class Twist(Feature):
    """Each subclass is the next row of the table, and the die grows to fit."""

    summary = ""
    """What the author's rule calls it."""
    sights: tuple[str, str, str, str] | None = None
    """One is told on first entry, before the advice."""

    def __init_subclass__(cls) -> None:
        TWISTS[cls.name] = cls()

    def is_early(self, turn: Turn, room: Room) -> bool:
        """Whether to roll another twist in its place."""
        return False

    def is_due(self, turn: Turn, room: Room) -> bool:
        """Whether it takes the place of whatever feature was rolled."""
        return False

    def enter(self, turn: Turn, room: Room) -> None:
        if self.sights and (sight := flavour(turn, "twist-sights", self.name)):
            turn.tell(Story([Styled(sight)]))
        if self.advice:
            turn.tell(advice(self.advice))


@RULES.ruling("A painful crossing costs everyone 1 STAT, each time, unless you leave as you came.")
class Thorns(Twist):
    name = "thorns"
    row = "1 damage crossing (example: thorns)."
    summary = "a crossing that hurts"
    sights = (
        "Briars have burst through the floor, and fill the room from wall to wall.",
        "Every mirror here has been smashed, and nobody has swept.",
        "Wasps have papered the far half of the room.",
        "The floor is a grating over the palace furnaces.",
    )
    advice = "Leaving by any door but the one you came in by costs each of you 1 STAT."
    mark, note = "hazard", "thorns"
    hurts_to_cross = True

    def leave(self, turn: Turn, way: Direction) -> None:
        if way != turn.state.came_by:
            turn.tell("You force a way across.")
            for character in PARTY.living(turn.state):
                characters.deal_damage(turn, character, 1)


@RULES.ruling("A secret door is an extra one, or a stair if no wall is free.")
class SecretDoor(Twist):
    name = "secret door"
    row = "Secret Door: CHECK locates."
    summary = "a secret door"
    sights = (
        "The candle flames all lean toward one blank wall.",
        "A trail of crumbs leads up to the panelling, and stops.",
        "There is a curved scrape on the floor where no door swings.",
        "A corner of someone's cloak is caught in solid stone.",
    )

    def build(self, turn: Turn, room: Room) -> None:
        for sides in (WALLS, STAIRS):
            if blank := [way for way in sides if turn.state.can_add_door(room, way)]:
                turn.state.add_door(room, turn.pick(blank), secret=True)
                return

    def enter(self, turn: Turn, room: Room) -> None:
        if not turn.refereed:
            room.hinted = True
            super().enter(turn, room)
            turn.tell(advice("A `search` may find what is hidden here."))

    def steps(self, palace: Palace) -> Iterator[str]:
        if not palace.room.searched:
            yield "search"


@RULES.ruling("You can search any room with a CHECK; failing counts as dawdling.")
@command("Look for a secret door. Failing wastes time.", who=Who.CHARACTER, check=stat_check)
def search(turn: Turn) -> None:
    room = turn.state.room
    if not stat_check(turn, "searching").roll(turn).good:
        encounters.draw_attention(turn, "fumble", "You tap and pry, and the minutes go by.")
        return
    room.searched = True
    if not room.secret_ways:
        narrate(turn, "nothing hidden", "You are sure of it: these walls hide nothing more.")
    for way in room.secret_ways:
        turn.state.uncover(room, way)
        room.hinted = True
        what = "A hidden stair" if way in STAIRS else "A secret door"
        turn.tell(Story([Styled(f"{what} leads {way}.", "good")]))
        if errand := options.unfinished(turn):
            trail.short_cut_through(turn, errand, way)
    bearings.after(turn, hour.MOMENT, doors=True)


@RULES.ruling("At an oubliette each character SAVES, in joining order, or falls for d6.")
class Oubliette(Twist):
    name = "oubliette"
    row = "Oubliette: SAVE or fall (d6 damage)."
    summary = "an oubliette"
    sights = (
        "The carpet sags. There is nothing under it.",
        "A flagstone clicks, and the floor opens like a book.",
        "The middle of the floor is only painted on.",
        "A sign says “Petitioners stand here”. You already are.",
    )
    mark, note = "pit", "oubliette"
    hurts_on_entry = True

    def enter(self, turn: Turn, room: Room) -> None:
        super().enter(turn, room)
        for character in PARTY.living(turn.state):
            if characters.saves(turn, character, "the oubliette"):
                turn.tell(f"{character.name} leaps clear.")
            else:
                characters.roll_damage(turn, character, f"{character.name} falls")


@RULES.ruling(
    f"Far doors open on new rooms {Palace.far_distance} or more cells off, and work both ways."
)
class FarDoors(Twist):
    name = "far doors"
    row = "Non-Euclidean: exits to far rooms."
    summary = "doors to far rooms"
    sights = (
        "The corners of this room add up wrong.",
        "Through one keyhole it is noon; through the next, snowing.",
        "You can see your own back, going out by the far door.",
        "A dropped pin rolls off to the left, and returns much later from the right.",
    )
    advice = "The doors here lead to far parts of the palace."
    note = "far doors"

    def build(self, turn: Turn, room: Room) -> None:
        for door in room.doors.values():
            if door.to is None:
                door.far = True


@RULES.ruling("No unique room comes twice until all have come once.")
class UniqueRoom(Twist):
    name = "unique"
    row = "Unique room-type (example: laboratory)."
    summary = "a unique room"

    def build(self, turn: Turn, room: Room) -> None:
        room.name, *sights = turn.draw("unique-rooms").cells.values()
        room.description = " ".join(sights)


LENGTH = Setting(
    "length", 0, "The exit comes by this room, and not in the first half.", low=2, high=1_000
)


@RULES.ruling(
    "One room in 36 is the exit, so a run can be long. With “set length 12” it comes by the "
    "twelfth room, and not in the first six."
)
class Exit(Twist):
    name = "exit"
    row = "Palace exit."
    summary = "the palace exit"
    sights = (
        "A plain little door stands ajar, and beyond it someone is mowing hay.",
        "A window is open over a cartload of straw.",
        "The tradesmen's entrance, propped open with a boot. You smell rain.",
        "Steps go down to a landing stage, where a boat knocks gently at its rope.",
    )
    advice = way_out.ADVICE
    mark, note = "EXIT", "exit"

    def is_early(self, turn: Turn, room: Room) -> bool:
        return room.id <= turn.setting(LENGTH) // 2

    def is_due(self, turn: Turn, room: Room) -> bool:
        """An exit that the party has lost the way to does not count."""
        return 0 < turn.setting(LENGTH) <= room.id and not any(
            other.twist == self.name and (not other.visit or other.region == room.region)
            for other in turn.state.rooms
        )


def _refuse_unless_free_to_leave(view: View) -> None:
    if not view.state.room.is_exit:
        raise Refusal("The way out is not in this room. Find the exit first.")
    encounters.refuse_if_barred(view)


@command(
    "Leave by the palace exit, and end the run.",
    who=Who.PARTY,
    paced=True,
    guard=_refuse_unless_free_to_leave,
)
def escape(turn: Turn) -> None:
    palace = turn.state
    palace.escaped, palace.foe = True, None
    if not turn.refereed:
        turn.tell(flavour(turn, "escapes"))
    turn.tell(*ending(turn))
    turn.data.update(errand=options.outcome(turn), score=score.total(turn))


# A new twist goes above this line. What follows is made from the classes.

RULES.rule(f"A twist is {listed((twist.summary for twist in TWISTS.values()), 'or')}.")
TABLE = table("twists", *(twist.row for twist in TWISTS.values()))
_SIGHTS = {name: twist.sights for name, twist in TWISTS.items() if twist.sights}
SIGHTS = replace(
    table("twist-sights", title="How each twist looks", **_SIGHTS), credit="Oddie", listed=False
)
