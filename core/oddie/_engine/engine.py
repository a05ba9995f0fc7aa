"""The way into the core. A command commits whole or not at all, and before its reply."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from oddie import limits
from oddie._declarations.info import CommandInfo
from oddie._declarations.step import lines_of, notes_of
from oddie._declarations.view import View
from oddie._dice.command_dice import CommandDice, FacesWanted
from oddie._engine import (
    buttons,
    confirmation,
    corrections,
    delivery,
    dispatch,
    forwarding,
    hearing,
    inspection,
    joining,
    output,
    prose,
    real_dice,
    recording,
    timers,
)
from oddie._engine.confirmation import ConfirmationWanted
from oddie._engine.contention import Contention
from oddie._engine.context import CommandContext, RunOptions
from oddie._engine.execution import Execution
from oddie._engine.faults import LoggerSource, usual_logger
from oddie._engine.game_view import GameView, execution_of, onlookers_view
from oddie._engine.menus import menu
from oddie._engine.outbox import Outbox
from oddie._engine.prose import NotForOddie
from oddie._engine.registry import Registry
from oddie._engine.reply_draft import ReplyDraft
from oddie._engine.request import Completion, Glance, Message, Place, Player, Reply, Request
from oddie._engine.settings import journals_chat
from oddie._engine.steps import NextSteps
from oddie._engine.unit_of_work import UnitOfWork
from oddie._engine.waiting import awaited_characters
from oddie._errors import FAULTS, PluginError, Refusal, StoreError, StoreRejected
from oddie._messages.advice import advice
from oddie._messages.audience import ONLOOKER, TABLE, Audience, Viewer
from oddie._messages.told import Told
from oddie._messages.wording import printable
from oddie._saves.archive import Archive
from oddie._system import Status
from oddie.ports import Clock, Dice, Store

_ATTEMPTS = 100
"""How often a command is run again when another process got to its game first."""
_LINE_READERS = (
    corrections.prepared,
    real_dice.prepared,
    confirmation.prepared,
    prose.prepared,
    joining.prepared,
    forwarding.prepared,
)
"""Each may find that a request stands for another line than its own text, or another game."""


class Engine:
    """Runs commands. It holds no game in memory, and any thread may call it.

    `Catalogue.engine` makes one.
    """

    def __init__(
        self,
        registry: Registry,
        store: Store,
        dice: Dice,
        clock: Clock,
        *,
        strict: bool = False,
        sleep: Callable[[float], None] | None = None,
        logger: LoggerSource | None = None,
    ) -> None:
        self._logger = logger or usual_logger
        self._registry = registry
        self._store = store
        self._dice = dice
        self._clock = clock
        self._strict = strict
        self._sleep = sleep

    def handle(self, request: Request) -> Reply:
        """Runs one command. Raises `StoreError`, having changed nothing, if the store fails."""
        contention = Contention(self._store, self._clock, self._sleep)
        rejection: Refusal | None = None
        memo: dict[str, Any] = {}
        for _ in range(_ATTEMPTS):
            if delivery.was_handled(self._store, request):
                return Reply(True, (), repeated=True)
            try:
                execution, reply = self._attempt(request, rejection, memo)
                reply = delivery.queue(execution, reply)
                if contention.commit(execution.work, execution.context.now):
                    return reply
            except NotForOddie:
                return Reply(True, ())
            except StoreRejected as error:
                if rejection:
                    raise
                rejection = Refusal(str(error))
        raise StoreError("This game is too busy just now. Nothing was changed; send that again.")

    def run_timers(self) -> None:
        """Sends the nudges and keeps the deadlines that are due. Any process may call it."""
        for request in timers.due(self._store, self._clock.now()):
            self.handle(request)

    def overhears(self, place: Place) -> bool:
        """Whether a group has asked for its talk to be journaled. If not, pass none of it on."""
        # This is asked of all talk, within nobody's share, so it must not read a game's rules.
        archive = Archive(self._store)
        id = archive.playing(place.id)
        game = archive.readable_game(id) if id else None
        return game is not None and place.id in game.places and journals_chat(game)

    def glance(self, player: Player, place: Place) -> Glance:
        """The place's game at a glance. Its fields hold no secret, whoever asks."""
        execution = self._begin(Request(player, place, ""))
        work, view = execution.work, onlookers_view(execution)
        try:
            phase = view.phase
            status = inspection.status(view, work)
            steps = NextSteps(execution).of(work.roster.speaker.id)
            waiting = awaited_characters(view, work)
        except FAULTS:  # The next command will say what is wrong with this game.
            phase, status, steps, waiting = "", Status(), [], []
        return Glance(
            work.game.name if work.archive.is_saved(work.game) else None,
            phase,
            status.fields,
            lines_of(steps),
            {command.name: command.summary for command in work.commands.values()},
            work.game.places,
            real_dice.awaited(work) is not None,
            work.moment,
            work.game.system,
            waiting,
            menu(view),
        )

    def complete(
        self,
        player: Player,
        place: Place,
        line: str,
        *,
        openly: bool = False,
        is_in: Callable[[str], bool] = bool,
    ) -> list[Completion]:
        """Ways to finish a line's last word. `openly`: others are looking, so give no secret.

        `is_in` is as in `Request`.
        """
        from oddie._engine.completion import complete

        try:
            view = self._view(Request(player, place, "", is_in=is_in), ONLOOKER if openly else None)
            return complete(line, view, execution_of(view).work.commands)
        except Refusal:
            return []
        except FAULTS:
            if self._strict:
                raise
            self._logger().exception("completing %r failed", line)
            return []

    def view(self, player: Player, place: Place, viewer: Viewer | None = None) -> View[Any]:
        """The place's game as it now stands, as the player sees it or as `viewer` would."""
        return self._view(Request(player, place, ""), viewer)

    def next_steps(self, player: Player, place: Place) -> list[str]:
        """Command lines that the player could send now."""
        execution = self._begin(Request(player, place, ""))
        return lines_of(NextSteps(execution).of(execution.work.roster.speaker.id))

    def commands(self, system: str = "") -> Sequence[CommandInfo]:
        """The commands of one system's games, or with no system those that all games have."""
        described = self._registry.rules.loaded(system).command_info
        return [each for name, each in described.items() if name == each.name]

    def outbox(self, network: str) -> Outbox:
        """The messages that wait to be sent on a network."""
        return Outbox(self._store, network)

    def _view(self, request: Request, viewer: Viewer | None) -> View[Any]:
        execution = self._begin(request)
        roster = execution.work.roster
        return GameView(execution, roster.speaker.id, viewer or roster.speakers_viewer)

    def _begin(self, request: Request, memo: dict[str, Any] | None = None) -> Execution:
        line = printable(request.text).strip()
        context = CommandContext(
            request,
            self._registry,
            self._clock.now(),
            line,
            self._logger,
            {} if memo is None else memo,
        )
        work = UnitOfWork(context, self._store)
        return Execution(context, work, ReplyDraft(), CommandDice(self._dice))

    def _attempt(
        self, request: Request, rejection: Refusal | None, memo: dict[str, Any]
    ) -> tuple[Execution, Reply]:
        """What stops a command is answered from a fresh execution, so its changes are dropped."""
        execution = self._begin(request, memo)
        if rejection:
            return execution, _refuse(execution, rejection)
        try:
            buttons.check_game(execution)
            for prepared in _LINE_READERS:
                execution = prepared(execution)
            return execution, _run(execution)
        except ConfirmationWanted as wanted:
            stop: Refusal | ConfirmationWanted = wanted
        except FacesWanted as wanted:
            fresh = self._begin_again(execution)
            return fresh, real_dice.ask(fresh.work, execution, wanted)
        except Refusal as error:
            stop = prose.offering_a_note(self._begin_again(execution), error)
        except (StoreError, NotForOddie):
            raise
        except FAULTS as error:
            if self._strict:
                raise
            self._logger().exception("a command failed in a game of %s", execution.work.game.system)
            stop = _fault(execution, error)
        fresh = self._begin_again(execution)
        if isinstance(stop, ConfirmationWanted):
            return fresh, confirmation.ask(fresh, execution.context.line, stop)
        return fresh, _refuse(fresh, stop)

    def _begin_again(self, stopped: Execution) -> Execution:
        return replace(self._begin(stopped.context.request), reply=stopped.reply.scratch())


def _run(execution: Execution) -> Reply:
    request, work = execution.context.request, execution.work
    if len(request.text) > limits.LINE_CHARACTERS:
        raise Refusal(f"A command can be {limits.LINE_CHARACTERS:,} characters at most.")
    dispatch.run(execution, execution.context.line or "help", RunOptions())
    execution.dice.check_all_used()
    output.check(execution.reply)
    if work.entry:
        recording.record(execution, work.entry)
    return _answer(execution, ok=True)


def _answer(execution: Execution, *, ok: bool) -> Reply:
    output.shorten(execution.reply)
    steps, work = NextSteps(execution), execution.work
    messages = list(hearing.messages(execution, steps.of))
    own = steps.of(work.roster.speaker.id)
    return Reply(
        ok,
        messages,
        lines_of(own),
        execution.reply.data,
        work.moment,
        notes=notes_of(own),
        referee=work.game.referee == work.roster.speaker.id,
    )


def _fault(execution: Execution, error: BaseException) -> Refusal:
    # An exception's own text may quote a secret, so only a PluginError's is shown.
    cause = error if isinstance(error, PluginError) else type(error).__name__
    if owner := execution.work.after_hook_owner:
        return Refusal(
            f"That hit a fault in the plugin “{owner}”, which runs after every command ({cause}). "
            "Nothing was changed. Mend or remove that plugin. The details are in Oddie's log file."
        )
    return Refusal(
        f"That hit a fault in {execution.work.system.title} or another plugin ({cause}). "
        "Nothing was changed. The details are in Oddie's log file, for a bug report."
    )


def _refuse(execution: Execution, refusal: Refusal) -> Reply:
    roster, blocks = execution.work.roster, [advice(refusal.reason)]
    private = hearing.is_confidential(execution.reply)
    audience = Audience(players=(roster.speaker.id,)) if private else TABLE
    execution.reply.told.append(Told(audience, blocks))
    execution.reply.passing = True
    execution.reply.offers += [(audience, line) for line in refusal.offers]
    try:
        reply = _answer(execution, ok=False)
    except StoreError:
        raise
    except FAULTS:  # The system's next steps are what is broken.
        to = roster.recipient(roster.speaker.id) if private else None
        reply = Reply(False, [Message(to, blocks)])
    return replace(reply, asking=real_dice.awaited(execution.work) is not None)
