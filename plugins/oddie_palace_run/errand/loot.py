"""What treasure is worth, and the prizes that lie behind a gleam."""

from oddie import Span, Story, Styled
from oddie_palace_run.errand import hour
from oddie_palace_run.errand.options import errand_of
from oddie_palace_run.prose import draw, flavour, line_about
from oddie_palace_run.rulebook import Rules
from oddie_palace_run.state import Room, Thing, Turn

RULES = Rules("Errand")

_WORTH = {"Jewels": 30, "Wine": 10, "Porcelain": 15, "Tapestry": 45, "Letters": 15, "Gold": 25}
_WORTH_OF_ANY_OTHER = 20
_MINUTES = {"Tapestry": 15}
_PRIZES = ((15, 0), (20, 0), (35, 10), (40, 10), (50, 15), (70, 20))
"""Worth, and minutes to work it loose."""


def worth(thing: Thing) -> int:
    if thing.worth is None:
        return _WORTH.get(thing.name, _WORTH_OF_ANY_OTHER) if thing.treasure else 0
    return thing.worth


def add_prize(turn: Turn, room: Room) -> None:
    row = draw(turn, "prizes")
    value, minutes = turn.pick(_PRIZES)
    name = next(iter(row.cells.values())) if row else "Trinket"
    room.things.append(Thing(name, treasure=True, worth=value, minutes=minutes))


@RULES.ruling(
    "Treasure has a worth, and the best takes time to work loose. What you find after the hour "
    "has struck will be missed, and is worth nothing."
)
def show(turn: Turn, thing: Thing) -> None:
    """Tells of something that the party has just come upon."""
    if not thing.treasure:
        sight = flavour(turn, "finds", thing.name)
        turn.tell(Story([Styled(f"Left here: {thing}.", "good"), f" {sight}".rstrip()]))
        return
    if errand := errand_of(turn):
        thing.minutes = thing.minutes or _MINUTES.get(thing.name, 0)
        if not errand.left:
            thing.worth, thing.minutes = 0, 0
    sight = ""
    if not turn.refereed:
        sight = flavour(turn, "hoards", thing.name) or line_about(turn, "prizes", thing.name)
    terms: list[Span] = [" ", Styled(f"({_terms(thing)})", "soft")] if errand else []
    turn.tell(Story([Styled(f"Treasure: {thing}.", "good"), f" {sight}".rstrip(), *terms]))


def _terms(thing: Thing) -> str:
    if thing.minutes:
        return f"worth {worth(thing)}; {hour.written(thing.minutes)} to work loose"
    return f"worth {worth(thing)}" if worth(thing) else "too late to sell"
