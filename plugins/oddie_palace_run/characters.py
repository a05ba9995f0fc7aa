"""CHARACTERS: joining, CHECKS and SAVES, damage, death and rest. Foes are hurt in the same way."""

from collections.abc import Callable, Iterator
from typing import Any

from oddie import (
    Aside,
    Block,
    Fields,
    Heading,
    Refusal,
    Roll,
    Span,
    Story,
    Styled,
    Who,
    arg,
    command,
    counted,
    listed,
)
from oddie_palace_run import possessions
from oddie_palace_run.rulebook import Rules, flavour
from oddie_palace_run.state import FULL_STAT, Character, Foe, Palace, Turn, View, actor

RULES = Rules("Characters")

SAVE_FROM = 2


@RULES.rule(f"You have a name, one possession and STAT {FULL_STAT}.")
@command(
    "Make a character. With no possession named, a d10 picks one.",
    arg.Name("name"),
    arg.Choice("possession", possessions.entries, optional=True),
    examples=["join Wren", 'join "Old Tom" rope'],
)
def join(turn: Turn, name: str, possession: str | None) -> None:
    turn.join(name)
    if possession:
        entry = possessions.entries(turn)[possession]
    else:
        result = turn.roll_on("possessions")
        turn.tell(Roll("Possession", result.dice))
        entry = result.text
    character = Character(name, [possessions.thing_from(entry)])
    turn.state.party.append(character)
    arrives = "catches up with the party" if turn.state.here else "comes to the palace gate"
    turn.tell(f"{name} {arrives}, with STAT {character.stat} and one possession: {entry}.")
    turn.data |= sheet_data(character)


def sheet_block(character: Character) -> Fields:
    stat = f"STAT {character.stat}" if character.stat else "dead"
    return Fields({character.name: " · ".join([stat, *map(str, character.things)])})


def sheet_data(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "stat": character.stat,
        "alive": character.stat > 0,
        "items": [str(thing) for thing in character.things],
    }


@command(
    "Show a character's STAT and belongings.",
    arg.Character(optional=True),
    aliases=["i", "inventory"],
    examples=["sheet", "sheet Ada"],
    reads=True,
)
def sheet(turn: Turn, character: str | None) -> None:
    party = turn.state.party
    if not party:
        raise Refusal("Nobody has joined yet. Type join and a name.")
    shown = [turn.state.character(character)] if character else party
    turn.tell(*map(sheet_block, shown))
    own = [*turn.characters, *turn.viewer.characters, party[0].name]
    turn.data |= sheet_data(turn.state.character(character or own[0]))


@RULES.rule("Roll d20 at or under STAT to do a thing (a CHECK) or to avoid one (a SAVE).")
def passes(turn: Turn, who: Character | Foe, kind: str, what: str = "") -> bool:
    label = f"{who.name}' {kind}" if who.name.endswith("s") else f"{who.name}'s {kind}"
    die = turn.roll(20, f"{label} ({who.stat} or under)")
    success = die.face <= who.stat
    label = _sentence(f"{label} ({what})" if what else label)
    outcome = "success" if success else "failure"
    dice: list[Span] = ["d20 [", die, f"] vs STAT {who.stat}"]
    turn.tell(Roll(label, dice, outcome, "good" if success else "bad"))
    return success


def check_odds(view: View, roll: Callable[[int], int], **_: Any) -> str:
    return "success" if roll(20) <= actor(view).stat else "failure"


@command(
    "Try to do something: d20 at or under STAT.",
    arg.Text("attempt", optional=True),
    examples=["check", "check climb the trellis"],
    who=Who.CHARACTER,
    odds=check_odds,
)
def check(turn: Turn, attempt: str | None) -> None:
    turn.data["success"] = passes(turn, actor(turn), "CHECK", attempt or "")


@command(
    "Try to avoid something: d20 at or under STAT.",
    arg.Text("danger", optional=True),
    examples=["save the falling chandelier"],
    who=Who.CHARACTER,
    odds=check_odds,
)
def save(turn: Turn, danger: str | None) -> None:
    turn.data["success"] = passes(turn, actor(turn), "SAVE", danger or "")


@RULES.rule("Every attack lands, taking d6 from STAT, or d6+1 with a sword.")
def roll_damage(turn: Turn, target: Character | Foe, label: str, bonus: int = 0) -> int:
    die = turn.roll(6, f"the damage to {target.name}")
    damage = die.face + bonus
    dice: list[Span] = ["d6 [", die, f"] + {bonus}" if bonus else "]"]
    turn.tell(Roll(_sentence(label), dice, _damage_text(target, damage)))
    _take_damage(turn, target, damage)
    return damage


def deal_damage(turn: Turn, target: Character | Foe, damage: int) -> None:
    """Damage that was not rolled."""
    turn.tell(Aside(_sentence(f"{target.name}: {_damage_text(target, damage)}.")))
    _take_damage(turn, target, damage)


def _damage_text(target: Character | Foe, damage: int) -> str:
    return f"{damage} damage, STAT {target.stat} to {max(0, target.stat - damage)}"


@RULES.rule(f"At {SAVE_FROM} damage or more, SAVE or drop to STAT 1. At 0 you die.")
@RULES.ruling(
    "The SAVE comes after the damage, against what STAT is left. The sword's point counts "
    "toward calling for it."
)
def _take_damage(turn: Turn, target: Character | Foe, damage: int) -> None:
    target.stat = max(0, target.stat - damage)
    if not target.stat:
        die(turn, target)
    elif damage >= SAVE_FROM and not passes(turn, target, "SAVE"):
        target.stat = 1
        turn.tell(
            Story([f"A grievous wound leaves {target.name} at ", Styled("STAT 1", "bad"), "."])
        )


@RULES.ruling(
    "The dead drop what they carried. Their player may join again while anyone lives; when "
    "nobody does, the run is over."
)
def die(turn: Turn, target: Character | Foe) -> None:
    palace = turn.state
    if isinstance(target, Foe):
        palace.foe = None
        turn.tell(Story([Styled(f"That is the end of {target.name}.", "good")]))
        return
    last_words = "" if turn.refereed else f" {flavour(turn, 'deaths')}"
    turn.tell(Story([Styled(f"{target.name} is dead.", "bad"), last_words]))
    if not palace.living:
        turn.tell(*ending(palace))
    elif palace.here:
        palace.room.things += target.things
        target.things = []


@RULES.rule(f"Resting brings you back to {FULL_STAT}.")
def recover(turn: Turn) -> None:
    for character in turn.state.living:
        character.stat = FULL_STAT
    turn.tell(Aside(f"STAT is back to {FULL_STAT}."))


def ending(palace: Palace) -> Iterator[Block]:
    """How the party fared, once it is out or dead."""
    carriers = palace.living if palace.escaped else palace.party
    treasure = [str(t) for character in carriers for t in character.things if t.treasure]
    fields = {
        "Goal": palace.goal,
        "Explored": counted(palace.explored, "room"),
        "Treasure" if palace.escaped else "Treasure lost": listed(treasure) or "none",
        "Escaped": listed(character.name for character in palace.living),
        "Fallen": listed(each.name for each in palace.party if not each.stat) or "none",
    }
    yield Heading("Out of the palace" if palace.escaped else "The palace keeps you")
    yield Fields({name: value for name, value in fields.items() if value})


def _sentence(text: str) -> str:
    """Only a foe's "the" needs a capital; a character's name stays as its player wrote it."""
    return f"The {text[4:]}" if text.startswith("the ") else text
