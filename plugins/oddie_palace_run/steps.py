"""What to suggest next, and what to show in the status bar."""

from collections.abc import Iterator

from oddie import Direction, Status, quote
from oddie_palace_run.features import feature_of
from oddie_palace_run.party import PARTY
from oddie_palace_run.rooms import leads_on
from oddie_palace_run.state import FULL_STAT, Palace, View


def steps(view: View) -> Iterator[str]:
    is_referee = view.refereed and view.powers
    # The party walks in the palace that it knows. The table's view would not do for the referee,
    # because it lacks a move that they have yet to reveal.
    palace = view.state.without_secrets() if is_referee else view.state
    if palace.here is None and palace.party:
        yield "begin"
    yield from PARTY.join_steps(view)
    if palace.here is None:
        if is_referee and not view.state.rooms:
            yield "prep 12"
        yield "rules"
        return
    if is_referee and palace.foe:
        yield from (f"strike {quote(each.name)}" for each in PARTY.living(palace)[:3])
        yield "dismiss"
    if palace.foe and palace.foe.hostile:
        yield from ("attack", "talk", "flee")
        return
    yield from _unhindered(palace)


def _unhindered(palace: Palace) -> Iterator[str]:
    room = palace.room
    if palace.foe:
        yield "talk"
    if room.things:
        yield "take"
    yield from feature_of(room).steps(palace)
    weakest = min((each.stat for each in PARTY.living(palace)), default=FULL_STAT)
    if weakest <= FULL_STAT // 2:
        yield "rest"
    yield from (f"go {way}" for way in _best_ways_first(palace))
    if weakest < FULL_STAT:
        yield "rest"
    yield from ("attack", "flee") if palace.foe else ("map",)


def _best_ways_first(palace: Palace) -> list[Direction]:
    """Unexplored doors first; then the way to the nearest room that has one, or the exit."""
    room = palace.room
    onward = next((way for other, way in palace.reachable() if leads_on(palace, other)), None)
    return sorted(room.ways, key=lambda way: (bool(room.doors[way].to), way != onward))


def status(view: View) -> Status:
    palace, foe = view.state, view.state.foe
    fields = {}
    if palace.here:
        fields["Room"] = f"{palace.room.name} (lost)" if palace.lost else palace.room.name
    if palace.party:
        fields["STAT"] = ", ".join(f"{each.name} {each.stat or 'dead'}" for each in palace.party)
    if foe:
        fields["Foe"] = f"{foe}, STAT {foe.stat}"
    data = {"foe": foe and {"mood": foe.mood, "kind": foe.kind, "stat": foe.stat}}
    return Status(fields, data, {"Goal": palace.goal} if palace.goal else {})
