"""Next steps as a network's own buttons. A press is only ever a command line from its presser."""

from msgspec import Struct
from msgspec.structs import replace

from oddie import Aside, Message, Moment, Reply, Request
from oddie_chat._runtime import ChatRuntime

_OUT_OF_DATE = "That button is out of date. Use the latest message."
_PRESSED_ALREADY = "You have pressed that already. Use the latest message."


class ButtonStep(Struct, frozen=True):
    """What a button stands for."""

    line: str
    """Its command line, or whatever stands in for one that is too long for the network."""
    moment: Moment | None
    """That of its letter."""

    @property
    def data(self) -> str:
        """The text for the button to carry."""
        start = f"{self.moment.game}:{self.moment.revision}" if self.moment else ":"
        return f"{start}:{self.line}"

    @staticmethod
    def read(data: str) -> "ButtonStep | None":
        """The step in a button's `data`, or None if there is none."""
        try:
            game, revision, line = data.split(":", 2)
            return ButtonStep(line, Moment(game, int(revision)) if revision else None)
        except ValueError:
            return None


async def press(
    runtime: ChatRuntime, request: Request, step: ButtonStep | None, at: float
) -> Reply:
    """Runs the step of a button that was pressed at the time `at`, as the request's text.

    If the reply is not `ok`, no letter was posted: show its one message to whoever pressed.
    """
    if step is None or not step.line:
        return _refused(_OUT_OF_DATE)
    if refusal := runtime.rate_refusal(request.player, at):
        return _refused(refusal)
    reply = await runtime.handle(replace(request, text=step.line, offered=step.moment))
    return _refused(_PRESSED_ALREADY) if reply.repeated else reply


def _refused(reason: str) -> Reply:
    return Reply(False, [Message(None, [Aside(reason)], passing=True)])
