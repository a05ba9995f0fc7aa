"""`scene`: say what you expect next, and the oracle says whether that is what you get."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from oddie import (
    Aside,
    Heading,
    Refusal,
    Story,
    Styled,
    Table,
    Turn,
    View,
    arg,
    command,
    limits,
    words,
)
from oddie.parts import Access, Check, Likelihood, Outcome, Tension, yes_up_to
from oddie_solo.events import tell_leads
from oddie_solo.lists import NPCS, THREADS
from oddie_solo.state import KIT, Scene
from oddie_solo.tension import offer_a_change
from oddie_solo.wording import GROUP


def _prompts(id: str, title: str, *prompts: str) -> Table:
    return replace(Table.of(id, *prompts), title=title, listed=False)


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


def _scene_check(view: View[Any], likelihood: str | None, **_: Any) -> Check:
    from oddie_solo.scene_odds import LIKELY, outcome_of

    tension = Tension.of(view)
    threshold = tension.scene_chance(yes_up_to(view, likelihood, LIKELY))
    odds = likelihood or "likely"
    if tension != Tension():
        odds = f"{odds}, tension {tension.level}"

    def read(faces: Sequence[int]) -> Outcome:
        outcome = outcome_of(faces[0], threshold)
        return Outcome(outcome, text="", data={"outcome": outcome})

    return Check(
        "Scene check",
        1,
        100,
        read,
        why="the scene",
        shown=lambda dice: ["d100 [", *dice, f"] at {odds}"],
    )


@command(
    "Open a scene, and ask the oracle whether it goes as expected; or “end” it.",
    Likelihood(optional=True),
    arg.Text("title", optional=True, longest=limits.TITLE_CHARACTERS + 2, keep_quotes=True),
    examples=["scene At the ferry, by night", "scene unlikely We slip past the toll"],
    check=_scene_check,
    group=GROUP,
    prominence=1,
)
def scene(turn: Turn[Any], likelihood: str | None, title: str | None) -> None:
    if likelihood is None and (title or "").lower() == "end":
        _end(turn)
        return
    opened = _open(turn, _title(title or ""))
    turn.tell(Heading(f"{'Secret scene' if opened.secret else 'Scene'} {caption(opened)}"))
    turn.start_scene(opened.name)
    turn.data["scene"] = opened.number
    if turn.player.referee and not (likelihood or turn.faces_given):
        turn.data["outcome"] = "expected"  # A referee's scene is what they say it is.
        return
    outcome = _scene_check(turn, likelihood).roll(turn).name
    if outcome == "expected":
        turn.tell(Story([Styled("It opens as you expected.", "good")]))
    elif outcome == "altered":
        turn.tell(Story([Styled("Not quite. "), _prompt(turn, ALTERATIONS)]))
    else:
        _interrupt(turn)


def _title(typed: str) -> str:
    phrases = words(typed)
    title = phrases[0].whole if len(phrases) == 1 else typed
    if len(title) > limits.TITLE_CHARACTERS:
        raise Refusal(f"The title can be {limits.TITLE_CHARACTERS} characters at most. Shorten it.")
    return " ".join(title.split())


def _end(turn: Turn[Any]) -> None:
    known_to = Access(turn).audience
    scenes = (each for each in turn.saved(KIT).scenes if each.known_to == known_to)
    current = next((each for each in scenes if not each.ended), None)
    if current is None:
        raise Refusal(
            "No scene is open. Start one with `scene` and what you expect of it.", "scene"
        )
    current.ended = True
    turn.tell(Aside(f"End of scene {caption(current)}"))
    offer_a_change(turn)
    turn.offer("scene")
    turn.data |= {"scene": current.number, "ended": True}


def caption(scene: Scene, between: str = ": ") -> str:
    return f"{scene.number}{between}{scene.name}" if scene.name else str(scene.number)


def _open(turn: Turn[Any], title: str) -> Scene:
    """Each audience counts its own scenes, so that no gap in the numbers reveals a secret one."""
    scenes, known_to = turn.saved(KIT).scenes, Access(turn).audience
    last = next((scene.number for scene in scenes if scene.known_to == known_to), 0)
    opened = Access(turn).make(Scene, title, number=last + 1)
    scenes[:] = [*(scene for scene in scenes if scene.known_to != known_to), opened]
    return opened


def _prompt(turn: Turn[Any], table: Table) -> str:
    return turn.roll_on(table.id, hand="program").text


def _interrupt(turn: Turn[Any]) -> None:
    turn.tell(Story([Styled("Interrupted! ", "bad"), _prompt(turn, INTERRUPTIONS)]))
    thread, npc = THREADS.pick(turn), NPCS.pick(turn)
    leads = {
        "It bears on": thread.name if thread else None,
        "It involves": npc.name if npc else None,
        "Think of": turn.inspiration(),
    }
    tell_leads(turn, leads)


COMMANDS = [scene]
TABLES = [ALTERATIONS, INTERRUPTIONS]
