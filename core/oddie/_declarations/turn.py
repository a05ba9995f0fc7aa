"""What a command's handler is given. The engine implements this; plugins only use it."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from oddie._declarations.kept import Kept
from oddie._declarations.rolls import DiceOdds, DiceResult
from oddie._declarations.view import View
from oddie._dice.command_dice import Hand
from oddie._messages.audience import TABLE, Audience
from oddie._messages.blocks import Block, Die, File
from oddie._tables.table import Result

S = TypeVar("S")
P = TypeVar("P")


class Turn(View[S]):
    """A view that can act. Unless the command only reads, `state` and `saved` are the true ones."""

    data: dict[str, Any]
    """Results for scripts: JSON values that the speaker may see."""

    # Speaking

    @abstractmethod
    def tell(self, *blocks: Block | str, to: Audience = TABLE) -> None:
        """Says something. A bare string is a paragraph of the story."""

    @abstractmethod
    def offer(self, *lines: str, to: Audience = TABLE) -> None:
        """Puts command lines first among the next steps of this reply."""

    @property
    @abstractmethod
    def audience(self) -> Audience:
        """Who hears what is told to the table: all of it, unless under `secret` or `blind`."""

    @property
    @abstractmethod
    def behind_screen(self) -> bool:
        """Whether the seated referee sent this from their private chat, with the table elsewhere.

        What a command makes then is prep: keep it for the referee, and tell the table nothing.
        """

    @abstractmethod
    def ask_before_harming(self, character: str) -> None:
        """In a group chat with no referee, asks first if this is another player's character.

        Call it before a ruling by fiat takes anything from them. It stops the command until then.
        """

    @abstractmethod
    def player_of(self, character: str) -> Audience:
        """The audience for a character's private affairs: its player and the referee."""

    @abstractmethod
    def keep_private(self) -> None:
        """Says that this command concerns a secret.

        A refusal then goes to the speaker alone, and the table is not told which command it was.
        """

    def _note_unseen(self) -> None:
        """See `note_unseen`."""

    @abstractmethod
    def hide_arguments(self) -> None:
        """Keeps this command's arguments from the table, as `secret=True` on one of them does."""

    @property
    @abstractmethod
    def unrevealed(self) -> bool:
        """Whether what this command tells is held back with a paced move, until `reveal`."""

    @abstractmethod
    def hold(self, notice: Block | str) -> None:
        """Under `set pace referee`, keeps the rest of this command from the table until `reveal`.

        The table is told only `notice`, and sees the game as it was before the command. At any
        other pace, or with no referee, this does nothing. Only a system's own command can hold.
        """

    @abstractmethod
    def retract(self) -> None:
        """Unsays what a paced move has yet to reveal to the table.

        A ruling that overrules the move calls this, and then tells what still stands.
        """

    # The log

    @abstractmethod
    def log_only(self, *blocks: Block) -> None:
        """Tells the table's log and journal something that would only clutter the reply."""

    @abstractmethod
    def log_as(self, word: str) -> None:
        """Has the log call this command something else, and hides its arguments."""

    @abstractmethod
    def start_scene(self, title: str) -> None:
        """Begins a scene of the journal at this command's first heading."""

    @abstractmethod
    def allow_undo(self) -> None:
        """Lets `undo` take this command out of the story, though it changed no state."""

    # Dice and tables

    def roll(self, sides: int, why: str = "", hand: Hand = "player") -> Die:
        """One die. `why` ends the question "Roll a d20 for …" when real dice are asked for."""
        return self.rolls(1, sides, why, hand)[0]

    @abstractmethod
    def rolls(
        self, count: int, sides: int, why: str = "", hand: Hand = "player", *, fate: bool = False
    ) -> list[Die]:
        """Several like dice, thrown together. Fate dice have 3 sides."""

    @abstractmethod
    def roll_dice(
        self, dice: str, why: str = "", hand: Hand = "player", *, tell: bool = False
    ) -> DiceResult:
        """Rolls anything that `roll` takes, such as `2d6+@grit`.

        With `tell`, it is told to its `audience`. In a system's own command, that system's
        sheets come before any value that a player has tracked.
        """

    @abstractmethod
    def dice_odds(self, dice: str) -> DiceOdds:
        """The exact odds of anything that `roll` takes."""

    @property
    @abstractmethod
    def faces_given(self) -> bool:
        """Whether the line ended with `rolled …`, and some of those faces are still unused."""

    @abstractmethod
    def waive_dice(self) -> None:
        """Has Oddie roll the rest of this command's dice, where asking would reveal a secret."""

    def pick(self, options: Sequence[P]) -> P:
        """One of the options, by the program's own die."""
        return options[self.roll(len(options), hand="program").face - 1]

    @abstractmethod
    def roll_on(self, table: str, column: str | None = None, hand: Hand = "player") -> Result:
        """Rolls on a table, for one column or for all."""

    @abstractmethod
    def read_row(self, table: str, place: int, column: str | None = None) -> Result:
        """The row whose index is `place`, with whatever its cells refer to rolled."""

    @abstractmethod
    def draw(self, deck: str, column: str | None = None) -> Result:
        """Draws a row that is not out yet, reshuffling when none is left.

        Any table can be a deck, and so can each of its columns. For hands, keep a `parts.Deck`.
        """

    @abstractmethod
    def shuffle(self, deck: str) -> None:
        """Returns every card that `draw` took from a deck."""

    @abstractmethod
    def inspiration(self) -> str | None:
        """A few words from the game's inspiration tables, if it has any."""

    # The cast, and other plugins' things

    @abstractmethod
    def join(self, name: str, *, npc: bool = False) -> None:
        """Adds a character to the cast: the speaker's own, or with `npc` nobody's."""

    @abstractmethod
    def leave(self, name: str) -> None:
        """Takes a character out of the cast for good."""

    @abstractmethod
    def true_parts(self, kind: type[P]) -> Iterator[P]:
        """As `parts`, but from the true states, so tell what is secret only `to=REFEREE`.

        It is only for a command that acts, and has nothing that a system works out from its state.
        """

    @abstractmethod
    def edit(self, part: P) -> P:
        """The true form of an `editable` value or clock from `parts`. Refuses any other."""

    @abstractmethod
    def delegate(self, line: str) -> None:
        """Has another command run in this one's place, once the handler has returned.

        The handler must not tell, roll or change anything itself, and must not be `paced`.
        """

    # Files and secrets

    @abstractmethod
    def files(self, path: str | None, limit: int) -> Sequence[File]:
        """A chat's attachment, or what a terminal has at `path`. Refuses over `limit` bytes."""

    @abstractmethod
    def keep(self, data: bytes) -> Kept:
        """Puts a file with the game, if the result is in a state when the command ends.

        Refuses over `limits.KEPT_FILE_BYTES`, or over `limits.GAME_FILE_BYTES` in all.
        """

    @property
    @abstractmethod
    def takes_paths(self) -> bool:
        """Whether the speaker is at a terminal, where a file's name may be a path."""

    @abstractmethod
    def peek(self) -> "Turn[S]":
        """A turn that reads with the referee's secrets showing, and tells only the speaker.

        It needs the referee's powers. With no referee, the table and the log are told of it.
        """

    @abstractmethod
    def send_save(self, name: str) -> None:
        """Gives the speaker the whole game as a file for `load`. That is a peek, always logged."""


def note_unseen(turn: Turn[Any]) -> None:
    """Says that a command uses what its speaker may not see.

    Only the core calls this, so it is kept off `Turn` and out of the API.
    """
    turn._note_unseen()
