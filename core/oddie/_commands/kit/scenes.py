"""`scene`: say what you expect next, and the oracle says whether that is what you get."""

from collections.abc import Callable
from typing import Any

from oddie import limits
from oddie._commands.kit import secrecy
from oddie._commands.kit.lists import NPCS, THREADS
from oddie._commands.kit.phrasing import GROUP
from oddie._commands.kit.state import KIT, Scene
from oddie._commands.likelihoods import LIKELIHOOD, threshold
from oddie._declarations.command import command
from oddie._engine.turn import CoreTurn
from oddie._engine.view import View
from oddie._language.arguments import Text
from oddie._messages.blocks import Heading, Roll, Story, Styled
from oddie._tables import oracle
from oddie._tables.table import Row, Table

_LIKELY = 75
_OUTCOMES = ("expected", "expected", "altered", "altered", "interrupted", "interrupted")
"""One for each of the oracle's answers: either "but" alters the scene."""


def _prompts(id: str, title: str, *prompts: str) -> Table:
    rows = tuple(Row(n, n, (prompt,)) for n, prompt in enumerate(prompts, 1))
    return Table(id, title, f"d{len(rows)}", rows, listed=False)


ALTERATIONS = _prompts(
    "scene-alterations",
    "How a scene is altered",
    "Someone is here who should not be.",
    "Someone who should be here is not.",
    "You are too early, or too late.",
    "The place has changed since you last heard of it.",
    "The mood is the opposite of what you expected.",
    "It will cost more than you thought.",
    "Something you need is missing or broken.",
    "You are being watched.",
    "There is less time than you had counted on.",
    "An unlooked-for chance lies open.",
)
INTERRUPTIONS = _prompts(
    "scene-interruptions",
    "What interrupts a scene",
    "Trouble finds you first.",
    "News arrives that cannot wait.",
    "An old debt is called in.",
    "Someone begs for your help.",
    "The way is barred.",
    "A rival makes their move.",
    "You stumble on something meant to stay hidden.",
    "An offer comes, with strings.",
    "Something you trusted gives way.",
    "Luck turns your way, loudly.",
)


def _outcome(face: int, top: int) -> str:
    return _OUTCOMES[oracle.answer(face, top)]


def _odds(view: View[Any], roll: Callable[[int], int], likelihood: str | None, **_: Any) -> str:
    return _outcome(roll(100), threshold(view, likelihood, _LIKELY))


@command(
    "Open a scene. The oracle says if it goes as expected, which is likely unless you say.",
    LIKELIHOOD,
    Text("title", optional=True, longest=limits.TITLE_CHARACTERS),
    examples=["scene At the ferry, by night", "scene unlikely We slip past the toll"],
    odds=_odds,
    group=GROUP,
)
def scene(turn: CoreTurn, likelihood: str | None, title: str | None) -> None:
    opened = _open(turn, " ".join((title or "").split()))
    turn.tell(Heading(f"{'Secret scene' if opened.secret else 'Scene'} {caption(opened)}"))
    die = turn.roll(100, "the scene")
    outcome = _outcome(die.face, threshold(turn, likelihood, _LIKELY))
    turn.tell(Roll("Scene check", ["d100 [", die, f"] at {likelihood or 'likely'}"]))
    if outcome == "expected":
        turn.tell(Story([Styled("It opens as you expected.", "good")]))
    elif outcome == "altered":
        turn.tell(Story([Styled("Not quite. "), _prompt(turn, ALTERATIONS)]))
    else:
        _interrupt(turn)
    turn.data |= {"scene": opened.number, "outcome": outcome}


def caption(scene: Scene, between: str = ": ") -> str:
    return f"{scene.number}{between}{scene.name}" if scene.name else str(scene.number)


def _open(turn: CoreTurn, title: str) -> Scene:
    """Each audience counts its own scenes, so that no gap in the numbers tells of a secret one."""
    scenes, known_to = turn.saved(KIT).scenes, secrecy.audience(turn)
    last = next((scene.number for scene in scenes if scene.known_to == known_to), 0)
    opened = Scene(name=title, maker=turn.manner.player, known_to=known_to, number=last + 1)
    scenes[:] = [*(scene for scene in scenes if scene.known_to != known_to), opened]
    return opened


def _prompt(turn: CoreTurn, table: Table) -> str:
    return turn.roll_on(table.id, hand="program").text


def _interrupt(turn: CoreTurn) -> None:
    turn.tell(Story([Styled("Interrupted! ", "bad"), _prompt(turn, INTERRUPTIONS)]))
    thread, npc = THREADS.pick(turn), NPCS.pick(turn)
    leads = {
        "It bears on": thread and thread.name,
        "It involves": npc and npc.name,
        "Think of": turn.inspiration(),
    }
    turn.tell(*(Story([Styled(f"{how}: ", "soft"), lead]) for how, lead in leads.items() if lead))


COMMANDS = [scene]
TABLES = [ALTERATIONS, INTERRUPTIONS]
