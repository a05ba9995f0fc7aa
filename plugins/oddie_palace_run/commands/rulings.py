"""The referee's word on characters and foes."""

from oddie import Aside, Who, arg, command
from oddie_palace_run import foes, harm
from oddie_palace_run.commands.encounters import present_foe, target_names, targets
from oddie_palace_run.settings import FOE_STAT
from oddie_palace_run.state import Character, Foe, Turn, View


@command(
    "Have the foe strike a character.",
    arg.Character("target", options=lambda view: [each.name for each in view.state.living]),
    examples=["strike Ada"],
    who=Who.REFEREE,
)
def strike(turn: Turn, target: str) -> None:
    turn.data["damage"] = foes.strike(turn, present_foe(turn), turn.state.character(target))


@command(
    "Deal damage, with the SAVE that it calls for.",
    arg.Choice("target", target_names),
    arg.Number("amount", high=1_000),
    examples=["hurt Ada 3"],
    who=Who.REFEREE,
)
def hurt(turn: Turn, target: str, amount: int) -> None:
    harm.wound(turn, targets(turn)[target], amount)
    turn.data["damage"] = amount


def _living_or_dead(view: View) -> dict[str, Character | Foe]:
    return targets(view) | {each.name: each for each in view.state.party}


@command(
    "Set anyone's STAT. 0 kills, and more revives.",
    arg.Choice("target", lambda view: list(_living_or_dead(view))),
    arg.Number("value", low=0, high=FOE_STAT.high),
    examples=["stat Ada 12"],
    who=Who.REFEREE,
)
def stat(turn: Turn, target: str, value: int) -> None:
    subject = _living_or_dead(turn)[target]
    dies = subject.stat and not value
    subject.stat = turn.data["stat"] = value
    turn.tell(Aside(f"By the referee's word, the STAT of {subject.name} is {value}."))
    if dies:
        harm.fall(turn, subject)


def _column(view: View, place: int) -> dict[str, int]:
    return {row.cells[place]: row.low for row in view.table("encounters").rows}


@command(
    "Call up an encounter. What you do not choose is rolled.",
    arg.Choice("mood", lambda view: list(_column(view, 0)), optional=True),
    arg.Text("kind", lambda view: list(_column(view, -1)), optional=True, longest=60),
    aliases=["encounter"],
    examples=["summon", "summon sleepy guards", "summon hungry Peacocks"],
    who=Who.REFEREE,
)
def summon(turn: Turn, mood: str | None, kind: str | None) -> None:
    if not (mood or kind):
        foes.meet(turn, foes.next_foe(turn))
        return
    moods = _column(turn, 0)
    mood = mood or turn.roll_on("encounters", "Mood").text
    kind = kind or turn.roll_on("encounters", "Encounter").text
    spelt = {known.casefold(): known for known in _column(turn, -1)}
    foes.meet(turn, foes.foe_of(mood, moods.get(mood, 1), spelt.get(kind.casefold(), kind)))


@command("End an encounter that the fiction has settled.", who=Who.REFEREE)
def dismiss(turn: Turn) -> None:
    turn.tell(f"The encounter with {present_foe(turn).name} is over.")
    turn.state.foe = None


COMMANDS = [strike, hurt, stat, summon, dismiss]
