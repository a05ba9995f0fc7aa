"""What each person is offered in a fight."""

from collections.abc import Iterator
from typing import Any

from oddie import Step, View, quote
from oddie.parts import SavedRoll
from oddie_referee.fight import Combatants, Fight
from oddie_referee.table import line_for, own_characters

_ROLLS_OFFERED = 3
_BLOWS_OFFERED = 4


def steps_in(view: View[Any], fight: Fight, word: str) -> Iterator[str]:
    """`word` is what `next` is called in this game."""
    who = Combatants(view)
    acting = who.acting(fight)
    standing = [name for name in fight.order if name not in who.down]
    sides = {who.side_of(name) for name in fight.order}
    if view.powers and len({who.side_of(name) for name in standing}) < len(sides):
        yield "initiative end"
    own = [name for name in acting if name in own_characters(view)]
    # A game whose own rules wound the foes has its own steps for that.
    offers_blows = not any(each.life for each in who.foes.values())
    for name in own[:1]:
        if offers_blows:
            yield from (line_for(view, name, f"roll {each}") for each in _own_rolls(view))
        if not view.powers:
            yield f"as {quote(name)} {word}" if fight.side else word
    if view.powers:
        if offers_blows:
            yield from _referees_steps(view, who, (own or acting)[0], standing)
        yield word
        if who.present - who.down - {*fight.order}:
            yield "initiative add"
        yield "initiative end"


def _own_rolls(view: View[Any]) -> list[str]:
    saved = [e.name for e in view.parts(SavedRoll) if e.maker == view.player.id and not e.secret]
    return saved[-_ROLLS_OFFERED:] or ["d20"]


def _referees_steps(
    view: View[Any], who: Combatants, actor: str, standing: list[str]
) -> Iterator[str]:
    if actor in who.down:
        return
    if actor in who.foes:
        yield f"as {quote(actor)} roll {who.dice(actor, 'attack', 'd20')}"
    damage = _sum_in(who.dice(actor, "damage", "d6"))
    targets = [name for name in standing if who.side_of(name) != who.side_of(actor)]
    # With no referee, nobody can see whether a foe has hp.
    unseen = () if view.refereed else who.foes
    targets = [name for name in targets if name in unseen or who.line(name, "hp")]
    for name in targets[:_BLOWS_OFFERED]:
        hp = who.line(name, "hp")
        yield Step(f"track {quote(name)} hp-{damage}", note=hp.reading if hp else "")


def _sum_in(dice: str) -> str:
    """`2d6+1`, of `2d6 + 1 slashing`. An entry of `track` ends at a space."""
    for sign in "+-":
        dice = sign.join(part.strip() for part in dice.split(sign))
    return dice.split()[0]
