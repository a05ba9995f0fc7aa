"""The turn that only the core's privileged commands are given."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from oddie._declarations.turn import Turn
from oddie._declarations.view import View
from oddie._engine.context import CommandContext, RunOptions
from oddie._engine.execution import Execution
from oddie._engine.game_turn import GameTurn
from oddie._engine.request import Player
from oddie._engine.unit_of_work import UnitOfWork
from oddie._messages.audience import Audience
from oddie._messages.blocks import Aside, Block

if TYPE_CHECKING:
    from oddie._tables.rolling import TableRoller


class CoreTurn(GameTurn[Any]):
    """The turn of a privileged command, which may reach past the game to its place and players."""

    @property
    def execution(self) -> Execution:
        return self._execution

    @property
    def context(self) -> CommandContext:
        return self._execution.context

    @property
    def work(self) -> UnitOfWork:
        return self._work

    @property
    def options(self) -> RunOptions:
        return self._options

    @property
    def view(self) -> View[Any]:
        """What to pass to a plugin's function, which must never be given this turn."""
        return self._speakers_view()

    def table_roller(self) -> "TableRoller":
        return self._roller("player")

    def answer_in_secret(self) -> None:
        """From here on, only the speaker and the referee hear what the table would have."""
        if self.audience.table:
            self.keep_private()
            audience = Audience(referee=True, players=(self.player.id,))
            self._routing = replace(self._routing, audience=audience)

    def run(self, line: str, options: RunOptions) -> None:
        self._dispatch(self._execution, line, options)
        self.data = self._execution.reply.data

    def announce(
        self, third_person: str, second_person: str, *, about: Player | None = None, **blanks: str
    ) -> None:
        """Tells the table of the speaker, or of `about`. The terminal's own user is "you"."""
        roster = self._work.roster
        player = about or roster.speaker
        sentence = second_person if roster.is_terminal_user(player.id) else third_person
        self.tell(Aside(sentence.format(name=player.name, **blanks)))

    def tell_speaker_instead(self, *blocks: Block) -> None:
        """Gives the speaker a fuller form of what the table is told, which is never logged."""
        self._execution.reply.private += blocks
        self._execution.reply.private_replaces_public = True

    def in_new_game(self) -> Turn[Any]:
        """A plain turn for the speaker in the game that this command has switched to."""
        viewer = self._work.roster.speakers_viewer
        return GameTurn(self._execution, RunOptions(), viewer, self._dispatch, reads=False)
