"""What a game remembers. Every field here is part of the save format."""

from typing import Literal

from msgspec import Struct, field

import oddie
from oddie import Die

HEALTH = 5
ELEMENTS = ("Fire", "Air", "Water", "Earth", "Spirit")
"""In the order that breaks a tie between Self cards."""

Role = Literal["traveller", "companion", "foe", "beast"]
Deed = Literal["attack", "defend", "act", "flee", "skip", "unheard"]
Outcome = Literal["hit", "miss", "parried", "stunned", "mishap", "too late", "fallen", "done"]


class Trait(Struct, frozen=True, omit_defaults=True):
    """An Edge or a Flaw. `tried_by` is the kind of peril that brings it into play."""

    text: str
    tried_by: str = ""


class Character(Struct, omit_defaults=True):
    name: str
    role: Role
    edge: Trait
    flaw: Trait
    value: int
    element: str
    fatigue: int | None
    """None in a view that may not know it."""
    about: str = ""
    health: int = HEALTH
    wounds: int = 0
    side: str = ""
    aided_by: str = ""
    has_aided: bool = False
    haunt: bool = False
    """Sent by the House, and gone once the party moves on."""

    @property
    def beaten(self) -> bool:
        return self.wounds >= self.health

    @property
    def out(self) -> bool:
        return self.beaten and self.role != "beast"

    @property
    def human(self) -> bool:
        return self.role in ("traveller", "companion")

    def __str__(self) -> str:
        return f"the {self.name}" if self.haunt else self.name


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
    """How each card falls that no `amend` has answered yet."""
    amended: Verdict | None = None
    shown: bool = False

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


class Test(Struct, tag="test", omit_defaults=True):
    """The last test, with what it cost, so that `amend` can give that back."""

    name: str
    throw: Throw
    difficulty: int
    verdict: Verdict
    faces_danger: bool = False
    ticks: int = 0
    wounds: int = 0


class Declaration(Struct, omit_defaults=True):
    deed: Deed
    targets: list[str] = []
    text: str = ""
    edge: bool = False
    flaw: bool = False
    modifier: int = 0
    held: bool = True
    """Not yet announced, because its turn has not come."""
    automatic: bool = False


class Fight(Struct, omit_defaults=True):
    form: str
    sides: dict[str, str]
    """Each combatant's side. Whoever flees is taken off."""
    round: int = 1
    stunned: list[str] = []
    declared: dict[str, Declaration] = {}
    previous: dict[str, Declaration] = {}


class Beat(Struct, frozen=True, omit_defaults=True):
    """One action of a round, worked out."""

    actor: str
    deed: Deed
    difficulty: int
    verdict: Verdict
    outcome: Outcome = "done"
    target: str = ""
    free: bool = False
    shaken: int = 0
    """The hits that had raised its difficulty."""
    parried: int = 0
    damage: int = 0
    fells: bool = False
    shares: dict[str, int] = {}
    """A defence's points, by attacker."""


class Round(Struct, tag="round"):
    """The last round, with all that is needed to work it out again."""

    fight: Fight
    strength: dict[str, int]
    """The wounds that each combatant could still take as it began, in declaration order."""
    throws: dict[str, Throw]
    zero_misses: bool
    free_throws: dict[str, Throw] = {}
    """By the stunned attacker who gave the opening."""
    beats: list[Beat] = []

    def throw_of(self, beat: Beat) -> Throw:
        return self.free_throws[beat.target] if beat.free else self.throws[beat.actor]


class Room(Struct, omit_defaults=True):
    name: str
    attempt: str = ""
    kind: str = ""
    foe: str = ""
    form: str = ""
    faced: bool = False
    roused: bool = False
    """Its foe is about to attack."""
    searched: bool = False
    """It has given up its clue."""


class Visit(Struct, omit_defaults=True):
    """One generation's time in the House."""

    room: Room
    rooms: int = 0
    clock: int = 0
    weary: bool = False
    """The table has seen fatigue strike since the last rest."""
    mourned: bool = False


class Answer(Struct, frozen=True):
    nature: str
    servant: str


class Clue(Struct, frozen=True, omit_defaults=True):
    text: str
    not_nature: str = ""
    not_servant: str = ""


class Mystery(Struct, omit_defaults=True):
    """What outlasts the travellers."""

    truth: Answer | None = None
    natures: list[str] = []
    suspects: list[str] = []
    clues: list[Clue] = []
    wrong: list[Answer] = []
    solved: bool = False

    @property
    def natures_left(self) -> list[str]:
        return [n for n in self.natures if all(clue.not_nature != n for clue in self.clues)]

    @property
    def suspects_left(self) -> list[str]:
        return [s for s in self.suspects if all(clue.not_servant != s for clue in self.clues)]

    @property
    def answers_left(self) -> list[Answer]:
        every = (Answer(n, s) for n in self.natures_left for s in self.suspects_left)
        return [answer for answer in every if answer not in self.wrong]


class House(Struct, omit_defaults=True):
    people: dict[str, Character] = {}
    """In joining order."""
    fight: Fight | None = None
    last: Test | Round | None = None
    visit: Visit | None = None
    mystery: Mystery = field(default_factory=Mystery)
    accusations: dict[str, list[str]] = {}
    """Those who have voted against each of the accused."""
    generation: int = 1
    history: list[str] = []
    moves: int = 0
    """Rises whenever fatigue might, so that whether the game changed betrays nothing."""

    def cast(self, *roles: Role) -> list[Character]:
        return [each for each in self.people.values() if each.role in roles]

    def able(self, *roles: Role) -> list[Character]:
        return [each for each in self.cast(*roles) if not each.out]

    @property
    def haunting(self) -> Visit | None:
        """The visit, for as long as the Beast's clock runs."""
        return None if self.mystery.solved else self.visit

    @property
    def lost(self) -> bool:
        return bool(self.haunting and self.cast("traveller") and not self.able("traveller"))


Turn = oddie.Turn[House]
View = oddie.View[House]
