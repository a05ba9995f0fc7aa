"""What a game remembers. Every field is in the save format, under its `name=` if it has one."""

from typing import Annotated, Literal

from msgspec import Struct, field

import oddie
from oddie import Die, Step, parts, quote
from oddie.parts import Secret, SheetField
from oddie_labyrinthiathan.house.state import Remains, Visit
from oddie_labyrinthiathan.mystery.state import Mystery

HEALTH = 5
ELEMENTS = ("Fire", "Air", "Water", "Earth", "Spirit")
"""In the order that breaks a tie between Self cards."""

Role = Literal["traveller", "companion", "foe", "beast"]
ActionKind = Literal["attack", "defend", "act", "flee", "skip", "unheard"]
Fate = Literal["hit", "miss", "parried", "stunned", "mishap", "too late", "fallen", "done"]


class Trait(Struct, frozen=True, omit_defaults=True):
    """An Edge or a Flaw, and the kind of danger that brings it into play."""

    text: str
    danger: str = field(default="", name="tried_by")


class Character(parts.Sheet):
    role: Role
    edge: Trait
    flaw: Trait
    self_value: int = field(name="value")
    self_element: str = field(name="element")
    fatigue: Annotated[int | None, SheetField(), Secret()]
    about: str = ""
    health: Annotated[int, SheetField()] = HEALTH
    wounds: Annotated[int, SheetField()] = 0
    side: str = ""
    aided_by: str = ""
    has_aided: bool = False
    of_the_room: bool = field(default=False, name="haunt")
    """Sent by the House, and gone once the party moves on."""

    @property
    def beaten(self) -> bool:
        return self.wounds >= self.health

    @property
    def out(self) -> bool:
        return self.beaten and self.role != "beast"

    @property
    def alive(self) -> bool:
        return not self.out

    @property
    def health_left(self) -> int:
        return self.health - self.wounds

    @property
    def human(self) -> bool:
        return self.role in ("traveller", "companion")

    def fit(self, danger: str) -> int:
        """1 for a kind of danger that brings in their Edge, −1 for their Flaw, or else 0."""
        return (danger == self.edge.danger) - (danger == self.flaw.danger) if danger else 0

    def __str__(self) -> str:
        return f"the {self.name}" if self.of_the_room else self.name


class Verdict(Struct, frozen=True):
    success: bool
    degree: int


class Card(Struct, frozen=True):
    name: str
    boon: str
    bane: str
    falls: int
    """1 as a boon, −1 as a bane, or 0 for the Beast to read."""


class Throw(Struct, omit_defaults=True):
    """3d10, the odd die last, and the cards that they drew."""

    dice: list[Die]
    cards: list[Card] = []
    unread: list[int] = []
    """One entry for each card that waits for the Beast to read it."""
    amended: Verdict | None = None
    shown: bool = False
    turned: int = 0
    """The degrees by which its cards turned the result as they fell, with no Beast to read them."""

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def card_names(self) -> list[str]:
        return [card.name for card in self.cards]


class Test(Struct, tag="test", omit_defaults=True):
    """The last test, with what it cost, so that `amend` can give that back."""

    name: str
    throw: Throw
    difficulty: int
    verdict: Verdict
    faces_danger: bool = False
    hours: int = field(default=0, name="ticks")
    wounds: int = 0
    way: int | None = None
    """Which of the room's ways it was, or None for the player's own words."""
    grudge: int = 0
    told_as: bool | None = None
    """The success or failure that the room has answered."""
    attempt: str = ""
    """What the table heard was being tried."""


class Declaration(parts.Declaration):
    kind: ActionKind = field(default="unheard", name="deed")
    targets: list[str] = []
    text: str = ""
    edge: bool = False
    flaw: bool = False
    modifier: int = 0

    def attacks(self, name: str) -> bool:
        return self.kind == "attack" and name in self.targets


class Fight(parts.TurnOrder[Declaration], kw_only=True):
    form: str
    sides: dict[str, str]
    """Each combatant's side. Whoever flees is taken off."""
    sitting_out: list[str] = field(default_factory=list, name="stunned")
    previous: dict[str, Declaration] = {}
    """What each last rolled for, which `same` repeats."""
    needs_traveller: bool = False
    """The House began it, and the companions do not stay in it once the travellers are gone."""


class Action(Struct, frozen=True, omit_defaults=True):
    """One action of a round, worked out."""

    actor: str
    kind: ActionKind = field(name="deed")
    difficulty: int
    verdict: Verdict
    fate: Fate = field(default="done", name="outcome")
    target: str = ""
    free: bool = False
    hits_taken: int = field(default=0, name="shaken")
    parried: int = 0
    """The points of defence spent on this attack."""
    damage: int = 0
    beats_target: bool = field(default=False, name="fells")
    shares: dict[str, int] = {}
    """A defence's points, by attacker."""

    @property
    def came_to_nothing(self) -> bool:
        """Its maker or its target was out of the fight before its turn."""
        return self.fate in ("fallen", "too late")


class Round(Struct, tag="round"):
    """The last round, with all that is needed to work it out again."""

    fight: Fight
    health_left: dict[str, int] = field(name="strength")
    """Of each combatant as the round began, in declaration order."""
    throws: dict[str, Throw]
    zero_misses: bool
    free_throws: dict[str, Throw] = {}
    """By the stunned attacker who gave the opening."""
    actions: list[Action] = field(default_factory=list, name="beats")

    def throw_of(self, action: Action) -> Throw:
        return self.free_throws[action.target] if action.free else self.throws[action.actor]


class House(Struct, omit_defaults=True):
    people: dict[str, Character] = {}
    """In joining order."""
    fight: Fight | None = None
    last: Annotated[Test | Round | None, Secret()] = None
    """What `amend` would revise. It may have been rolled under `secret` or `blind`."""
    visit: Visit | None = None
    mystery: Mystery = field(default_factory=Mystery)
    accusations: dict[str, list[str]] = {}
    """Those who have voted against each of the accused."""
    generation: int = 1
    history: list[str] = []
    fatigue_changes: int = field(default=0, name="moves")
    """Rises whenever fatigue might change, so that whether the game changed betrays nothing."""
    lessons_told: list[str] = []
    phrases_told: dict[str, int] = {}
    """How far each set of a fight's sentences has been gone through."""
    remains: Remains | None = None
    rows_used: dict[str, list[int]] = {}
    """By table, the indexes of the rows that are not to come again until they must."""
    prepared: Annotated[dict[str, Character], Secret()] = {}
    """The foes that the Beast has made behind the screen, and has yet to bring on."""

    def with_role(self, *roles: Role) -> list[Character]:
        return [each for each in self.people.values() if each.role in roles]

    def able(self, *roles: Role) -> list[Character]:
        return [each for each in self.with_role(*roles) if not each.out]

    @property
    def current_fight(self) -> Fight:
        assert self.fight, "the phase table allows this only in a fight"
        return self.fight

    @property
    def current_visit(self) -> Visit:
        assert self.visit, "a guard allows this only inside the House"
        return self.visit

    @property
    def open_visit(self) -> Visit | None:
        """The visit, until the mystery is solved and the Beast's clock stops."""
        return None if self.mystery.solved else self.visit

    @property
    def lost(self) -> bool:
        return bool(self.open_visit and self.with_role("traveller") and not self.able("traveller"))


Turn = oddie.Turn[House]
View = oddie.View[House]


def actor(view: View) -> Character:
    return view.state.people[view.character]


def as_step(view: View, character: Character, line: str, note: str = "") -> Step:
    """A line as this player must send it, for it to be that character's."""
    first = view.characters[:1] == [character.name]
    return Step(line if first else f"as {quote(character.name)} {line}", note=note)


def everyone(view: View) -> list[str]:
    """Unlike the cast, this leaves out whoever a paced move has yet to reveal."""
    return list(view.state.people)
