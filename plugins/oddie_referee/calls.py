"""`call`: the same roll, asked of every character, and summed up."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from oddie import (
    Aside,
    Refusal,
    Saved,
    Step,
    Styled,
    Turn,
    View,
    Who,
    advice,
    arg,
    clipped,
    command,
    limits,
    listed,
)
from oddie.parts import Choice, Value, players_characters
from oddie_referee import validation
from oddie_referee.rolls import dice_meant, lines_of, missing_note, roll_for
from oddie_referee.table import GROUP, line_for, living, require_the_open, word_for

_EXAMPLE = "call d20+@dex vs 12"
_UNSEEN = "unseen"


class Call(Struct, omit_defaults=True):
    opened: float
    """When it was made, which tells it from any other."""
    dice: str
    choice: Choice
    """Each answer is a total, or `unseen` if the table may not know it."""
    successes: dict[str, bool] = {}


class Calls(Struct, omit_defaults=True):
    call: Call | None = None


def _waiting(view: View[Any]) -> list[str]:
    call = view.saved(CALL).call
    if call is None:
        return []
    able = {*living(view)} - {*view.absent}
    return [name for name in call.choice.waiting if name in able]


@command(
    "Ask every character, or those you name, for a roll. “end” sums it up without the rest.",
    arg.Character("who", many=True, optional=True),
    arg.Text("roll", ["end"], verbatim=True, longest=limits.ROLL_CHARACTERS),
    examples=[_EXAMPLE, "call 2d6 to keep watch"],
    who=Who.REFEREE,
    gives_way=True,
    group=GROUP,
    prominence=1,
)
def call(turn: Turn[Any], who: list[str], roll: str) -> None:
    require_the_open(turn)
    state = turn.saved(CALL)
    if roll.lower() in ("end", "close") and not who:
        _sum_up(turn, _require_call(turn))
        return
    dice = dice_meant(turn, roll)
    if ";" in dice or dice.partition("#")[0].strip().isdecimal():
        raise Refusal(f"Call for one roll of dice, as in: `{_EXAMPLE}`")
    if state.call:
        _sum_up(turn, state.call)
    state.call = Call(turn.now, dice, Choice(who or players_characters(turn)))
    asked = _waiting(turn)
    if not asked:
        raise Refusal("No character is here to roll. A player makes one with `join` and a name.")
    turn.tell(Aside([f"{listed(asked)}, roll ", Styled(dice), "."], prompt=True))
    turn.tell(advice(f"Send `{word_for(turn, answer)}` to roll it."))
    turn.data["waiting"] = asked


def _require_call(view: View[Any]) -> Call:
    call = view.saved(CALL).call
    if call is None:
        raise Refusal("No roll has been called for. To roll anyway, type `roll` and the dice.")
    return call


@command(
    "Make the roll that has been called for.",
    aliases=["oblige"],
    who=Who.CHARACTER,
    guard=_require_call,
    gives_way=True,
    group=GROUP,
)
def answer(turn: Turn[Any]) -> None:
    call = _require_call(turn)
    if not {*turn.characters} & {*call.choice.waiting}:
        raise Refusal(f"You have no roll to make. Wait for {listed(_waiting(turn))}.")
    name = call.choice.chooser(turn)
    result = roll_for(turn, name, call.dice, lines_of(turn.parts(Value), name))
    turn.tell(*result.shown, to=result.audience)
    if result.missing:
        turn.tell(missing_note(name, result), to=result.audience)
    turn.data["total"] = result.total
    if result.success is not None:
        turn.data["success"] = result.success
    is_open = result.audience.table and turn.audience.table
    call.choice.answers[name] = str(result.total) if is_open else _UNSEEN
    if is_open and result.success is not None:
        call.successes[name] = result.success
    if turn.audience.table:
        if not is_open:
            turn.tell(Aside(f"{name} rolls, unseen."))
        close_if_all_in(turn)


def point_to_the_answer(turn: Turn[Any]) -> None:
    """For a player who has rolled dice of their own, and may think that the call is answered."""
    if {*turn.characters} & {*_waiting(turn)} and not turn.player.referee:
        hint = advice(f"The call still waits for you. Send `{word_for(turn, answer)}` to roll it.")
        turn.tell(hint)


def close_if_all_in(turn: Turn[Any]) -> None:
    call = turn.saved(CALL).call
    if call and not _waiting(turn):
        _sum_up(turn, call)


def _sum_up(turn: Turn[Any], call: Call) -> None:
    turn.saved(CALL).call = None
    answers = call.choice.answers
    totals = {name: int(text) for name, text in answers.items() if text and text != _UNSEEN}
    ranked = sorted(totals, key=lambda name: -totals[name])
    groups = {
        "Success": [f"{n} {totals[n]}" for n in ranked if call.successes.get(n)],
        "Failure": [f"{n} {totals[n]}" for n in ranked if call.successes.get(n) is False],
        "Highest first": [f"{n} {totals[n]}" for n in ranked if n not in call.successes],
        "Unseen": [name for name in answers if name not in totals],
        "Did not roll": call.choice.waiting,
    }
    summed = (f"{label}: {', '.join(names)}." for label, names in groups.items() if names)
    turn.tell(Aside([Styled(" ".join(summed))]))
    turn.data["results"] = totals


def _steps(view: View[Any]) -> Iterator[str]:
    if call := view.saved(CALL).call:
        for name in (each for each in view.characters if each in call.choice.waiting):
            line = line_for(view, name, word_for(view, answer))
            yield Step(line, note=clipped(call.dice, 20))
        if view.powers:
            yield "call end"


def _status(view: View[Any]) -> dict[str, str]:
    call = view.saved(CALL).call
    return {"Called": f"{clipped(call.dice)}, for {listed(_waiting(view))}"} if call else {}


def _validate(state: Calls) -> None:
    if call := state.call:
        validation.check_choice(call.choice)
        validation.require(len(call.dice) <= limits.ROLL_CHARACTERS, "a roll is too long")
        for text in call.choice.answers.values():
            digits = (text or "").removeprefix("-")
            is_total = digits.isascii() and digits.isdecimal() and len(digits) <= 4_000
            validation.require(is_total or text == _UNSEEN, "a called roll has no total")


CALL = Saved(
    "referee-call",
    Calls,
    validate=_validate,
    situation=lambda state: state.call and state.call.opened,
    steps=_steps,
    waiting=_waiting,
    status=_status,
)

COMMANDS = [call, answer]
