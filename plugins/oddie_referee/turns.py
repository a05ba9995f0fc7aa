"""A fight's turns: whose it is, and `next`."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from oddie import REFEREE, Aside, Refusal, Saved, Styled, Turn, View, command, limits, listed
from oddie.parts import check_sizes
from oddie_referee import validation
from oddie_referee.conditions import conditions_of, count_down
from oddie_referee.fight import Combatants, Fight, order_of
from oddie_referee.foes import FOES, summary
from oddie_referee.table import GROUP, own_characters, require_the_open, word_for


class Fights(Struct, omit_defaults=True):
    fight: Fight | None = None


# Passing the turn


def require_fight(view: View[Any]) -> Fight:
    fight = view.saved(FIGHT).fight
    if fight is None:
        raise Refusal("Nobody is taking turns. The referee starts that with `initiative`.")
    return fight


@command(
    "End your turn. The referee can end anyone's.",
    name="next",
    aliases=["endturn"],
    guard=require_fight,
    gives_way=True,
    group=GROUP,
)
def next_(turn: Turn[Any]) -> None:
    require_the_open(turn)
    fight, who = require_fight(turn), Combatants(turn)
    acting = who.acting(fight)
    own = [] if turn.player.referee and not turn.acting else own_characters(turn)
    done = [name for name in acting if name in own][:1]
    if not done and (turn.acting or not turn.powers):
        raise Refusal(f"It is not your turn. Wait for {listed(acting)}, or ask the referee.")
    if not who.able & {*fight.order}:
        raise Refusal("Everyone is down or away. To stop taking turns: `initiative end`")
    round_before = fight.round
    for name in done or acting:
        # Within a side, any may go first.
        index = fight.order.index(fight.whose_turn)
        fight.order.remove(name)
        fight.order.insert(index, name)
        fight.whose_turn = name
        pass_on(turn, fight, who)
    announce(turn, fight, who, new_round=fight.round != round_before)


def pass_on(turn: Turn[Any], fight: Fight, who: Combatants) -> None:
    """Ends this turn, and those of anyone after it who is down or away."""
    for _ in fight.order:
        count_down(turn, fight.whose_turn)
        if fight.pass_turn(fight.order) in who.able:
            break
    fight.side = fight.side and who.side_of(fight.whose_turn)


def announce(turn: Turn[Any], fight: Fight, who: Combatants, *, new_round: bool) -> None:
    acting, table = who.acting(fight), turn.for_the_table()
    called = []
    for name in acting:
        conditions = ", ".join(each.name for each in conditions_of(table, name))
        called.append(f"{name} ({conditions})" if conditions else name)
    opening = [f"Round {fight.round}. "] if new_round else []
    turn.tell(Aside([*opening, "Up now: ", Styled(listed(called)), "."], prompt=True))
    if turn.refereed:
        turn.tell(*map(Aside, _briefing(fight, who, acting)), to=REFEREE)
    turn.data |= {"turn": acting[0], "round": fight.round}


def _briefing(fight: Fight, who: Combatants, acting: list[str]) -> list[str]:
    """The sheets of the foes who act; or on a character's turn, what the foes have left."""
    foes = [who.foes[name] for name in fight.order if name in who.foes]
    if not foes or acting[0] in who.foes:
        return [f"{each.name}: {summary(each)}" for each in foes if each.name in acting]
    standing = [(each.name, each.line("hp")) for each in foes if each.health != "down"]
    left = ", ".join(f"{name} {hp.reading}" if hp else name for name, hp in standing)
    return [f"Facing {listed(acting)}: {left}." if left else "Every foe is down."]


def take_out(turn: Turn[Any], fight: Fight, names: set[str]) -> None:
    """If it was the turn of one of them, it passes on."""
    who, round_before = Combatants(turn), fight.round
    who.able -= names
    if not {*fight.order} - names:
        end(turn)
        return
    passes = fight.whose_turn in names
    if passes:
        pass_on(turn, fight, who)
    fight.order = [name for name in fight.order if name not in names]
    fight.totals = {name: total for name, total in fight.totals.items() if name not in names}
    if fight.whose_turn in names:  # All the rest are down or away.
        fight.whose_turn = fight.order[0]
        fight.side = fight.side and who.side_of(fight.whose_turn)
    if passes:
        announce(turn, fight, who, new_round=fight.round != round_before)


def end(turn: Turn[Any]) -> None:
    turn.tell(Aside(f"The fight ends, in round {require_fight(turn).round}."))
    turn.saved(FIGHT).fight = None


def move_past_the_gone(turn: Turn[Any]) -> None:
    """Nobody waits for a foe that was removed, or for a player who is away."""
    fight = turn.saved(FIGHT).fight
    if fight is None:
        return
    if gone := {*fight.order} - {*turn.cast, *(each.name for each in turn.saved(FOES).foes)}:
        take_out(turn, fight, gone)
    elif fight.whose_turn in turn.absent and (who := Combatants(turn)).able & {*fight.order}:
        round_before = fight.round
        pass_on(turn, fight, who)
        announce(turn, fight, who, new_round=fight.round != round_before)


# What a fight offers and shows


def _steps(view: View[Any]) -> Iterable[str]:
    from oddie_referee.fight_steps import steps_in

    fight = view.saved(FIGHT).fight
    return steps_in(view, fight, word_for(view, next_)) if fight else ()


def _waiting(view: View[Any]) -> list[str]:
    fight = view.saved(FIGHT).fight
    return Combatants(view).acting(fight) if fight else []


def _status(view: View[Any]) -> dict[str, str]:
    fight = view.saved(FIGHT).fight
    if fight is None:
        return {}
    who = Combatants(view)
    return {
        "Turn": f"{listed(who.acting(fight))}, round {fight.round}",
        "Order": order_of(fight, who),
    }


def _situation(state: Fights) -> object:
    return state.fight and (state.fight.round, state.fight.side or state.fight.whose_turn)


def _validate(state: Fights) -> None:
    check_sizes(state)
    if fight := state.fight:
        validation.check_names(fight.order, limits.CAST + limits.FOES)
        validation.require(fight.whose_turn in fight.order, "the turn is nobody's")
        validation.require(fight.round >= 1, "a fight's round is below 1")
        validation.require(fight.side in ("", "party", "foes"), "a fight has an unknown side")
        validation.require(len(fight.dice) <= limits.ROLL_CHARACTERS, "a roll is too long")
        validation.require(not (fight.sitting_out or fight.declared), "a fight has declarations")


FIGHT = Saved(
    "referee-fight",
    Fights,
    validate=_validate,
    situation=_situation,
    steps=_steps,
    waiting=_waiting,
    status=_status,
)

COMMANDS = [next_]
