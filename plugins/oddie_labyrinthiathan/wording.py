"""Turns of phrase that several commands share."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from oddie import Aside, advice
from oddie_labyrinthiathan.state import Character, Verdict


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def judged(verdict: Verdict) -> str:
    return f"{'success' if verdict.success else 'failure'}, degree {signed(verdict.degree)}"


def subject(character: Character) -> str:
    """A name at the head of a sentence."""
    return f"The {character.name}" if character.of_the_room else character.name


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def prompt(text: str) -> Aside:
    """Advice for this moment of play, which a journal leaves out."""
    return replace(advice(text), prompt=True)


def filled(text: str, **blanks: str) -> str:
    """A table's text with its `{blanks}` filled. Any other brace is left as it is."""
    for blank, value in blanks.items():
        text = text.replace(f"{{{blank}}}", value)
    return text


def circumstances(who: Character, edge: bool, flaw: bool, modifier: int, *helps: str) -> str:
    """What has moved a difficulty, in brackets after a space; or nothing."""
    notes = {
        f"Edge: {who.edge.text}": edge,
        f"Flaw: {who.flaw.text}": flaw,
        f"{signed(modifier)} to the difficulty": modifier,
        **dict.fromkeys(helps, True),
    }
    text = "; ".join(note for note, applies in notes.items() if applies)
    return f" ({text})" if text else ""


def wounds_of(characters: Iterable[Character], notes: Mapping[str, str] | None = None) -> str:
    """`notes` add a word about some of them, by name."""
    each = (_wounds(one, (notes or {}).get(one.name)) for one in characters)
    return f"Wounds: {', '.join(each)}."


def _wounds(character: Character, note: str | None) -> str:
    if character.beaten:
        return f"{character} {'out' if character.out else 'withdrawn'}"
    wounds = f"{character} {character.wounds} of {character.health}"
    return f"{wounds} ({note})" if note else wounds


def downfall(character: Character) -> str:
    if character.role == "beast":
        return f"{subject(character)} withdraws into the walls. It cannot be killed."
    return f"{subject(character)} is out."


def with_article(noun: str) -> str:
    if noun.casefold().startswith(("a ", "an ", "the ")):
        return noun
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"
