"""CHECKS, SAVES, damage and death, which are the same for characters and foes."""

from oddie import Aside, Roll, Span, Story, Styled
from oddie_palace_run.flavour import flavour
from oddie_palace_run.state import Character, Foe, Turn
from oddie_palace_run.telling import summary

SAVE_FROM = 2
"""Damage of this much or more calls for a SAVE."""


def passes(turn: Turn, who: Character | Foe, kind: str, what: str = "") -> bool:
    """A CHECK or a SAVE: d20 at or under STAT."""
    label = f"{who.name}'{'s' * (not who.name.endswith('s'))} {kind}"
    die = turn.roll(20, f"{label} ({who.stat} or under)")
    success = die.face <= who.stat
    label = _sentence(f"{label} ({what})" if what else label)
    outcome = "success" if success else "failure"
    dice: list[Span] = ["d20 [", die, f"] vs STAT {who.stat}"]
    turn.tell(Roll(label, dice, outcome, "good" if success else "bad"))
    return success


def blow(turn: Turn, target: Character | Foe, label: str, bonus: int = 0) -> int:
    """An attack or a fall: it always lands, for d6."""
    die = turn.roll(6, f"the damage to {target.name}")
    damage = die.face + bonus
    dice: list[Span] = ["d6 [", die, f"] + {bonus}" if bonus else "]"]
    turn.tell(Roll(_sentence(label), dice, f"{damage} damage{_fall(target, damage)}"))
    _suffer(turn, target, damage)
    return damage


def wound(turn: Turn, target: Character | Foe, damage: int) -> None:
    """Damage that was not rolled."""
    turn.tell(Aside(_sentence(f"{target.name}: {damage} damage{_fall(target, damage)}.")))
    _suffer(turn, target, damage)


def _fall(target: Character | Foe, damage: int) -> str:
    return f", STAT {target.stat} to {max(0, target.stat - damage)}"


def _suffer(turn: Turn, target: Character | Foe, damage: int) -> None:
    target.stat = max(0, target.stat - damage)
    if not target.stat:
        fall(turn, target)
    elif damage >= SAVE_FROM and not passes(turn, target, "SAVE"):
        target.stat = 1
        turn.tell(
            Story([f"A grievous wound leaves {target.name} at ", Styled("STAT 1", "bad"), "."])
        )


def fall(turn: Turn, target: Character | Foe) -> None:
    """STAT 0 is death. What a character carried is left where they fell."""
    palace = turn.state
    if isinstance(target, Foe):
        palace.foe = None
        turn.tell(Story([Styled(f"That is the end of {target.name}.", "good")]))
        return
    last_words = "" if turn.refereed else f" {flavour(turn, 'deaths')}"
    turn.tell(Story([Styled(f"{target.name} is dead.", "bad"), last_words]))
    if not palace.living:
        turn.tell(*summary(palace))
    elif palace.here:
        palace.room.things += target.things
        target.things = []


def _sentence(text: str) -> str:
    """Only a foe's "the" needs a capital; a character's name stays as its player wrote it."""
    return f"The {text[4:]}" if text.startswith("the ") else text
