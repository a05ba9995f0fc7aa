"""A rulebook as a game system."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from oddie import Aside, Block, CommandInfo, Refusal, Rule, Status, System, Turn, View
from oddie.formats import GameSource
from oddie.parts import Party
from oddie_game_files import limits
from oddie_game_files.language.effects import End
from oddie_game_files.play import showing, turns
from oddie_game_files.play.commands import Commands
from oddie_game_files.play.game import Game, RuleFault
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Character, State
from oddie_game_files.play.steps import Steps
from oddie_game_files.rules.lines import as_label, as_list
from oddie_game_files.rules.model import Rulebook

_NAMES = ("Wren", "Ash", "Juno", "Pike", "Moss", "Tamsin")
_CHANGE_NO_SHEET = ("note", "speech", "question", "roll", "table", "scene", "session", "opening")


def system_of(book: Rulebook, source: GameSource) -> System[State]:
    return _Maker(book).system(source)


class _Maker:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._steps = Steps(book)
        self._commands = Commands(book, self._steps)
        self._party: Party[State, Character] = Party(
            lambda state: state.characters,
            names=book.file.game.names or _NAMES,
            show=self._sheet,
            details=self._details,
            data=lambda view, each: showing.data(Game.of(book, view), each.name),
        )

    def system(self, source: GameSource) -> System[State]:
        book, about = self._book, self._book.file.game
        commands = [*self._commands.all(), self._party.sheet_command()]
        acting = {each.name: ["over"] for each in commands if not each.reads}
        can_end = any(isinstance(each.action, End) for each in book.effects)
        return System(
            name=about.name,
            title=book.title,
            summary=about.summary or "A game from a file.",
            credit=about.credit,
            group=about.group,
            source=source,
            state=State,
            commands=commands,
            phases={"playing": acting, "over": {}} if can_end else {"playing": {}},
            phase=lambda state: "over" if state.is_over and can_end else "playing",
            start=self._start,
            steps=lambda view: [*self._party.join_steps(view), *self._steps.of(view)],
            status=self._status,
            waiting=self._waiting if book.turn_order else None,
            tables=list(book.tables.values()),
            rules=[
                *self._rules("rule", book.file.rules),
                *self._rules("ruling", book.file.rulings),
            ],
            party=self._party,
            marks_secret_arguments=True,
            after=self._after,
            validate=_validate,
            situation=State.situation,
            inspiration=about.inspiration,
        )

    def _rules(self, kind: Literal["rule", "ruling"], written: dict[str, Any]) -> Iterator[Rule]:
        return (
            Rule(as_label(topic), kind, text)
            for topic, each in written.items()
            for text in as_list(each)
        )

    def _start(self, turn: Turn[State]) -> None:
        if self._book.file.game.summary and not (self._book.start and self._book.start.texts):
            turn.tell(Aside(self._book.file.game.summary))
        with self._commands.running(turn) as run:
            if self._book.start:
                run.happen(self._book.start, Scope(run.game))
            for field in self._book.shared.values():
                if field.choices:
                    run.carry_out(field.choices, Scope(run.game))

    def _after(self, turn: Turn[State], command: CommandInfo) -> None:
        """`track`, `tick`, `claim` or `update` may have changed what the rules watch."""
        if command.provider != "game" and command.kind not in _CHANGE_NO_SHEET:
            try:
                with self._commands.running(turn) as run:
                    run.game.note_a_change()
            except RuleFault as fault:  # No file may stop `pause`, or the import that mends it.
                turn.tell(Aside(fault.reason, prompt=True))

    def _sheet(self, view: View[State], character: Character) -> Iterator[Block]:
        is_last = character.name == view.state.characters[-1].name
        return showing.sheet(Game.of(self._book, view), character.name, with_shared=is_last)

    def _details(self, view: View[State], character: Character) -> Iterator[Block]:
        game = Game.of(self._book, view)
        if character.name != view.state.characters[-1].name:
            yield from showing.shared_sheet(game)
        for kind in self._book.collections:
            for entry in game.entries(kind, character.name):
                yield from showing.details(Scope(game, character.name), entry)

    def _status(self, view: View[State]) -> Status:
        return showing.status(Game.of(self._book, view))

    def _waiting(self, view: View[State]) -> list[str]:
        with suppress(Refusal):
            if not view.state.is_over and (mover := turns.whose_turn(Game.of(self._book, view))):
                return [mover]
        return []


def _validate(view: View[State]) -> None:
    state = view.state
    names = [each.name for each in state.characters]
    ids = [each.id for each in (*state.tracks, *state.items, *state.questions)]  # type: ignore[attr-defined]
    flaws = {
        "its sheets are not those of its cast": sorted(names) != sorted(view.cast),
        "a line is on the wrong sheet": any(
            e.sheet != c.name for c in state.characters for e in c.lines
        )
        or any(each.sheet for each in state.shared),
        "it has too many things": len(state.tracks) + len(state.items) > 2 * limits.THINGS,
        "two things have one number": len(set(ids)) < len(ids) or max(ids, default=0) > state.ids,
        "a track has no size that can be drawn": any(
            not (each.box >= 1 and 0 <= each.filled <= each.segments <= limits.TICKS)
            for each in state.tracks
        ),
        "a question has lost its options": any(
            len(e.options) != len(e.keys) for e in state.questions
        ),
    }
    for flaw, is_there in flaws.items():
        if is_there:
            raise ValueError(flaw)
