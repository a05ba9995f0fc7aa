"""Dice notation in a game: the saved roll that it may start with, and its `@names`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from oddie._declarations.rolls import DiceOdds, DiceResult, ExplosionCut, RollOdds
from oddie._declarations.turn import Turn
from oddie._dice import reply, roller
from oddie._dice.command_dice import CommandDice, Hand
from oddie._dice.parser import looks_like_dice, parse, parse_knowing
from oddie._dice.reading.spellings import plain
from oddie._dice.tree import Expression, Pool, Variable, within
from oddie._engine.unit_of_work import UnitOfWork
from oddie._errors import Refusal
from oddie._language.matching import fold, matches, some_of
from oddie._messages.audience import REFEREE, TABLE, Audience
from oddie._messages.wording import clipped
from oddie._parts.access import Access
from oddie._parts.hidden import records_in
from oddie._parts.known import Known
from oddie._parts.saved_roll import ROLL_NAME, SavedRoll
from oddie._parts.sheet import Value, on_sheet, sheet_names
from oddie._patterns import lazy_pattern

K = TypeVar("K", bound=Known)

_DICE_FOLLOW = lazy_pattern(r"[\s:]++[0-9]*+[dD][0-9%fF]|\(")
_MULTIPLIES = lazy_pattern(r"\s*+(?:[*/]|x(?![a-z]{2})|times\b|(?:multiplied|divided) by\b)")


class RollsOnTables(Refusal):
    """A saved roll holds tables where dice were wanted. `roll` runs its `line` instead."""

    def __init__(self, name: str, line: str, audience: Audience) -> None:
        super().__init__(
            f"The saved roll {name} is “{clipped(line)}”, and dice are needed here. "
            f"Roll it with `roll {name}`."
        )
        self.line = line
        self.audience = audience


class Notation:
    """One line of notation. Its names are looked up at once, before any die is asked for."""

    def __init__(self, text: str, turn: Turn[Any], work: UnitOfWork, *, game_first: bool) -> None:
        self._game_first = game_first
        self._turn = turn
        self._work = work
        self._access = Access(turn)
        self._audience = TABLE
        self._pages_of: dict[str, list[list[Value]]] = {}
        self._dice, self._name = self._written_out(text)
        names = dict.fromkeys(_names(parse(self._dice)) if "@" in plain(self._dice) else ())
        self._numbers = {name: self._number(name) for name in names}
        self._rolls = parse_knowing(self._dice, self._numbers.__getitem__)

    def roll(self, dice: CommandDice, why: str, hand: Hand) -> DiceResult:
        if self._audience == REFEREE and any(map(_works_out_its_dice, self._rolls)):
            self._turn.waive_dice()  # To ask for "3d6" would tell the speaker the blind number.
        rolled = roller.roll(self._dice, dice, why or self._name, hand, self._numbers.__getitem__)
        verdicts = [each.success for each in rolled if each.success is not None]
        shown = [reply.line(each, self._name) for each in rolled]
        return DiceResult(
            totals=[each.total for each in rolled],
            success=verdicts[0] if len(verdicts) == 1 else None,
            shown=shown,
            audience=self._audience,
            blocks=reply.blocks(self._rolls, rolled, shown),
        )

    def odds(self) -> DiceOdds:
        from oddie._dice.odds import faces, totals  # Most commands never need these.

        found, rarity = totals.odds(self._dice, self._numbers), faces.NEGLIGIBLE.denominator
        return DiceOdds(
            dice=self._dice,
            name=self._name,
            rolls=[self._odds_of(expression, weights) for expression, weights in found.each],
            weights=found.in_all,
            cuts=[
                ExplosionCut(
                    pool=c.pool, explosions=c.explosions, each_die=c.each_die, rarer_than=rarity
                )
                for c in found.cuts
            ],
            notes=reply.notes(self._rolls),
            adds_up=reply.adds_up(self._rolls),
        )

    def _odds_of(self, roll: Expression, weights: Mapping[int, int]) -> RollOdds:
        odds = RollOdds(weights=weights, repeats=roll.repeats, target=None, comment=roll.comment)
        if roll.target is None:
            return odds
        test = roller.target_test(roll.target, self._numbers.__getitem__)
        successes = sum(ways for total, ways in weights.items() if test.passes(total))
        return replace(odds, target=test.number, goal=test.reading(), successes=successes)

    def _written_out(self, text: str) -> tuple[str, str]:
        """The dice that `text` stands for, and the name of the saved roll that it starts with."""
        word = ROLL_NAME.match(text)
        if word is None or looks_like_dice(text) or _opens_a_roll(text, word.end()):
            return text, ""
        # Each player has their own `sword`, and may borrow another's if they have none.
        speaker = self._turn.player.id
        rolls = sorted(self._within_reach(SavedRoll), key=lambda each: each.maker != speaker)
        found = self._access.find(rolls, word[0])
        if found is None:
            return text, ""
        self._use(found)
        if found.tables:
            line = f"table {found.tables}{text[word.end() :]}"
            raise RollsOnTables(found.name, line, self._audience)
        return _followed_by(found, text[word.end() :]), found.name

    def _within_reach(self, kind: type[K]) -> list[K]:
        found = list(self._turn.parts(kind))
        if self._turn.audience == REFEREE:  # What the speaker made blind is in no view of theirs.
            states, speaker = self._work.states, self._turn.player.id
            every = records_in([states.get(each) for each in states.in_use()])
            found += [e for e in every if isinstance(e, kind) and e.maker == speaker and e.secret]
        return found

    def _use(self, thing: Known) -> None:
        self._access.mention(thing)
        if not thing.known_to.admits(self._turn.viewer):  # The speaker made it blind.
            self._audience = REFEREE
        elif thing.secret or (isinstance(thing, Value) and not self._table_knows(thing)):
            self._turn.keep_private()
            if self._audience.table:
                self._audience = Audience(referee=True, players=(self._turn.player.id,))

    def _table_knows(self, value: Value) -> bool:
        """A whole sheet may be hidden, or changed by a move that has yet to be revealed."""
        return (fold(value.sheet), value.name, value.value) in self._known_to_the_table

    @cached_property
    def _known_to_the_table(self) -> set[tuple[str, str, int | str]]:
        shown = self._turn.for_the_table().parts(Value)
        return {(fold(each.sheet), each.name, each.value) for each in shown}

    @cached_property
    def _values(self) -> list[Value]:
        return self._access.reachable(self._within_reach(Value))

    @cached_property
    def _own_sheet(self) -> str:
        return next(iter(self._turn.characters), "")

    def _number(self, name: str) -> int:
        value = self._find(name)
        self._use(value)
        if isinstance(value.value, str):
            raise Refusal(f"@{name} is “{value.value}”, and a roll needs a number.")
        return value.value

    def _find(self, typed: str) -> Value:
        """Whole names come before their starts. A player's own value comes first, but in a rule."""
        who, _, name = typed.rpartition(".")
        sheets, folded = self._pages(who), fold(name)
        for sheet in sheets:
            if same := [each for each in sheet if fold(each.name) == folded]:
                return same[0]
        for sheet in sheets:
            if found := self._access.find(sheet, name):
                return found
        raise Refusal(f"@{typed} has no value. {self._advice(name)}")

    def _pages(self, who: str) -> list[list[Value]]:
        """The values on each sheet to look on. A roll may have hundreds of names."""
        if who not in self._pages_of:
            games, players = (
                [v for v in self._values if bool(v.maker) == made] for made in (False, True)
            )
            groups = (games, players) if self._game_first else (players, games)
            self._pages_of[who] = [on_sheet(g, s) for g in groups for s in self._sheets(who, g)]
        return self._pages_of[who]

    def _sheets(self, who: str, values: Sequence[Value]) -> list[str]:
        """The sheets to look on, in order."""
        open_ones = sheet_names(self._access.mentionable(values))
        if who:
            found = matches(who, open_ones) or matches(who, sheet_names(values))
            return found if len(found) == 1 else []
        only = open_ones if len(open_ones) == 1 and not self._turn.cast else []
        return [self._own_sheet, "", *only]

    def _advice(self, name: str) -> str:
        known = [
            f"@{each.name}" if each.sheet in (self._own_sheet, "") else f"@{each.sheet}.{each.name}"
            for each in self._access.mentionable(self._values)
            if each.known_to.admits(self._turn.viewer)
            and isinstance(each.value, int)
            and (each.secret or self._table_knows(each))
        ]
        if not known:
            return f"Give it one with: track {name}=2"
        usable = some_of(dict.fromkeys(fold(each).replace(" ", "_") for each in known))
        return f"Use {usable}, or give it one with: track {name}=2"


def _opens_a_roll(text: str, word_end: int) -> bool:
    """Whether the first word is notation, as in `adv d20`, though a saved roll may start so too."""
    if not _DICE_FOLLOW.match(text, word_end):
        return False
    try:
        parse(text)
    except Refusal:
        return False
    return True


def _followed_by(saved: SavedRoll, rest: str) -> str:
    if not rest:
        return saved.dice
    first, *others = parse(saved.dice)
    if others or first.repeats > 1:
        raise Refusal(
            f"The saved roll {saved.name} makes several rolls, so nothing can be added to it. "
            f"Roll it alone, or type out the roll that you want. It is “{clipped(saved.dice)}”."
        )
    if first.target or first.comment:
        raise Refusal(
            f"The saved roll {saved.name} ends with a comment or a number to beat, so nothing can "
            f"be added to it. Roll it alone, or type it out. It is “{clipped(saved.dice)}”."
        )
    return (f"({saved.dice})" if _MULTIPLIES.match(plain(rest)) else saved.dice) + rest


def _works_out_its_dice(roll: Expression) -> bool:
    pools = (node for node in within(roll.node) if isinstance(node, Pool))
    return any(pool.count_from or pool.sides_from for pool in pools)


def _names(rolls: Sequence[Expression]) -> Iterator[str]:
    for roll in rolls:
        for node in (*within(roll.node), *within(roll.target.value if roll.target else None)):
            if isinstance(node, Variable):
                yield node.name
