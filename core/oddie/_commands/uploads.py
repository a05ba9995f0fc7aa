"""The files that came with a command."""

from collections.abc import Sequence

from oddie._engine.turn import CoreTurn
from oddie._errors import Refusal
from oddie._messages.blocks import File


def received(turn: CoreTurn, path: str | None, limit: int) -> Sequence[File]:
    """A chat's attachment, or what a terminal has at `path`; none if there is neither."""
    request = turn.sitting.request
    if request.attachment:
        if len(request.attachment.data) > limit:
            raise Refusal(
                f"That file is over the limit of {limit // 2**20} MB. Send a smaller one."
            )
        return [request.attachment]
    return request.files.read(path, limit) if request.files and path else ()
