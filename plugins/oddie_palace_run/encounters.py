"""ENCOUNTERS: who comes and when, and fighting them. See also `talking` and `flight`."""

from collections.abc import Sequence

from msgspec import Struct

from oddie import (
    Aside,
    Hand,
    Heading,
    Refusal,
    Result,
    Roll,
    Setting,
    Who,
    advice,
    arg,
    command,
    listed,
)
from oddie.parts import Check, Outcome
from oddie_palace_run import characters
from oddie_palace_run.errand import bearings, hour, wants
from oddie_palace_run.errand.options import WANTS, is_on
from oddie_palace_run.party import PARTY
from oddie_palace_run.prose import draw, flavour, narrate
from oddie_palace_run.rulebook import Rules, table, tell_dice
from oddie_palace_run.state import Character, Foe, Turn, View

RULES = Rules("Encounters")

ENCOUNTER_IN_SIX = 2
FOE_STAT = Setting("foe-stat", 10, "The STAT that a foe starts with.", high=100)


class Mood(Struct, frozen=True):
    row: str
    hostile: bool = False
    angry: bool = False


MOODS = (
    Mood("Sleepy"),
    Mood("Happy"),
    Mood("Sad"),
    Mood("Afraid"),
    Mood("Hungry", hostile=True),
    Mood("Angry", hostile=True, angry=True),
)
KINDS = ("Guards", "Nobles", "Animals", "Servants", "Intruders", "Supernatural")
TABLE = table("encounters", Mood=[mood.row for mood in MOODS], Encounter=KINDS)


def make_foe(mood_number: int, mood: str, kind: str) -> Foe:
    """A theme rewords the moods, and any that it adds are peaceful."""
    rules = dict(enumerate(MOODS, 1)).get(mood_number, Mood(mood))
    return Foe(mood, kind, rules.hostile, rules.angry)


def roll_foe(turn: Turn, hand: Hand) -> tuple[Foe, list[Result]]:
    mood, kind = (turn.roll_on("encounters", column, hand) for column in ("Mood", "Encounter"))
    return make_foe(mood.number, mood.text, kind.text), [mood, kind]


def meet_the_next(turn: Turn, lurking: Foe | None = None) -> None:
    """What the glints foretold, else what was rolled with the room, else a new roll."""
    omen, turn.state.omen = turn.state.omen, None
    foe = omen or lurking
    if foe is None:
        foe, (mood, kind) = roll_foe(turn, "player")
        tell_dice(turn, Roll("Mood and kind", [*mood.dice, ", ", *kind.dice]))
    meet(turn, foe, foreseen=omen is not None)


@RULES.rule(f"Dawdle, rest or make a clamor, and {ENCOUNTER_IN_SIX} times in 6 someone comes.")
def risk_encounter(turn: Turn) -> None:
    def read(faces: Sequence[int]) -> Outcome:
        comes = faces[0] <= ENCOUNTER_IN_SIX
        name = "someone comes" if comes else "nobody comes"
        return Outcome(name, good=not comes, data={"encounter": comes})

    why = f"an encounter ({ENCOUNTER_IN_SIX} or under brings one)"
    if not Check("Encounter", 1, 6, read, why=why).roll(turn).good:
        meet_the_next(turn)


@command("Restore everyone's STAT. Someone may come.", who=Who.PARTY, paced=True, prominence=1)
def rest(turn: Turn) -> None:
    turn.tell((not turn.refereed and flavour(turn, "rests")) or "You rest.")
    characters.recover(turn)
    risk_encounter(turn)
    bearings.after(turn, hour.REST)


@command("Let time pass. Someone may come.", who=Who.PARTY)
def dawdle(turn: Turn) -> None:
    draw_attention(turn, "dawdle", "You linger. Somewhere, a clock strikes the wrong hour.")


@command("Make a noise. Someone may come.", aliases=["clamour"], who=Who.PARTY)
def clamor(turn: Turn) -> None:
    draw_attention(turn, "clamor", "The din rolls away through room after room.")


def draw_attention(turn: Turn, moment: str, plain: str) -> None:
    """Dawdling or a clamor, told as by `narrate`. It takes time, and someone may come."""
    narrate(turn, moment, plain)
    if turn.state.foe is None:
        risk_encounter(turn)
    bearings.after(turn, hour.NOISE)


@RULES.ruling(
    f"An encounter is one foe with STAT {FOE_STAT.default} (“set foe-stat”), hurt as you are. "
    "You cannot rest or search in its company."
)
def meet(turn: Turn, foe: Foe, *, foreseen: bool = False) -> None:
    palace = turn.state
    palace.foe, foe.stat = foe, turn.setting(FOE_STAT)
    turn.tell(Heading(str(foe)))
    has_wants = is_on(turn, WANTS)
    who = "" if turn.refereed else flavour(turn, "strangers", foe.kind)
    want = draw(turn, "wants", foe.mood) if has_wants or not turn.refereed else None
    if scene := f"{who} {want.text if want else ''}".strip():
        turn.tell(scene)
    if has_wants:
        wants.give_wants(turn, foe, want, foreseen=foreseen)
    turn.tell(stance(foe))
    if foe.angry:
        strike_unbidden(turn, PARTY.actor(turn) if turn.characters else PARTY.living(palace)[0])


def stance(foe: Foe) -> Aside:
    doing = "They bar the doors." if foe.hostile else "They will let you pass."
    wanting = f" They would like: {listed(foe.wants, 'or')}." if foe.wants else ""
    known = f" From the glint, you know to `talk {foe.known_manner}`." if foe.known_manner else ""
    return advice(f"STAT {foe.stat}. {doing}{wanting}{known}")


def settle(turn: Turn, how: str, *, friendly: bool = False) -> Foe:
    """Ends the encounter, and notes on the map how."""
    foe, turn.state.foe = present_foe(turn), None
    characters.note_on_the_map(turn, "friend" if friendly else "foe", f"{foe}, {how}")
    return foe


@RULES.ruling(
    "The Hungry and the Angry bar the doors, as does any foe that you attack or fail to talk "
    "round. You may walk past the rest."
)
def refuse_if_barred(view: View) -> None:
    foe = view.state.foe
    if foe and foe.hostile:
        raise Refusal(f"Your way is barred by {foe.name}. You can `attack`, `talk` or `flee`.")


def present_foe(view: View) -> Foe:
    if view.state.foe is None:
        raise Refusal("There is no foe here. To turn on a companion, name them.")
    return view.state.foe


def targets(view: View) -> dict[str, Character | Foe]:
    """Everyone here who can be hurt, by each name that they go by."""
    found: dict[str, Character | Foe] = {each.name: each for each in PARTY.living(view.state)}
    if foe := view.state.foe:
        found = {foe.kind: foe, "foe": foe} | found
    return found


def target_names(view: View) -> dict[str, str]:
    return {name: f"STAT {each.stat}" for name, each in targets(view).items()}


def _damage_bonus(view: View) -> int:
    return max((thing.damage for thing in PARTY.actor(view).things), default=0)


@command(
    "Strike the foe, or someone named, for d6.",
    arg.Choice("target", target_names, optional=True),
    aliases=["a"],
    examples=["attack"],
    who=Who.CHARACTER,
    odds=lambda view, roll, target: str(roll(6) + _damage_bonus(view)),
    prominence=1,
)
def attack(turn: Turn, target: str | None) -> None:
    attacker = PARTY.actor(turn)
    victim = targets(turn)[target] if target else present_foe(turn)
    if victim is attacker:
        raise Refusal(f"{attacker.name} cannot attack themselves. Name another target.")
    label = f"{attacker.name} strikes {victim.name}"
    turn.data["damage"] = characters.roll_damage(turn, victim, label, _damage_bonus(turn))
    if isinstance(victim, Foe):
        victim.hostile = True
        strike_unbidden(turn, attacker)
        bearings.after(turn, hour.MOMENT, doors=True)


@RULES.ruling(
    "With no referee, an Angry foe strikes as it comes, and any foe strikes back; a hostile one "
    "also answers failed talk with a blow."
)
def strike_unbidden(turn: Turn, target: Character) -> None:
    if turn.state.foe and not turn.refereed:
        foe_strikes(turn, target)


def foe_strikes(turn: Turn, target: Character) -> int:
    foe = present_foe(turn)
    foe.hostile = True
    return characters.roll_damage(turn, target, f"{target.name} is struck by {foe.name}")
