"""The engine's `Turn`: a view that can change its game, throw dice and speak."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.info import Overview
from oddie._declarations.kept import Kept
from oddie._declarations.rolls import DiceOdds, DiceResult
from oddie._declarations.saved import Saved
from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._dice.command_dice import CommandDice, Hand
from oddie._engine import confirmation, hearing
from oddie._engine.context import RunOptions
from oddie._engine.execution import Execution
from oddie._engine.game_view import GameView
from oddie._engine.notation import Notation
from oddie._engine.permissions import require_revealed
from oddie._engine.reply_draft import ReplyDraft
from oddie._engine.settings import PACE
from oddie._engine.unit_of_work import PendingLogEntry
from oddie._errors import PluginError, Refusal
from oddie._language.matching import AmbiguousName, fold
from oddie._language.words import QUOTES
from oddie._messages.audience import REFEREE, TABLE, Audience, Viewer
from oddie._messages.blocks import Aside, Block, Die, File, Story
from oddie._parts.deck import Deck
from oddie._parts.hidden import records_in
from oddie._saves.game import Role
from oddie._tables.table import Result, Table

if TYPE_CHECKING:
    from oddie._tables.rolling import TableRoller

S = TypeVar("S")
P = TypeVar("P")

Dispatch = Callable[[Execution, str, RunOptions], None]


class GameTurn(GameView[S], Turn[S]):
    def __init__(
        self,
        execution: Execution,
        options: RunOptions,
        viewer: Viewer,
        dispatch: Dispatch,
        *,
        reads: bool,
        draft: ReplyDraft | None = None,
        of_the_system: bool = False,
    ) -> None:
        """`draft` takes its words, if not the reply. `of_the_system`: the game's own rules run."""
        super().__init__(execution, execution.work.roster.speaker.id, viewer, options.acting)
        self._options = options
        self._dispatch = dispatch
        self._reads = reads
        self._draft = draft or execution.reply
        self._unrevealed = execution.work.game.unrevealed if of_the_system and not reads else None
        # A read's words are routed once it has ended, so nothing redirects them before.
        self._routing = RunOptions() if reads else options
        self._of_the_system = of_the_system
        self._delegated: str | None = None
        self.data = {}

    @property
    def _sees_unrevealed(self) -> bool:
        # Of the commands that act, only the system's have their words held until `reveal`.
        return super()._sees_unrevealed if self._reads else self._of_the_system

    def saved(self, part: Saved[P]) -> P:
        if self._reads:
            return super().saved(part)
        states = self._work.states
        return states.get(part) if self._of_the_system else states.as_revealed(part)

    def player_record(self, record: Saved[P], character: str | None = None) -> P:
        if self._reads:
            return super().player_record(record, character)
        return self._whole_record(record, character)

    def for_the_table(self) -> View[S]:
        self._refresh_views()
        return super().for_the_table()

    def parts(self, kind: type[P]) -> Sequence[P]:
        return self._speakers_view().parts(kind)

    def overview(self) -> Overview:
        return self._speakers_view().overview()

    def _speakers_view(self) -> View[S]:
        """Unlike this turn's own `state`, it has nothing that the speaker may not see."""
        self._refresh_views()
        return GameView(self._execution, self._player, self._viewer, self._acting)

    def _refresh_views(self) -> None:
        if not self._reads:
            self._work.states.forget_views()

    def tell(self, *blocks: Block | str, to: Audience = TABLE) -> None:
        if told := _as_blocks(blocks):
            hearing.tell(self._draft, told, to, self._routing, self._unrevealed)

    def offer(self, *lines: str, to: Audience = TABLE) -> None:
        hearing.offer(self._draft, lines, to, self._routing, self._unrevealed)

    @property
    def audience(self) -> Audience:
        return self._routing.audience

    @property
    def behind_screen(self) -> bool:
        return self._work.is_behind_screen

    def ask_before_harming(self, character: str) -> None:
        role = self._roles.get(character)
        if role and role.player not in (None, self._player) and not role.spare:
            player = self.player_name(role.player or "")
            question = f"{character} is {player}'s character. Has the table agreed to this?"
            confirmation.ask_the_group(self._execution, question, "yes, do it")

    def player_of(self, character: str) -> Audience:
        player = self._roles[character].player
        return Audience(referee=True, players=(player,) if player else ())

    def keep_private(self) -> None:
        self._draft.privacy.about_a_secret = True

    def _note_unseen(self) -> None:
        self._draft.privacy.about_the_unseen |= self.audience == REFEREE

    def hide_arguments(self) -> None:
        self._draft.privacy.secret_arguments = True

    @property
    def unrevealed(self) -> bool:
        return self._unrevealed is not None

    def hold(self, notice: Block | str) -> None:
        paced = self.refereed and self.setting(PACE) == "referee"
        if paced and self._of_the_system and not (self._reads or self._unrevealed):
            self.tell(notice)
            self._unrevealed = self._work.game.play.hold()
            self._entry.kind = "accepted"

    def retract(self) -> None:
        if self._unrevealed:
            self._unrevealed.told.clear()
            # What is told instead is for the table, even if the ruling was under `secret`.
            self._routing = replace(self._routing, audience=TABLE)

    @property
    def _entry(self) -> PendingLogEntry:
        """For a command that is not logged, one that nothing will read."""
        return self._work.entry or PendingLogEntry("")

    def log_only(self, *blocks: Block) -> None:
        self.tell(*blocks)
        self._draft.log_only += blocks

    def log_as(self, word: str) -> None:
        self._entry.command = word
        self.hide_arguments()

    def start_scene(self, title: str) -> None:
        self._entry.kind, self._entry.title = "scene", title

    def allow_undo(self) -> None:
        if self._entry.undoable is None:
            self._entry.undoable = True

    @property
    def _dice(self) -> CommandDice:
        self._require_acting("roll dice")
        return self._execution.dice

    def rolls(
        self, count: int, sides: int, why: str = "", hand: Hand = "player", *, fate: bool = False
    ) -> list[Die]:
        return self._dice.throw(count, sides, why, hand, fate=fate)

    def roll_dice(
        self, dice: str, why: str = "", hand: Hand = "player", *, tell: bool = False
    ) -> DiceResult:
        result = self._notation(dice).roll(self._dice, why, hand)
        if tell:
            self.tell(*result.shown, to=result.audience)
        return result

    def dice_odds(self, dice: str) -> DiceOdds:
        return self._notation(dice).odds()

    def _notation(self, dice: str) -> Notation:
        return Notation(dice, self, self._work, game_first=self._of_the_system)

    @property
    def faces_given(self) -> bool:
        return self._execution.dice.has_typed_faces

    def waive_dice(self) -> None:
        self._dice.waive()

    def table(self, id: str) -> Table:
        table = super().table(id)
        if not self._reads:
            if self.audience.table and self._work.tables.is_secret(id):
                self.keep_private()
                raise Refusal(
                    f"{id} is a secret table. Put `secret` before this, or first: `share {id}`"
                )
            self._work.tables.note_use(self._tables.lasting_id(id))
        return table

    def find_table(self, typed: str) -> str | None:
        try:
            return super().find_table(typed)
        except AmbiguousName:
            if self._tables.matching(typed) != self._work.tables.for_everyone.matching(typed):
                self._draft.privacy.private_refusal = True
            raise

    def roll_on(self, table: str, column: str | None = None, hand: Hand = "player") -> Result:
        return self._roller(hand).roll(self.table(table), column)

    def read_row(self, table: str, place: int, column: str | None = None) -> Result:
        found = self.table(table)
        return self._roller("program").read(found, [found.rows[place]], place + 1, column)

    def _roller(self, hand: Hand) -> "TableRoller":
        from oddie._tables.rolling import TableRoller

        return TableRoller(self._tables.referred_to, self._dice, hand, self._work.tables.budget)

    def draw(self, deck: str, column: str | None = None) -> Result:
        # The game keeps only the spent rows of these decks, since nobody holds their cards.
        spent = self._work.game.play.drawn.setdefault(f"{deck}.{column}" if column else deck, [])
        table = self.table(deck)
        return Deck(name=deck, title=table.title, size=len(table.rows), spent=spent).draw(
            self, column
        )

    def shuffle(self, deck: str) -> None:
        drawn = self._work.game.play.drawn
        for pile in [pile for pile in drawn if pile.partition(".")[0] == deck]:
            del drawn[pile]

    def inspiration(self) -> str | None:
        from oddie._engine.inspiration import inspiring_ids, phrase

        results = [self.roll_on(id, hand="program") for id in inspiring_ids(self._work)]
        return phrase([cell for each in results for cell in each.cells.values()]) or None

    def join(self, name: str, *, npc: bool = False) -> None:
        game = self._work.game
        if not self._sees_unrevealed:
            require_revealed(self._work)
        if any(fold(name) == fold(other) for other in game.play.cast):
            raise Refusal(f"The name {name} is already taken. Choose another name.")
        if not fold(name) or any(mark in name for mark in QUOTES):
            raise Refusal("A name needs a letter or two, and no double quotes inside it.")
        if len(game.play.cast) >= limits.CAST:
            raise Refusal(f"A game can have {limits.CAST} characters at most. Start a new one.")
        game.play.cast[name] = Role() if npc else Role(self._player, game.referee == self._player)

    def leave(self, name: str) -> None:
        if not self._sees_unrevealed:
            require_revealed(self._work)
        del self._work.game.play.cast[name]

    def true_parts(self, kind: type[P]) -> Iterator[P]:
        self._require_acting("see the true parts")
        states = [self.saved(each) for each in self._work.states.in_use((kind,))]
        return (each for each in records_in(states) if isinstance(each, kind))

    def _require_acting(self, doing: str) -> None:
        if self._reads:
            raise PluginError(
                f"a command that only reads may not {doing}", fix="Leave out reads=True."
            )

    def edit(self, part: P) -> P:
        from oddie._engine import editing

        return editing.true_part(part, self, self._work)

    def delegate(self, line: str) -> None:
        if self._reads:
            raise PluginError("a command that only reads may not run another")
        self._delegated = line

    def files(self, path: str | None, limit: int) -> Sequence[File]:
        request = self._execution.context.request
        if request.attachment is None:
            return request.files.read(path, limit) if request.files and path else ()
        if len(request.attachment.data) > limit:
            size = (
                f"{limit // limits.MEGABYTE} MB" if limit >= limits.MEGABYTE else f"{limit:,} bytes"
            )
            raise Refusal(f"That file is over the limit of {size}. Send a smaller one.")
        return [request.attachment]

    def keep(self, data: bytes) -> Kept:
        self._require_acting("keep a file")
        return self._work.files.keep(data)

    @property
    def takes_paths(self) -> bool:
        return self._execution.context.request.files is not None

    def peek(self) -> Turn[S]:
        from oddie._engine import peeks

        peeks.authorise_peek(self, self._work, self._options)
        peeks.record_peek(self._execution, copied=False)
        self._refresh_views()
        viewer = Viewer(secrets=True)
        return _PeekingTurn(self._execution, self._options, viewer, self._dispatch, reads=True)

    def send_save(self, name: str) -> None:
        from oddie._engine import peeks

        peeks.authorise_peek(self, self._work, self._options)
        save = peeks.whole_game(self._work)
        self._execution.reply.private += [File(name, save.data), *map(Aside, save.notices)]
        peeks.record_peek(self._execution, copied=True)


class _PeekingTurn(GameTurn[S]):
    """Whatever it says goes to the speaker alone, and stays out of the log."""

    def tell(self, *blocks: Block | str, to: Audience = TABLE) -> None:
        self._execution.reply.private += _as_blocks(blocks)

    def offer(self, *lines: str, to: Audience = TABLE) -> None:
        super().offer(*lines, to=Audience(players=(self._player,)))


def _as_blocks(blocks: Sequence[Block | str]) -> list[Block]:
    parts = [Story(block) if isinstance(block, str) else block for block in blocks]
    for part in parts:
        if not isinstance(part, Block):
            raise PluginError(
                f"tell takes strings and blocks, not {part!r}", fix="Wrap it in str()."
            )
    return parts


def delegated_by(turn: GameTurn[Any]) -> str | None:
    """A core-only accessor, kept off the turn so that it stays out of the API."""
    return turn._delegated
