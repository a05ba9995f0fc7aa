"""One request, from start to finish."""

from msgspec import Struct

from oddie._dice.command_dice import CommandDice
from oddie._engine.context import CommandContext
from oddie._engine.reply_draft import ReplyDraft
from oddie._engine.unit_of_work import UnitOfWork


class Execution(Struct, frozen=True):
    """Nothing here reaches the store until the engine commits, so a refusal just drops it all."""

    context: CommandContext
    work: UnitOfWork
    reply: ReplyDraft
    dice: CommandDice
