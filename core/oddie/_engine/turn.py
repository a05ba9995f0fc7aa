"""What a command's handler is given: the state, the dice, the tables and a voice."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct

from oddie import limits
from oddie._declarations.saved import Saved
from oddie._dice.cup import Cup, Hand
from oddie._engine.sitting import Sitting
from oddie._engine.view import View
from oddie._errors import PluginError, Refusal
from oddie._language.matching import fold
from oddie._language.words import QUOTES
from oddie._messages.audience import REFEREE, TABLE, Audience, Viewer
from oddie._messages.blocks import Block, Die, Story
from oddie._saves.game import Role
from oddie._saves.log import Told
from oddie._tables.rolling import TableRoller
from oddie._tables.table import Result

S = TypeVar("S")
P = TypeVar("P")


class Manner(Struct, frozen=True):
    """How the commands wrapped around this one want it run."""

    player: str
    acting: str | None = None
    veil: Audience | None = None
    """Who hears what would have been said to the table."""
    peeking: bool = False
    depth: int = 0


class Turn(View[S]):
    """A view that can act. Unless the command only reads, `state` is the true one: change it."""

    def __init__(
        self, sitting: Sitting, manner: Manner, viewer: Viewer, *, reads: bool, held: bool = False
    ) -> None:
        super().__init__(sitting, manner.player, viewer, manner.acting)
        self._manner = manner
        self._reads = reads
        self._curtain = sitting.curtain if held else None
        self._told: list[Told] = []
        self.data: dict[str, Any] = {}
        """Results for scripts: JSON values that the speaker may see."""

    def saved(self, part: Saved[P]) -> P:
        return super().saved(part) if self._reads else self._sitting.states.get(part)

    def tell(self, *blocks: Block | str, to: Audience = TABLE) -> None:
        """Says something. A bare string is a paragraph of the story."""
        parts = [Story(block) if isinstance(block, str) else block for block in blocks]
        for part in parts:
            if not isinstance(part, Block):
                raise PluginError(f"tell takes strings and blocks, not {part!r}")
        if parts:
            told = Told(self._veiled(to), parts)
            if self._curtain and told.audience != REFEREE:
                self._curtain.held.append(told)
                told = Told(REFEREE, parts)
            self._told.append(told)

    def offer(self, *lines: str, to: Audience = TABLE) -> None:
        """Puts command lines first among the next steps of this reply."""
        audience = REFEREE if self._curtain else self._veiled(to)
        self._sitting.offers += [(audience, line) for line in lines]

    def log_as(self, word: str) -> None:
        """Has the log call this command something else, where its name would give too much away."""
        if self._sitting.deed:
            self._sitting.deed.command = word

    def retract(self) -> None:
        """Unsays what a paced move is still holding back from the table, as before a reroll."""
        if self._curtain:
            self._curtain.held.clear()

    def player_of(self, character: str) -> Audience:
        """The audience for a character's private affairs: its player and the referee."""
        player = self._sitting.game.play.cast[character].player
        return Audience(referee=True, players=(player,) if player else ())

    def roll(self, sides: int, why: str = "", hand: Hand = "player") -> Die:
        """One die. `why` ends the question "Roll a d20 for …" when real dice are asked for."""
        return self._cup.throw(1, sides, why, hand)[0]

    def rolls(self, count: int, sides: int, why: str = "", hand: Hand = "player") -> list[Die]:
        """Several like dice, thrown together."""
        return self._cup.throw(count, sides, why, hand)

    def waive_dice(self) -> None:
        """Has Oddie roll the rest of this command's dice, where asking would betray a secret."""
        self._cup.waive()

    def pick(self, options: Sequence[P]) -> P:
        """One of the options, by the program's own die."""
        return options[self.roll(len(options), hand="program").face - 1]

    def roll_on(self, table: str, column: str | None = None, hand: Hand = "player") -> Result:
        """Rolls on a table, for one column or for all."""
        return self._roller(hand).roll(self.table(table), column)

    def draw(self, deck: str, column: str | None = None) -> Result:
        """Draws a row that is not out yet, reshuffling when none is left.

        Any table can be a deck, and so can each of its columns.
        """
        table = self.table(deck)
        out = self._sitting.game.play.drawn.setdefault(f"{deck}.{column}" if column else deck, [])
        left = sorted(set(range(len(table.rows))).difference(out))
        if not left:
            out.clear()
        place = self.pick(left or range(len(table.rows)))
        out.append(place)
        return self.read_row(deck, place, column)

    def read_row(self, table: str, place: int, column: str | None = None) -> Result:
        """The row at an index, with whatever its cells refer to rolled."""
        found = self.table(table)
        return self._roller("program").read(found, [found.rows[place]], place + 1, column)

    def shuffle(self, deck: str) -> None:
        """Returns every card to a deck."""
        drawn = self._sitting.game.play.drawn
        for pile in [pile for pile in drawn if pile.partition(".")[0] == deck]:
            del drawn[pile]

    def inspiration(self) -> str | None:
        """A few words from an inspiration table, if any plugin offers one."""
        ids = [id for id, table in self._sitting.tables.from_plugins().items() if table.inspires]
        return " ".join(self.roll_on(ids[0], hand="program").cells.values()) if ids else None

    def join(self, name: str, *, npc: bool = False) -> None:
        """Adds a character to the cast: the speaker's own, or with `npc` nobody's."""
        game = self._sitting.game
        if any(fold(name) == fold(other) for other in game.play.cast):
            raise Refusal(f"The name {name} is already taken. Choose another name.")
        if not fold(name) or any(mark in name for mark in QUOTES):
            raise Refusal("A name needs a letter or two, and no double quotes inside it.")
        if len(game.play.cast) >= limits.CAST:
            raise Refusal(f"A game can have {limits.CAST} characters at most. Start a new one.")
        spare = game.referee == self._player
        game.play.cast[name] = Role() if npc else Role(self._player, spare)

    def leave(self, name: str) -> None:
        """Takes a character out of the cast for good."""
        del self._sitting.game.play.cast[name]

    @property
    def _cup(self) -> Cup:
        if self._reads:
            raise PluginError("a command that only reads may not roll dice")
        return self._sitting.cup

    def _roller(self, hand: Hand) -> TableRoller:
        return TableRoller(self._sitting.tables.find, self._cup, hand)

    def _veiled(self, audience: Audience) -> Audience:
        veil = self._manner.veil
        return veil if veil and (audience.table or veil == REFEREE) else audience


class CoreTurn(Turn[Any]):
    """The turn that the core's own commands take, which may reach past the game to the table."""

    @property
    def sitting(self) -> Sitting:
        return self._sitting

    @property
    def manner(self) -> Manner:
        return self._manner

    @property
    def told(self) -> list[Told]:
        return self._told

    @property
    def cup(self) -> Cup:
        return self._cup

    def undoable(self) -> None:
        if self._sitting.deed:
            self._sitting.deed.undoable = True
