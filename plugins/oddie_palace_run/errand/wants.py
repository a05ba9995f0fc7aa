"""Foes are people: what each wants, how it likes to be spoken to, and what it gives in return."""

from oddie import Result, Story, Styled
from oddie_palace_run.errand import doors, hour, trail
from oddie_palace_run.errand.options import SIGNS, WANTS, errand_of, is_on, unfinished
from oddie_palace_run.prose import flavour
from oddie_palace_run.rulebook import Rules
from oddie_palace_run.state import Foe, Thing, Turn, View

RULES = Rules("Wants")

MANNERS = ("gently", "boldly")
ANY_TREASURE = "treasure"
UNSUITED_MINUTES = 15

_USUALLY_BOLD = ("Happy", "Hungry")


def usual_manner(foe: Foe) -> str:
    """The better guess, from the mood alone."""
    return "boldly" if foe.mood in _USUALLY_BOLD else "gently"


def give_wants(turn: Turn, foe: Foe, want: Result | None, *, foreseen: bool) -> None:
    """Reads the row of `gifts` that goes with the row of `wants` that was told."""
    gifts, manner, things = turn.table("gifts"), "", ANY_TREASURE
    if want and foe.mood in gifts.columns:
        row = turn.read_row("gifts", (want.number - 1) % len(gifts.rows), foe.mood)
        manner, _, things = row.text.rpartition(": ")
    foe.wants = things.split(", ")
    turn.state.manner = manner if manner in MANNERS else usual_manner(foe)
    if foreseen:
        foe.known_manner = turn.state.manner


def split_manner(view: View, words: str | None) -> tuple[str | None, str | None]:
    """`talk gently Good evening` has a manner, and then the words."""
    first, _, rest = (words or "").partition(" ")
    if is_on(view, WANTS) and first.lower() in MANNERS:
        return first.lower(), rest.strip().strip('"“”')
    return None, words


def is_wanted(foe: Foe, thing: Thing) -> bool:
    if thing.is_spent:
        return False
    return thing.name in foe.wants or (thing.treasure and ANY_TREASURE in foe.wants)


@RULES.ruling(
    "Each foe likes to be talked to “gently” or “boldly”; what it is doing tells which. Talk that "
    f"suits takes {hour.MOMENT} minutes, and earns a lead, a short cut or a rumour. Other talk "
    f"takes {UNSUITED_MINUTES}, and earns only peace."
)
def suits(turn: Turn, foe: Foe, manner: str | None) -> bool:
    return (manner or foe.known_manner or usual_manner(foe)) == turn.state.manner


def reward(turn: Turn) -> None:
    palace, errand = turn.state, unfinished(turn)
    can_shorten = errand and trail.can_shorten(errand)
    if errand and not errand.whispered and (not can_shorten or turn.pick([True, False])):
        trail.tell_whisper(turn, errand, "You learn a secret")
    elif errand and can_shorten:
        trail.tell_short_cut(turn, errand, "You learn a short cut")
    elif _treasure_counts(turn) and (ways := doors.unexplored(palace, palace.room)):
        way = turn.pick(ways)
        doors.put(palace.room, way, "gleam")
        turn.tell(Story([Styled("You learn a rumour: ", "good"), f"treasure lies {way}."]))


def _treasure_counts(view: View) -> bool:
    errand = errand_of(view)
    return is_on(view, SIGNS) and (errand is None or errand.left > 0)


def befriend(turn: Turn, foe: Foe) -> None:
    """The first friends give a watchword, which calls them to the obstacle."""
    reward(turn)
    errand = errand_of(turn)
    if errand is None:
        return
    errand.friends.append(foe.kind)
    if not (errand.reached or errand.watchword):
        errand.watchword = turn.inspiration() or "pineapple"
        frame = flavour(turn, "spark-frames")
        turn.tell(Story([Styled("A favour: ", "good"), f"{frame} “{errand.watchword}”."]))
