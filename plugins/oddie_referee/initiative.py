"""`initiative`: who takes turns, and in what order."""

from collections.abc import Sequence
from typing import Any

from oddie import (
    REFEREE,
    TABLE,
    Aside,
    Refusal,
    Turn,
    View,
    Who,
    arg,
    command,
    limits,
    listed,
    matches,
    words,
)
from oddie.parts import Foe, SavedRoll, Value
from oddie_referee import foes, turns
from oddie_referee.fight import Combatants, Fight, order_of
from oddie_referee.names import named
from oddie_referee.rolls import dice_meant, lines_of, missing_note, roll_for, starts_like_dice
from oddie_referee.table import GROUP, living, refusing_in_private, require_the_open
from oddie_referee.turns import FIGHT

_USUAL_ROLL = "d20"
_NOUN = "character or foe"
_SIDES = ("party", "foes")


def _names(view: View[Any]) -> list[str]:
    return [*view.cast, *(each.name for each in view.saved(foes.FOES).foes)]


@command(
    "Start taking turns: by a roll for each, in an order that you list, or by sides.",
    arg.Choice(
        "action",
        {
            "sides": "the party and the foes take turns",
            "add": "bring in latecomers",
            "remove": "take some out",
            "end": "stop taking turns",
        },
        optional=True,
    ),
    arg.Text("roll", _names, default="", longest=limits.ENTRIES_CHARACTERS, keep_quotes=True),
    examples=["initiative", "initiative 2d6", "initiative sides d6"],
    who=Who.REFEREE,
    gives_way=True,
    group=GROUP,
    prominence=1,
)
def initiative(turn: Turn[Any], action: str | None, roll: str) -> None:
    require_the_open(turn)
    with refusing_in_private(turn):
        _act(turn, action, roll, {each.name: each for each in foes.within_reach(turn)})
    if fight := turn.saved(FIGHT).fight:
        turn.data |= {"order": fight.order, "turn": fight.whose_turn, "round": fight.round}


def _act(turn: Turn[Any], action: str | None, roll: str, at_hand: dict[str, Foe]) -> None:
    if action == "end":
        _end(turn, roll, at_hand)
    elif action == "remove":
        fight = turns.require_fight(turn)
        leaving = named(roll, fight.order, _NOUN)
        turn.tell(Aside(f"Out of the fight: {listed(leaving)}."))
        turns.take_out(turn, fight, set(leaving))
    elif action == "add":
        _add(turn, turns.require_fight(turn), roll, at_hand)
    else:
        _start(turn, roll, at_hand, by_sides=action == "sides")


def _end(turn: Turn[Any], rest: str, at_hand: dict[str, Foe]) -> None:
    if rest:
        raise Refusal("Type nothing after `initiative end`.")
    turns.end(turn)
    if any(each.health == "down" and not each.secret for each in at_hand.values()):
        turn.offer("foe remove down")


def _start(turn: Turn[Any], text: str, at_hand: dict[str, Foe], *, by_sides: bool) -> None:
    text, chosen = _without_the_foes(text, at_hand)
    is_a_list = bool(text) and not by_sides and not _is_a_roll(turn, text, [*turn.cast, *at_hand])
    names = named(text, [*turn.cast, *at_hand], _NOUN) if is_a_list else [*living(turn), *chosen]
    if not names:
        raise Refusal("Nobody is here to take turns. Type `join` and a name, or `foe` and one.")
    foes.reveal(turn, [at_hand[name] for name in names if name in at_hand])
    fight, who = Fight(order=names), Combatants(turn)
    if by_sides:
        fight.side = _first_side(turn, text)
        fight.order.sort(key=lambda name: who.side_of(name) != fight.side)
    elif not is_a_list:
        fight.dice = dice_meant(turn, text or _USUAL_ROLL)
        fight.totals = _roll(turn, names, fight.dice, who)
        fight.order.sort(key=lambda name: -fight.totals[name])
    fight.whose_turn = next((name for name in fight.order if name in who.able), fight.order[0])
    fight.side = fight.side and who.side_of(fight.whose_turn)
    turn.saved(FIGHT).fight = fight
    turn.tell(Aside(f"Order: {order_of(fight, who)}."))
    turns.announce(turn, fight, who, new_round=True)


def _without_the_foes(text: str, at_hand: dict[str, Foe]) -> tuple[str, list[str]]:
    """`d20 with Goblin` names the foes. Otherwise they are all that are not down."""
    clause = next((word for word in words(text) if word.typed.lower() == "with"), None)
    # In `d20 with advantage`, that word belongs to the roll.
    if clause and not text[clause.end :].strip().lower().startswith(("adv", "disadv")):
        return text[: clause.start].strip(), named(text[clause.end :], list(at_hand), "foe")
    return text, [name for name, foe in at_hand.items() if foe.health != "down"]


def _is_a_roll(turn: Turn[Any], text: str, names: Sequence[str]) -> bool:
    if matches(text.partition(",")[0], names, exactly=True):
        return False
    saved = (each.name for each in turn.parts(SavedRoll))
    return starts_like_dice(text) or bool(matches(text, saved, exactly=True))


def _first_side(turn: Turn[Any], text: str) -> str:
    if text.lower() in _SIDES:
        return text.lower()
    if text and not _is_a_roll(turn, text, ()):
        raise Refusal("After `initiative sides`, give a roll, or who goes first: party or foes.")
    dice = dice_meant(turn, text or _USUAL_ROLL)
    party, others = (roll_for(turn, f"The {side}", dice, ()) for side in _SIDES)
    if party.missing:
        raise Refusal(f"A side has no sheet. Write {party.missing[0]} as a number.")
    turn.tell(*party.shown, *others.shown)
    return "party" if party.total >= others.total else "foes"


def _roll(turn: Turn[Any], names: Sequence[str], dice: str, who: Combatants) -> dict[str, int]:
    values = [each for each in turn.parts(Value) if each.sheet not in who.foes]
    shared, results = lines_of(values, ""), {}
    for name in names:
        sheets = [who.foes[name].lines, *shared] if name in who.foes else lines_of(values, name)
        results[name] = roll_for(turn, name, dice, sheets)
    unknown = set.intersection(*({*each.missing} for each in results.values()))
    if unknown and turn.saved(FIGHT).fight is None:
        raise Refusal(f"Nobody has {min(unknown)}. Give it a value first, with `track`.")
    for name, result in results.items():
        # Even that a foe lacks a value is part of its sheet.
        to = REFEREE if name in who.foes and "@" in dice else result.audience
        turn.tell(*result.shown, to=to)
        if result.missing:
            note = missing_note(name, result)
            turn.tell(note, to=REFEREE if turn.refereed or name in who.foes else TABLE)
    return {name: result.total for name, result in results.items()}


def _add(turn: Turn[Any], fight: Fight, text: str, at_hand: dict[str, Foe]) -> None:
    outside = [name for name in (*living(turn), *at_hand) if name not in fight.order]
    text, dice = _without_a_roll(text, [*outside, *fight.order])
    if text:
        names = named(text, outside, f"{_NOUN} outside the fight")
    else:  # Foes that are only prepared must be named, since they may be for a later fight.
        unwanted = {name for name, foe in at_hand.items() if foe.secret or foe.health == "down"}
        names = [name for name in outside if name not in unwanted]
    if not names:
        raise Refusal("Everyone whom the table has met is in the fight already.")
    if dice and not fight.dice:
        raise Refusal("Nobody rolled for this order, so leave the roll out.")
    foes.reveal(turn, [at_hand[name] for name in names if name in at_hand])
    who = Combatants(turn)
    if fight.dice:
        fight.totals |= _roll(turn, names, dice_meant(turn, dice or fight.dice), who)
    first_side = who.side_of(fight.order[0])
    fight.order += names
    if fight.side:
        fight.order.sort(key=lambda name: who.side_of(name) != first_side)
    else:
        fight.order.sort(key=lambda name: -fight.totals.get(name, 0))
    turn.tell(Aside(f"Order: {order_of(fight, who)}."))


def _without_a_roll(text: str, names: Sequence[str]) -> tuple[str, str]:
    """`Ogre d20+2` or `Ogre 15`. The 2 of `Goblin 2` is no roll."""
    before, _, last = text.rpartition(" ")
    ends_in_a_name = any(matches(text[word.start :], names, exactly=True) for word in words(text))
    return (before, last) if starts_like_dice(last) and not ends_in_a_name else (text, "")


COMMANDS = [initiative]
