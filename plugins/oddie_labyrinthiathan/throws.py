"""What comes with every throw of 3d10: its cards, and the risk of fatigue."""

from oddie import REFEREE, Aside, Die, Span, Story, Styled, quote
from oddie_labyrinthiathan import dice, fatigue, lore
from oddie_labyrinthiathan.state import Card, Character, House, Round, Test, Throw, Turn, Verdict
from oddie_labyrinthiathan.wording import sentences

DECK = "arcana"


def throw(turn: Turn, why: str) -> Throw:
    thrown = Throw(turn.rolls(3, dice.SIDES, f"{why}, the odd die last"))
    thrown.cards = [_draw(turn) for _ in range(dice.read(thrown.faces).cards)]
    thrown.unread = [card.falls for card in thrown.cards]
    return thrown


def _draw(turn: Turn) -> Card:
    entry = lore.drawn(turn, DECK)
    name = entry.main("name")
    if entry["name"] and entry["value"] and entry["element"]:
        suit = ", ".join(filter(None, [f"{entry['value']} of {entry['element']}", entry["colour"]]))
        name = f"{name} ({suit})"
    return Card(name, entry["boon"], entry["bane"], 0 if turn.refereed else turn.pick((1, -1)))


def spans(thrown: Throw) -> list[Span]:
    """Dice shown a second time are mere numbers, or the statistics would count them twice."""
    faces: list[Die | str] = [str(die.face) if thrown.shown else die for die in thrown.dice]
    return [faces[0], ", ", faces[1], ", odd ", faces[2]]


def follow(turn: Turn, character: Character, thrown: Throw) -> None:
    """Turns up a throw's cards and weighs its endurance, the first time that it is shown."""
    if thrown.shown:
        return
    thrown.shown = True
    if thrown.cards:
        pair = len(thrown.cards) == 1
        turn.tell(Aside("A pair draws a card." if pair else "A triple: two cards, read together."))
        turn.tell(*(_reading(card, character) for card in thrown.cards))
    fatigue.weigh(turn, character, dice.read(thrown.faces).endurance)


def _reading(card: Card, drawer: Character) -> Story:
    if card.falls:
        boon = card.falls > 0
        fall = Styled("a boon", "good") if boon else Styled("a bane", "bad")
        reading = sentences(".", card.boon if boon else card.bane)
        # The readings speak to a traveller, and would mislead on a foe's card.
        meaning = reading if drawer.human else f" for {drawer}."
        return Story([Styled(card.name), " falls as ", fall, meaning])
    both = sentences(".", card.boon and f"Boon: {card.boon}", card.bane and f"Bane: {card.bane}")
    return Story([Styled(card.name), both])


def amend(thrown: Throw, was: Verdict, now: Verdict) -> None:
    """A step that matches one card leaves the other to be read. Anything else answers them all."""
    step = now.degree - was.degree
    if step and step in thrown.unread:
        thrown.unread.remove(step)
    else:
        thrown.unread = []
    thrown.amended = now


def amends(house: House) -> list[str]:
    """The amendments, by one degree, that cards still unread call for."""
    last, lines = house.last, []
    if isinstance(last, Test):
        lines = [f"amend {degree}" for degree in _turned(last.throw, last.verdict.degree)]
    elif isinstance(last, Round):
        lines = [
            f"amend {quote(beat.actor)} {degree}{f' against={quote(beat.target)}' * beat.free}"
            for beat in last.beats
            if beat.outcome not in ("fallen", "too late")
            for degree in _turned(last.throw_of(beat), beat.verdict.degree)
        ]
    return list(dict.fromkeys(lines))


def _turned(throw: Throw, degree: int) -> list[int]:
    return [degree + step for falls in throw.unread for step in ([falls] if falls else [1, -1])]


def offer_amends(turn: Turn) -> None:
    lines = amends(turn.state)
    choices = [span for line in lines for span in (", ", Styled(line, "code"))][1:]
    if lines and turn.refereed:
        how = ["The cards are yours to read. You may turn the result: ", *choices]
        turn.tell(Aside([*how, ", or any degree."]), to=REFEREE)
    elif lines:
        turn.tell(Aside(["To let the cards turn the result: ", *choices, "."]))
        turn.offer(*lines)
