"""What to suggest next, and what to show in the status bar."""

from collections.abc import Iterator

from oddie import Status, quote
from oddie_palace_run import floorplan
from oddie_palace_run.state import FULL_STAT, Palace, View
from oddie_palace_run.view import seen


def steps(view: View) -> Iterator[str]:
    # The referee's steps too come from the players' palace, since the party walks in that.
    palace = seen(view.state) if view.viewer.secrets else view.state
    referees = view.refereed and view.powers
    if palace.here is None and palace.party:
        yield "begin"
    if not view.characters and not referees:
        names = (row.cells[0] for row in view.table("names").rows)
        yield from [f"join {quote(name)}" for name in names if name not in view.cast][:3]
    if palace.here is None:
        yield from ["prep 12"] * (referees and not view.state.rooms)
        yield "rules"
        return
    if referees and palace.foe:
        yield from (f"strike {quote(each.name)}" for each in palace.living[:3])
        yield "dismiss"
    if palace.foe and palace.foe.hostile:
        yield from ("attack", "talk", "flee")
        return
    yield from _at_leisure(palace)


def _at_leisure(palace: Palace) -> Iterator[str]:
    room = palace.room
    if palace.foe:
        yield "talk"
    if room.things:
        yield "take"
    if room.twist == "exit":
        yield "escape"
    if room.hinted and not room.searched and not palace.foe:
        yield "search"
    weakest = min((each.stat for each in palace.living), default=FULL_STAT)
    if weakest <= FULL_STAT // 2:
        yield "rest"
    yield from (f"go {way}" for way in _ways_by_promise(palace))
    if weakest < FULL_STAT:
        yield "rest"
    yield from ("attack", "flee") if palace.foe else ("map",)


def _ways_by_promise(palace: Palace) -> list[str]:
    """Unexplored doors first; then the way to the nearest room that has one, or the exit."""
    room = palace.room
    rooms = floorplan.reachable(palace)
    ahead = (way for other, way in rooms if way and floorplan.leads_on(palace, other))
    onward = None if floorplan.leads_on(palace, room) else next(ahead, None)
    ways = sorted(floorplan.ways(room), key=lambda way: (bool(room.doors[way].to), way != onward))
    return list(ways)


def status(view: View) -> Status:
    palace, foe = view.state, view.state.foe
    fields = {}
    if palace.here:
        fields["Room"] = palace.room.name + " (lost)" * (palace.room.chart > 0)
    if palace.party:
        fields["STAT"] = ", ".join(f"{each.name} {each.stat or 'dead'}" for each in palace.party)
    if foe:
        fields["Foe"] = f"{foe}, STAT {foe.stat}"
    data = {"foe": foe and {"mood": foe.mood, "kind": foe.kind, "stat": foe.stat}}
    return Status(fields, data, {"Goal": palace.goal} if palace.goal else {})
