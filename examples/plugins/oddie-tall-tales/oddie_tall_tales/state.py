"""What the tavern remembers, who may see it, and how old saves catch up."""

from dataclasses import dataclass, field, replace
from typing import Any

import oddie

ROUNDS = 3
HAND = 4
SEATS = 6
FAVOUR = 2


@dataclass
class Tale:
    title: str
    about: str
    dice: int


@dataclass
class Teller:
    hand: list[Tale] = field(default_factory=list)
    chosen: Tale | None = None
    ready: bool = False
    """Everyone can see that a tale is chosen, though not which."""
    cheers: int = 0


@dataclass
class Tavern:
    tellers: dict[str, Teller] = field(default_factory=dict)
    round: int = 0
    listener: str = ""
    loves: str = ""

    @property
    def phase(self) -> str:
        if self.round == 0:
            return "gathering"
        return "telling" if self.round <= ROUNDS else "closed"

    @property
    def undecided(self) -> list[str]:
        if self.phase != "telling":
            return []
        return [name for name, teller in self.tellers.items() if not teller.ready]


Turn = oddie.Turn[Tavern]
View = oddie.View[Tavern]


def view(tavern: Tavern, viewer: oddie.Viewer) -> Tavern:
    """A hand is seen by its own player, and by the referee."""

    def seen(name: str, teller: Teller) -> Teller:
        may_look = viewer.secrets or name in viewer.characters
        return teller if may_look else replace(teller, hand=[], chosen=None)

    return replace(tavern, tellers={name: seen(name, t) for name, t in tavern.tellers.items()})


def move_scores_to_tellers(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept the cheers apart, as `scores`."""
    for name, cheers in saved.pop("scores", {}).items():
        saved["tellers"][name]["cheers"] = cheers
    return saved
