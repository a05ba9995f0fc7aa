"""`set dice ask`: a command stops at each die, and is run again once that has been rolled.

Nothing is shown or changed until the last die is in. The program's own dice are kept between
runs, so that each run takes the same path as the one before.
"""

from typing import Any

from oddie._dice.cup import FacesWanted
from oddie._engine.settings import DICE
from oddie._engine.sitting import Sitting
from oddie._engine.view import View
from oddie._language.words import head, read_faces
from oddie._saves.game import Asking

ANSWER = "rolled"


def awaited(sitting: Sitting) -> Asking | None:
    """The speaker's command that waits for dice, unless the game has moved on since."""
    asking = sitting.game.asking.get(sitting.speaker.id)
    return asking if asking and asking.revision == sitting.game.revision else None


def prepare(sitting: Sitting, view: View[Any]) -> None:
    """Readies the cup, and resumes the waiting command if the line answers it."""
    if view.setting(DICE) == "ask":
        sitting.cup.asked = {"player", "referee"} if view.powers else {"player"}
    asking = awaited(sitting)
    if asking is None:
        return
    word, rest = head(sitting.line)
    new = read_faces(rest if word.lower() == ANSWER else f"{word} {rest}")
    if (word.lower(), rest) == (ANSWER, ""):
        sitting.cup.asked = ()
    elif not new:
        return
    sitting.line = asking.line
    sitting.cup.resume(asking.tape, asking.faces + new)


def question(wanted: FacesWanted) -> str:
    dice = f"{wanted.count}{wanted.dice}" if wanted.count > 1 else f"a {wanted.dice}"
    return f"Roll {dice}{f' for {wanted.why}' if wanted.why else ''}."
