"""Steps for the room, and for its doors."""

from collections.abc import Iterator

from oddie import Direction, Step, quote
from oddie_palace_run.advice.player import WEAK, Player
from oddie_palace_run.errand import bearings, doors, hour, loot, snags, trail
from oddie_palace_run.errand.way_out import leads_out
from oddie_palace_run.features import feature_of
from oddie_palace_run.rooms import leads_on
from oddie_palace_run.state import FULL_STAT, Room, Sign

_DETOUR = hour.NEW_ROOM + hour.MOMENT


def in_the_room(player: Player) -> Iterator[tuple[str, bool]]:
    """Each step, with whether it should come before going on."""
    room, errand = player.room, player.errand
    yield from ((step, True) for step in player.uses_for("loot"))
    if room.things:
        yield _take(player)
    if player.weakest < FULL_STAT:
        is_due = player.weakest <= WEAK
        yield from ((step, is_due) for step in player.uses_for("rest"))
        time = f"{hour.REST} min · " if errand and errand.left else ""
        if is_due or not errand or player.weakest < FULL_STAT - 1:
            yield Step("rest", note=f"{time}33% foe"), is_due
    if room.is_exit:
        yield _escape(player)
    for line in feature_of(room).steps(player.palace):
        is_wanted = player.is_fit and (errand is None or player.is_on_the_trail)
        yield from ((step, is_wanted) for step in player.check(line))
    yield from ((step, player.is_on_the_trail) for step in player.uses_for("trail"))
    if errand and errand.left and snags.is_here(player.view):
        rushing = player.check(f"try {snags.RUSHING}", f"or lose {hour.NOISE} min", hard=True)
        is_desperate = errand.left < errand.ahead * hour.NEW_ROOM + snags.MINUTES + hour.MOMENT
        yield from ((step, is_desperate and player.is_fit) for step in rushing)
    if errand and player.is_on_the_trail and (faint := doors.showing(room, "faint")):
        would_guess = _detour(player) in faint or (errand.chalked and len(faint) < 3)
        must_guess = 0 < errand.left < errand.ahead * hour.NEW_ROOM + hour.MOMENT
        is_cheaper = player.is_fit and not (would_guess or must_guess)
        listening = player.check(f"listen {faint[0]}", f"{hour.MOMENT} min")
        yield from ((step, is_cheaper) for step in listening)


def _take(player: Player) -> tuple[str, bool]:
    things = player.room.things
    if player.errand is None:
        return "take", True
    if (loose := [each for each in things if not each.minutes]) and len(loose) < len(things):
        return f"take {quote(loose[0].name.lower())}", True
    worth = sum(map(loot.worth, things))
    minutes = sum(each.minutes for each in things) if player.errand.left else 0
    notes = [f"worth {worth}" if worth else "", f"{minutes} min" if minutes else ""]
    is_of_use = worth or not all(each.treasure for each in things)
    is_sound = bool(is_of_use) and (not minutes or player.can_spare(minutes))
    return Step("take", note=" · ".join(filter(None, notes))), is_sound


def _escape(player: Player) -> tuple[str, bool]:
    if player.is_on_the_trail:
        return Step("escape", note="give up the errand"), False
    return "escape", _detour(player) is None


def _detour(player: Player) -> Direction | None:
    """A door here that is worth the time, though it is not the way."""
    errand = player.errand
    if not (errand and errand.left and (errand.reached or _is_on_the_way(player.room))):
        return None
    if errand.is_prepared:
        tempting = doors.showing(player.room, "gleam") if player.can_spare(2 * _DETOUR) else []
    else:  # The third lead repays its time at the obstacle.
        tempting = doors.showing(player.room, "whispers") if player.can_spare(0) else []
    return next(iter(tempting), None)


def _heading(player: Player) -> tuple[Direction | None, str]:
    """The first step toward where the party should be going, and a name for that place."""
    palace, aims = player.palace, []
    if player.is_on_the_trail:
        aims.append((_is_on_the_way, "to the trail"))
    elif player.errand:
        aims.append((leads_out, "to the way out"))
    for is_there, name in [*aims, (lambda room: leads_on(palace, room), "")]:
        for room, first in palace.reachable():
            if is_there(room):
                return first, name
    return None, ""


def ways_on(player: Player) -> Iterator[str]:
    room, (onward, name) = player.room, _heading(player)
    signs: tuple[Sign, Sign]
    signs = ("trail", "faint") if player.is_on_the_trail else ("daylight", "draught")
    best = [_detour(player), *(way for each in signs for way in doors.showing(room, each))]
    errand = player.errand
    will_cross = errand and onward and player.is_on_the_trail and trail.is_about_to_cross(errand)
    crossing = [way for way in room.ways if not room.doors[way].to] if will_cross else []
    best += [*crossing, onward] if name else []
    is_thorny = feature_of(room).hurts_to_cross

    def rank(way: Direction) -> tuple[bool, int, bool, bool]:
        is_deadly = is_thorny and player.weakest == 1 and way != player.palace.came_by
        index = best.index(way) if way in best else len(best)
        return is_deadly, index, bool(room.doors[way].to), way != onward

    for way in sorted(room.ways, key=rank):
        words = bearings.sign_words(player.view, way, "trail")
        words += ["meets the trail"] if way in crossing else []
        words += [name] if name and way == onward else []
        if is_thorny and way != player.palace.came_by:  # First, since a button may cut its note.
            words.insert(0, "deadly" if player.weakest == 1 else "−1 STAT")
        # Going back for no reason is left to those who type it.
        if words or way == onward or not (player.errand and room.doors[way].to) or rank(way)[0]:
            yield Step(f"go {way}", note=", ".join(words))
        elif is_thorny or len(room.ways) < 3:
            yield Step(f"go {way}", note="back")


def _is_on_the_way(room: Room) -> bool:
    return room.goal or bool(room.signs and doors.showing(room, "trail", "faint"))
