"""Finding out what is behind a door before going through it."""

from oddie import Direction, Refusal, Story, Styled, Who, arg, command
from oddie_palace_run import encounters
from oddie_palace_run.characters import stat_check
from oddie_palace_run.errand import bearings, doors, hour, signs, trail
from oddie_palace_run.errand.options import ERRAND, SIGNS, is_on, unfinished
from oddie_palace_run.rulebook import Rules
from oddie_palace_run.state import Turn, View

RULES = Rules("Signs")


def _unexplored(view: View) -> dict[str, str]:
    beyond = view.state.destinations().items()
    return {way: ", ".join(bearings.sign_words(view, way)) for way, room in beyond if not room}


def _refuse_with_nothing_to_hear(view: View) -> None:
    if not (is_on(view, SIGNS) or is_on(view, ERRAND)):
        raise Refusal("Signs are off in this game. Use `check`, or first `set signs on`.")
    if not _unexplored(view):
        raise Refusal("You know what is behind every door here. Listen at an unexplored one.")


@RULES.ruling(
    f"Listening at a door is a CHECK, and takes {hour.MOMENT} minutes. It tells whether the trail "
    "goes that way, and whether anyone is there. Failing counts as dawdling."
)
@command(
    "Learn more of an unexplored door, with a CHECK. Failing wastes time.",
    arg.Choice("door", _unexplored),
    examples=["listen north"],
    who=Who.CHARACTER,
    guard=_refuse_with_nothing_to_hear,
    check=lambda view, door: stat_check(view),
    gives_way=True,
)
def listen(turn: Turn, door: Direction) -> None:
    if not stat_check(turn, "listening").roll(turn).good:
        encounters.draw_attention(turn, "deaf", "You hear nothing useful, and the minutes go by.")
        return
    found = [_of_the_trail(turn, door), _of_people(turn, door)]
    heard = " ".join(filter(None, found)) or "Nothing more to tell."
    turn.tell(Story([Styled(f"{door.capitalize()}: "), heard]))
    bearings.after(turn, hour.MOMENT, doors=True)


def _of_the_trail(turn: Turn, way: Direction) -> str:
    palace, errand = turn.state, unfinished(turn)
    if not (errand and errand.door and way in doors.showing(palace.room, "faint")):
        return ""
    if errand.door.way == way:
        trail.reveal(palace, errand)
        return "The trail goes on."
    doors.wipe(palace.room, "faint", only=way)
    trail.narrow(palace, errand)
    return "Not the trail."


def _of_people(turn: Turn, way: Direction) -> str:
    room = turn.state.room
    if way in doors.unexplored(turn.state, room):
        signs.foretell(turn, room, way)
    someone = signs.foretold(room.signs.get(way, ()))
    return "" if someone is None else "Somebody is there." if someone else "Nobody stirs."
