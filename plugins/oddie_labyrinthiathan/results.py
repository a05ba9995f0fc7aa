"""How a throw is told: the result first, in plain words, and then its dice as an aside."""

from typing import Any

from oddie import Roll, Story, Styled
from oddie_labyrinthiathan import cards, dice, fatigue
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.state import Character, Test, Throw, Turn, Verdict
from oddie_labyrinthiathan.wording import signed, subject

_ODD_DIE = {1: " (odd die high)", 0: "", -1: " (odd die low)"}
_SUCCESSES = (
    "Success, but only just.",
    "Success.",
    "Success, and better than hoped.",
    "A triumph.",
)
_FAILURES = ("Failure, but no worse.", "Failure.", "Failure, and a mishap with it.", "A disaster.")


def in_words(verdict: Verdict) -> Styled:
    """The Beast may give a success a degree below 0, or a failure one above it."""
    words, size = (_SUCCESSES, verdict.degree) if verdict.success else (_FAILURES, -verdict.degree)
    return Styled(words[max(0, min(size, len(words) - 1))], "good" if verdict.success else "bad")


def headline(character: Character, tried: Test, attempt: str) -> Story:
    lead = f"{subject(character)} — {attempt}: " if attempt else f"{subject(character)}: "
    return Story([lead, in_words(tried.verdict)], about=f"{tried.name} with {tried.throw.faces}")


def tell_test(turn: Turn, tried: Test, attempt: str | None, notes: str, *story: Story) -> None:
    """Tells a test and risks fatigue on it. `notes` say what has moved its difficulty."""
    character, throw = turn.state.people[tried.name], tried.throw
    attempt = (attempt or "").rstrip(".")
    if turn.audience.table and not turn.unrevealed:
        tried.attempt = attempt
    turn.tell(headline(character, tried, attempt))
    turn.tell(*story)
    cards.tell(turn, character, throw)
    rolled = dice.judge(throw.faces, tried.difficulty, dice.zero_misses(turn))
    reading = dice.read(throw.faces)
    denied = reading.quality >= tried.difficulty and not rolled.success
    parts = [
        f"quality {reading.quality} against {tried.difficulty}{notes}",
        f"speed {reading.speed}" + (f" (time {reading.time})" if turn.refereed else ""),
        f"endurance {reading.endurance}",
        degree(throw, rolled) + (" (a success at 0 is denied here)" if denied else ""),
    ]
    tell_dice(turn, "", throw, parts)
    explain(turn, throw)
    risk_fatigue(turn, character, throw)
    turn.data |= data_of(tried, rolled)


def data_of(tried: Test, rolled: Verdict) -> dict[str, Any]:
    """What the dice gave, and beside it what the cards made of that."""
    return {
        **dice.outcome(tried.throw.faces, tried.difficulty, rolled).data,
        "cards": tried.throw.card_names,
        "final_success": tried.verdict.success,
        "final_degree": tried.verdict.degree,
    }


def degree(throw: Throw, rolled: Verdict) -> str:
    if throw.amended:
        return f"degree amended to {signed(throw.amended.degree)}"
    text = f"degree {signed(rolled.degree)}{_ODD_DIE[dice.read(throw.faces).shift]}"
    return f"{text}, turned to {signed(rolled.degree + throw.turned)}" if throw.turned else text


def tell_dice(
    turn: Turn, label: str, throw: Throw, parts: list[str], *, afresh: bool = False
) -> None:
    # Dice that are told again are plain numbers, or `stats` would count them twice.
    faces = [str(face) for face in throw.faces] if throw.shown and not afresh else throw.dice
    turn.tell(Roll(label, dice.spans(faces), " · ".join(parts), "soft"))


def explain(turn: Turn, throw: Throw) -> None:
    teach(turn, Lesson.DICE, Lesson.DEGREE)
    if throw.cards:
        teach(turn, Lesson.CARDS if throw.cards[0].falls else Lesson.CARDS_FOR_THE_BEAST)
    if dice.read(throw.faces).triple:
        teach(turn, Lesson.TRIPLE)


def risk_fatigue(turn: Turn, character: Character, throw: Throw) -> None:
    """Only the first time that a throw is told, so that an amendment does not risk it again."""
    if not throw.shown:
        throw.shown = True
        fatigue.risk(turn, character, dice.read(throw.faces).endurance)
