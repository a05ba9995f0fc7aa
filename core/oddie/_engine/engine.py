"""The door into the core. A command commits whole or not at all, and before its reply."""

import logging
from typing import Any

from msgspec import MsgspecError, json
from msgspec.structs import replace

from oddie import limits
from oddie._declarations.system import Status
from oddie._dice.cup import FacesWanted
from oddie._engine import dispatch, real_dice, recording
from oddie._engine.answering import answer
from oddie._engine.catalogue import Catalogue
from oddie._engine.completion import complete
from oddie._engine.outbox import Outbox
from oddie._engine.post import post, was_handled
from oddie._engine.request import Completion, Glance, Message, Place, Player, Reply, Request
from oddie._engine.sitting import Sitting
from oddie._engine.steps import steps_for
from oddie._engine.turn import Manner
from oddie._engine.vetting import FAULTS
from oddie._engine.view import View
from oddie._errors import Conflict, PluginError, Refusal, StoreError
from oddie._messages.audience import ONLOOKER, TABLE, Audience
from oddie._messages.blocks import Aside, Span, Styled
from oddie._saves.archive import Archive
from oddie._saves.game import Asking
from oddie._saves.log import Told
from oddie.ports import Clock, Dice, Store

_log = logging.getLogger("oddie")

_TOLD = json.Decoder(list[Told])
_ATTEMPTS = 100
"""How often a command is run again when another process got to its game first."""


class Engine:
    """Runs commands. It holds no game in memory, and any thread may call it."""

    def __init__(
        self, catalogue: Catalogue, store: Store, dice: Dice, clock: Clock, *, strict: bool = False
    ) -> None:
        """`strict` lets a plugin's exception through, where a player would get a refusal."""
        self._strict = strict
        self._catalogue = catalogue
        self._store = store
        self._dice = dice
        self._clock = clock

    def handle(self, request: Request) -> Reply:
        """Runs one command. Raises `StoreError`, having changed nothing, if the store fails."""
        for _ in range(_ATTEMPTS):
            if was_handled(self._store, request):
                return Reply(True, (), repeated=True)
            sitting, reply = self._attempt(request)
            post(sitting, reply)
            try:
                if sitting.archive.writes:
                    self._store.commit(sitting.archive.writes)
            except Conflict:
                continue
            return reply
        raise StoreError("This game is too busy just now. Nothing was changed; send that again.")

    def glance(self, player: Player, place: Place) -> Glance:
        """The place's game at a glance. Its fields hold no secret, whoever asks."""
        sitting = self._sit(Request(player, place, ""))
        view: View[Any] = View(sitting, sitting.speaker.id, ONLOOKER)
        try:
            phase = view.phase
            status = sitting.system.status(view) if sitting.system.status else Status()
            steps = steps_for(sitting, sitting.speaker.id)
        except FAULTS:  # The next command will say what is wrong with this game.
            phase, status, steps = "", Status(), []
        return Glance(
            sitting.game.name if sitting.archive.is_saved(sitting.game) else None,
            phase,
            status.fields,
            steps,
            {command.name: command.summary for command in sitting.commands.values()},
            sitting.game.places,
            real_dice.awaited(sitting) is not None,
            sitting.moment,
        )

    def complete(
        self, player: Player, place: Place, line: str, *, openly: bool = False
    ) -> list[Completion]:
        """Ways to finish a line's last word. `openly`: others are looking, so give no secret."""
        try:
            sitting = self._sit(Request(player, place, ""))
            viewer = ONLOOKER if openly else sitting.viewer(sitting.speaker.id)
            return complete(line, View(sitting, sitting.speaker.id, viewer))
        except FAULTS:
            _log.exception("completing %r failed", line)
            return []

    def outbox(self, network: str) -> Outbox:
        """The messages that wait to be sent on a network."""
        return Outbox(self._store, network)

    def _sit(self, request: Request) -> Sitting:
        return Sitting(
            request, self._catalogue, Archive(self._store), self._dice, self._clock.now()
        )

    def _attempt(self, request: Request) -> tuple[Sitting, Reply]:
        sitting = self._sit(request)
        try:
            return sitting, _run(sitting)
        except FacesWanted as wanted:
            fresh = self._sit(request)
            return fresh, _ask(fresh, sitting, wanted)
        except Refusal as refusal:
            reason = refusal
        except StoreError:
            raise
        except FAULTS as error:
            if self._strict:
                raise
            _log.exception("a command failed in a game of %s", sitting.game.system)
            # An exception's own text may quote a secret, so only a PluginError's is shown.
            cause = error if isinstance(error, PluginError) else type(error).__name__
            reason = Refusal(
                f"That hit a fault in {sitting.system.title} or another plugin ({cause}). "
                "Nothing was changed. The details are in Oddie's log file, for a bug report."
            )
        fresh = self._sit(request)
        return fresh, _refuse(fresh, reason, sitting.veiled)


def _run(sitting: Sitting) -> Reply:
    request = sitting.request
    if request.offered and request.offered != sitting.moment:
        raise Refusal("That is out of date: the game has moved on. Use the latest message.")
    if len(request.text) > limits.LINE_CHARACTERS:
        raise Refusal(f"A command can be {limits.LINE_CHARACTERS:,} characters at most.")
    real_dice.prepare(sitting, View(sitting, sitting.speaker.id, ONLOOKER))
    dispatch.run(sitting, sitting.line or "help", Manner(sitting.speaker.id))
    sitting.cup.check_spent()
    _check_output(sitting)
    if sitting.deed:
        recording.record(sitting, sitting.deed)
    return answer(sitting)


def _check_output(sitting: Sitting) -> None:
    """What could not be sent, or read back from the log, must not be committed."""
    try:
        json.encode(sitting.data)
        _TOLD.decode(json.encode([*sitting.told, Told(TABLE, sitting.private or ())]))
    except (MsgspecError, TypeError) as error:
        raise PluginError(f"a block or some data has a value of the wrong type: {error}") from None


def _ask(sitting: Sitting, stopped: Sitting, wanted: FacesWanted) -> Reply:
    cup, game = stopped.cup, sitting.game
    game.asking[sitting.speaker.id] = Asking(stopped.line, cup.answers, cup.tape, game.revision)
    recording.save(sitting)
    how: list[Span] = [
        "Answer ",
        Styled(f"{real_dice.ANSWER} N", "code"),
        "; with no number, Oddie rolls.",
    ]
    blocks = [Aside([Styled(real_dice.question(wanted))]), Aside(how)]
    steps = [real_dice.ANSWER]
    message = Message(sitting.reader(sitting.speaker.id) if stopped.veiled else None, blocks, steps)
    data = {"awaiting": {"dice": wanted.dice, "count": wanted.count}}
    return Reply(True, [message], steps, data, sitting.moment, asking=True)


def _refuse(sitting: Sitting, refusal: Refusal, veiled: bool) -> Reply:
    audience = Audience(players=(sitting.speaker.id,)) if veiled else TABLE
    blocks = [Aside(refusal.reason)]
    sitting.told = [Told(audience, blocks)]
    sitting.offers = [(audience, line) for line in refusal.offers]
    try:
        reply = answer(sitting, ok=False)
    except StoreError:
        raise
    except FAULTS:  # The system's next steps are what is broken.
        reply = Reply(
            False, [Message(sitting.reader(sitting.speaker.id) if veiled else None, blocks)]
        )
    return replace(reply, asking=real_dice.awaited(sitting) is not None)
