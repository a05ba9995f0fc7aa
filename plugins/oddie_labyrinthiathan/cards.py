"""Cards: what a pair or a triple draws from the Arcane deck, and how that may turn a result."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from oddie import REFEREE, Aside, Rule, Span, Step, Story, Styled, quote
from oddie.parts import Check
from oddie_labyrinthiathan import dice, stand_ins
from oddie_labyrinthiathan.state import (
    Card,
    Character,
    House,
    Round,
    Test,
    Throw,
    Turn,
    Verdict,
    View,
)
from oddie_labyrinthiathan.wording import sentences, subject

DECK = "arcana"
BOON, BANE = 1, -1

PAIRS_RULE = Rule(
    "Cards",
    "rule",
    "A pair is the middle die and also the low or high one, and draws an Arcane card. A triple is "
    f"degree +{dice.TRIPLE_DEGREE} or −{dice.TRIPLE_DEGREE} whatever the odd die, and draws two, "
    "read together. The reading may turn the result.",
)


def throw_and_draw(turn: Turn, check: Check) -> Throw:
    throw = Throw(check.throw(turn))
    throw.cards = [_draw(turn) for _ in range(_drawn(throw.faces))]
    throw.unread = [card.falls for card in throw.cards if not card.falls]
    throw.turned = sum(card.falls for card in throw.cards)
    return throw


def verdict(throw: Throw, difficulty: int, zero_misses: bool) -> Verdict:
    """The last word on a throw: an amendment, or else its dice as its cards have turned them."""
    return throw.amended or _fallen(dice.judge(throw.faces, difficulty, zero_misses), throw.turned)


def _drawn(faces: Sequence[int]) -> int:
    return len(faces) - len(set(faces))


def _fallen(rolled: Verdict, degrees: int) -> Verdict:
    return turned(rolled, rolled.degree + degrees) if degrees else rolled


def turned(was: Verdict, degree: int) -> Verdict:
    """A degree's sign gives success or failure, and 0 leaves that as it was."""
    return Verdict(degree > 0 if degree else was.success, degree)


def tell(turn: Turn, character: Character, throw: Throw) -> None:
    turn.tell(*(_reading(card, character) for card in throw.cards))


DECK_RULE = Rule(
    "Cards",
    "stand-in",
    "The deck: ten cards in each of five elements, reshuffled when spent. With no Beast, a coin "
    "makes each card a boon or a bane, which turns the result by one degree at once. With a "
    "Beast, set pace referee holds a round until its cards are read.",
)


def _draw(turn: Turn) -> Card:
    entry = stand_ins.drawn(turn, DECK)
    name = entry.main("name")
    if entry["name"] and entry["value"] and entry["element"]:
        suit = ", ".join(filter(None, [f"{entry['value']} of {entry['element']}", entry["colour"]]))
        name = f"{name} ({suit})"
    return Card(name, entry["boon"], entry["bane"], 0 if turn.refereed else turn.pick((BOON, BANE)))


def _reading(card: Card, drawer: Character) -> Story:
    title, bracket, suit = card.name.partition(" (")
    name: list[Span] = [Styled(title), Styled(bracket + suit, "soft")] if suit else [Styled(title)]
    if not card.falls:
        both = sentences(
            ".", card.boon and f"Boon: {card.boon}", card.bane and f"Bane: {card.bane}"
        )
        return Story([f"{subject(drawer)} draws ", *name, both])
    boon = card.falls == BOON
    fall = Styled("a boon" if boon else "a bane", "good" if boon == drawer.human else "bad")
    # The readings speak to a player, and would mislead on anyone else's card.
    reading = (card.boon if boon else card.bane) if drawer.role == "traveller" else ""
    return Story([*name, " falls as ", fall, sentences(f" for {drawer}.", reading)])


def chance(view: View, difficulty: int, degree: int) -> str:
    return f"{probability(view, difficulty, degree):.0%}"


def probability(view: View, difficulty: int, degree: int) -> float:
    """How often a throw ends as a success of at least this degree."""
    ways = _final_verdicts(difficulty, dice.zero_misses(view), coins=not view.refereed)
    good = sum(n for final, n in ways.items() if final.success and final.degree >= degree)
    return good / ways.total()


@cache
def _final_verdicts(difficulty: int, zero_misses: bool, coins: bool) -> Counter[Verdict]:
    ways: Counter[Verdict] = Counter()
    for faces in product(range(1, dice.SIDES + 1), repeat=3):
        rolled, drawn = dice.judge(faces, difficulty, zero_misses), _drawn(faces) if coins else 0
        # Two coins are tossed for every throw, so that all throws weigh the same.
        ways.update(_fallen(rolled, sum(each[:drawn])) for each in product((BOON, BANE), repeat=2))
    return ways


def amendments(house: House) -> list[Step]:
    """The `amend` commands, of one degree each, that unread cards call for."""
    last, steps = house.last, []
    if isinstance(last, Test):
        steps = _readings(last.throw, last.verdict, "amend")
    elif isinstance(last, Round):
        for action in last.actions:
            if not action.came_to_nothing:
                start = f"amend {quote(action.actor)}"
                end = f" against={quote(action.target)}" if action.free else ""
                steps += _readings(last.throw_of(action), action.verdict, start, end)
    return steps


def _readings(throw: Throw, was: Verdict, start: str, end: str = "") -> list[Step]:
    falls = {BOON: "as a boon", BANE: "as a bane"} if throw.unread else {}
    return [Step(f"{start} {was.degree + fall}{end}", note=note) for fall, note in falls.items()]


def offer_amendments(turn: Turn) -> None:
    lines = amendments(turn.state)
    if lines and turn.refereed:
        choices = [span for line in lines for span in (", ", Styled(str(line), "code"))][1:]
        how = ["The cards are yours to read. You may turn the result: ", *choices]
        turn.tell(Aside([*how, ", or any degree."]), to=REFEREE)
