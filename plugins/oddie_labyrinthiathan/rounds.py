"""Works out a round from its declarations and dice. It changes nothing, so it can be done again."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice

from msgspec.structs import replace

from oddie_labyrinthiathan import dice
from oddie_labyrinthiathan.state import Beat, Deed, Outcome, Round, Throw

FreeThrow = Callable[[str, str], Throw]
"""Gives the dice for a defender's free attack on an attacker."""


def work_out(round: Round, free_throw: FreeThrow) -> list[Beat]:
    return list(_Working(round, free_throw).beats())


def by_speed(round: Round) -> list[str]:
    """Fastest first. On a tie, whoever declared first goes last."""
    last_first = reversed(round.throws)
    return sorted(last_first, key=lambda name: -dice.read(round.throws[name].faces).speed)


def harm(beats: list[Beat]) -> Counter[str]:
    wounds: Counter[str] = Counter()
    for beat in beats:
        if beat.damage:
            wounds[beat.target] += beat.damage
    return wounds


def escapes(beat: Beat) -> bool:
    return beat.deed == "flee" and beat.outcome == "done" and beat.verdict.success


class _Working:
    def __init__(self, round: Round, free_throw: FreeThrow) -> None:
        self._round = round
        self._declared = round.fight.declared
        self._free_throw = free_throw
        self._to_come = by_speed(round)
        self._standing = dict(round.strength)
        self._hits: Counter[str] = Counter()
        self._defence: dict[str, int] = {}

    def beats(self) -> Iterator[Beat]:
        while self._to_come:
            name = self._to_come.pop(0)
            plan = self._declared[name]
            difficulty = dice.difficulty(plan.edge, plan.flaw, plan.modifier)
            beat = self._rolled(name, plan.deed, self._round.throws[name], difficulty)
            if name not in self._standing:
                yield replace(beat, outcome="fallen")
            elif plan.deed == "attack":
                yield from self._attack(replace(beat, target=plan.targets[0]))
            elif plan.deed == "defend":
                yield self._defend(beat, plan.targets)
            else:
                if escapes(beat):
                    del self._standing[name]
                yield beat

    def _rolled(self, name: str, deed: Deed, throw: Throw, difficulty: int) -> Beat:
        difficulty += self._hits[name]
        verdict = dice.read(throw.faces).verdict(difficulty, self._round.zero_misses)
        return Beat(name, deed, difficulty, throw.amended or verdict, shaken=self._hits[name])

    def _defend(self, beat: Beat, named: list[str]) -> Beat:
        attackers = [
            name
            for name in self._to_come
            if name in self._standing
            and self._declared[name].deed == "attack"
            and self._declared[name].targets == [beat.actor]
        ]
        if named:
            attackers = [name for name in named if name in attackers]
        shares = dict(Counter(islice(cycle(attackers), max(0, beat.verdict.degree))))
        self._defence |= shares
        return replace(beat, shares=shares)

    def _attack(self, beat: Beat) -> Iterator[Beat]:
        if beat.target not in self._standing:
            yield replace(beat, outcome="too late")
            return
        beat = self._blow(replace(beat, parried=self._defence.get(beat.actor, 0)))
        yield beat
        if beat.outcome == "stunned":
            throw = self._free_throw(beat.target, beat.actor)
            answer = self._rolled(beat.target, "attack", throw, dice.DIFFICULTY)
            yield self._blow(replace(answer, target=beat.actor, free=True))

    def _blow(self, beat: Beat) -> Beat:
        left = beat.verdict.degree - beat.parried
        if not (beat.verdict.success and left >= (1 if self._round.zero_misses else 0)):
            return replace(beat, outcome=_failure(beat, left))
        self._hits[beat.target] += 1
        self._standing[beat.target] -= left
        fells = self._standing[beat.target] <= 0
        if fells:
            del self._standing[beat.target]
        return replace(beat, outcome="hit", damage=left, fells=fells)


def _failure(beat: Beat, left: int) -> Outcome:
    if left <= dice.MISHAP:
        return "stunned" if beat.parried else "mishap"
    return "parried" if beat.parried and beat.verdict.success else "miss"
