"""Puts each character's next question, and acts on the answer."""

from collections.abc import Iterator

from oddie import Aside, Refusal, Step, Styled, View, clipped, listed, quote, resolve, whole_number
from oddie_game_files.language.effects import MakeMove
from oddie_game_files.language.errors import Misuse
from oddie_game_files.language.values import FieldOf, Value
from oddie_game_files.play import arguments, showing
from oddie_game_files.play.game import Game
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Question, State, reading
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Effect, Formula, Move, Result, Rulebook

_NUMBERS = ("one", "two", "three", "four", "five")
_ENOUGH = ("None of these", "No more")


def open_to(view: View[State]) -> Question | None:
    """The question that `choose` would answer: a character's own, or else the table's."""
    shown = [each for each in view.state.questions if each.is_shown]
    own = (each for name in view.characters for each in shown if each.asked == [name])
    return next(own, None) or next((each for each in shown if not each.asked and view.powers), None)


def steps(view: View[State]) -> Iterator[str]:
    question = open_to(view)
    if question is None:
        return
    # A group shares its buttons, so where questions differ each must say whose it is.
    shown = (each for each in view.state.questions if each.is_shown)
    is_shared = question.asked and any(
        (each.options, each.closed) != (question.options, question.closed) for each in shown
    )
    start = f"as {quote(question.actor)} choose" if is_shared else "choose"
    start = start if question.known_to.table else f"secret {start}"
    for index, label in enumerate(question.options):
        if index not in question.closed:
            if _is_of_numbers(question):
                yield f"{start} {label}"
            else:
                yield Step(f"{start} {index + 1}", note=clipped(label, 40))


def _is_of_numbers(question: Question) -> bool:
    """Such options are not numbered, or `choose 2` could mean two things."""
    return all(each.isdecimal() or each in _ENOUGH for each in question.options)


def leads_to_a_roll(book: Rulebook, move: Move) -> bool:
    """Whether one of its own effects has the same character make a move that rolls."""
    actions = (e.action for result in move.results for e in result.effects if isinstance(e, Effect))
    return any(isinstance(e, MakeMove) and not e.actor and book.moves[e.move].roll for e in actions)


def lapse(run: Run, actor: str) -> None:
    waiting = run.agenda.of(actor)
    for each in waiting:
        run.agenda.remove(each)
    if (character := run.game.character(actor)) and character.is_new:
        character.finish()
    if waiting and waiting[0].is_shown and None not in waiting[0].keys:
        left = f"The choice for {waiting[0].title} is left unmade." if waiting[0].title else ""
        words = left or f"The rest of {actor}'s sheet is left as it stands."
        run.teller.tell(Aside(words, prompt=True), to=waiting[0].known_to)


class Asker:
    def __init__(self, run: Run) -> None:
        self._run, self._game, self._book = run, run.game, run.game.book

    def _scope(self, question: Question) -> Scope:
        return Scope(self._game, question.actor, question.locals, question.hidden)

    def put_the_next(self) -> None:
        """Goes through what waits, until each character has a question or nothing left."""
        while question := self._next_unshown():
            self._run.agenda.begin_anew()
            self._with_its_roll(question, None)
        for character in self._game.state.characters:
            if character.is_new and not self._run.agenda.of(character.name):
                character.finish()
                self._show_sheet(character.name)
                # Making them has pushed any question to the table out of sight.
                for question in self._run.agenda.of("")[:1]:
                    self._with_its_roll(question, None)

    def _show_sheet(self, name: str) -> None:
        if turn := self._run.turn:
            self._run.teller.flush()
            table = turn.for_the_table()
            turn.tell(
                *showing.sheet(Game.of(self._book, table), name, with_shared=True, minor=True)
            )

    def _next_unshown(self) -> Question | None:
        firsts = {each.actor: each for each in reversed(self._game.state.questions)}
        return next((each for each in reversed(firsts.values()) if not each.is_shown), None)

    def answer(self, question: Question, typed: str) -> None:
        numbers = [whole_number(each) for each in typed.replace(",", " ").split()]
        if None in numbers or _is_of_numbers(question):
            labels = [typed] if None in numbers else map(str, numbers)
            options = question.options
            numbers = [options.index(resolve(each, options, "option")) + 1 for each in labels]
        if len(numbers) > question.picks:
            raise Refusal(f"That is too many. Choose {_in_words(question.picks)}.")
        for number in numbers:
            if not (number and 1 <= number <= min(len(question.options), len(question.keys))):
                raise Refusal(f"Choose a number from 1 to {len(question.options)}.")
            if number - 1 in question.closed:
                raise Refusal(f"“{question.options[number - 1]}” has been taken. Choose another.")
            question.closed.append(number - 1)
            self._with_its_roll(question, number - 1)

    def _with_its_roll(self, question: Question, index: int | None) -> None:
        """Puts a question, or with an index takes that option."""
        run = self._run
        last = next(
            (e for e in self._game.state.last_rolls.values() if e.id == question.roll), None
        )
        run.agenda.title, question.is_shown = question.title, False
        try:
            self._game.charge(20 + len(self._game.state.questions))
            with run.journalling(last):
                if question.kind == "options":
                    self._of_options(question, index)
                elif question.kind == "move":
                    self._of_a_move(question, index)
                else:
                    self._of_an_array(question, index)
                run.upkeep.settle()
        except Misuse as error:
            raise self._game.fault(("moves", question.source), error) from None

    def _put(
        self, question: Question, prompt: str, options: dict[str, Value] | None = None
    ) -> None:
        if options is not None:
            question.options, question.keys, question.closed = [*options], [*options.values()], []
        question.is_shown = True
        is_named = len(self._game.state.characters) > 1 and question.actor not in prompt
        left = [(i, each) for i, each in enumerate(question.options) if i not in question.closed]
        lines = [f"{index + 1}. {label}" for index, label in left]
        if _is_of_numbers(question):
            lines = [listed((label for _, label in left), "or")]
        self._run.teller.tell(
            Aside([Styled(f"{question.actor}: {prompt}" if is_named else prompt)], prompt=True),
            *(Aside(line, prompt=True) for line in lines),
            to=question.known_to,
        )
        self._run.data["options"] = question.options

    def _of_options(self, question: Question, index: int | None) -> None:
        result, scope = self._book.questions.get(question.source), self._scope(question)
        if result and index is not None:
            self._take(question, result, question.keys[index])
            return
        if result and not question.options:
            self._list_options(question, result, scope)
        left = [
            i
            for i, key in enumerate(question.keys)
            if i not in question.closed and self._is_open(result, key, scope)
        ]
        real = [index for index in left if question.keys[index] is not None]
        if result is None or not real or question.picks < 1:
            self._run.agenda.remove(question)
        elif len(left) <= question.picks and not result.optional:
            question.closed.append(left[0])
            self._take(question, result, question.keys[left[0]])
        else:
            taken = bool(question.closed)
            question.closed = [i for i in range(len(question.keys)) if i not in left]
            if result.optional:
                question.options[-1] = _ENOUGH[taken]
            self._put(question, self._prompt(question, result, scope, is_again=taken))

    def _list_options(self, question: Question, result: Result, scope: Scope) -> None:
        question.picks = scope.number(result.pick) if result.pick else 1
        question.keys = [i for i in range(len(result.options)) if self._is_open(result, i, scope)]
        labels = (result.options[key].label for key in question.keys if isinstance(key, int))
        question.options = [sentence(self._in_public(scope, each)) for each in labels]
        if result.optional:
            question.options.append(_ENOUGH[0])
            question.keys.append(None)

    def _in_public(self, scope: Scope, text: Formula) -> str:
        secrets = len(self._game.secrets_read)
        words = scope.text(text)
        if len(self._game.secrets_read) > secrets:
            raise self._game.fault(
                text.path, Misuse("a question would show a secret. Leave it out.")
            )
        return words

    def _is_open(self, result: Result | None, key: Value, scope: Scope) -> bool:
        if result is None or not isinstance(key, int) or not 0 <= key < len(result.options):
            return key is None
        return scope.holds(result.options[key].result.when)

    def _prompt(self, question: Question, result: Result, scope: Scope, *, is_again: bool) -> str:
        count = _in_words(question.picks)
        if is_again:
            return f"Choose {count} more."
        if result.ask:
            return self._in_public(scope, result.ask)
        return f"Choose up to {count}." if result.optional else f"Choose {count}."

    def _take(self, question: Question, result: Result, key: Value) -> None:
        scope = self._scope(question)
        question.picks = 0 if key is None else question.picks - 1
        if question.picks < 1:
            self._run.agenda.remove(question)
        if not self._is_open(result, key, scope):
            raise Refusal("That option is no longer open. Choose another.")
        if not isinstance(key, int):
            self._run.teller.tell(Aside("Nothing more is chosen.", prompt=True))
            return
        option, label = result.options[key], question.options[question.closed[-1]]
        if option.is_told and not option.result.texts:
            words = f"{question.actor} chooses: " if question.actor else "Chosen: "
            # One that only leads to another move is a turning in a menu, and no part of the story.
            actions = [getattr(each, "action", None) for each in option.result.effects]
            only_leads_on = bool(actions) and all(isinstance(each, MakeMove) for each in actions)
            echo = Aside([words, Styled(label)], prompt=only_leads_on)
            self._run.teller.tell(echo, to=question.known_to)
        self._run.data["chosen"] = label
        self._run.carry_out(option.result, scope)

    def _of_a_move(self, question: Question, index: int | None) -> None:
        move = self._book.moves.get(question.source)
        if index is not None:
            question.locals[question.argument] = question.keys[index]
            self._run.data["chosen"] = question.options[index]
        scope = self._scope(question)
        lacking = arguments.complete(scope.copy(), move) if move else None
        options = arguments.allowed(scope, lacking) if lacking and lacking.has_options else {}
        if lacking and options:
            question.argument, question.picks = lacking.name, 1
            notes = {words: arguments.note_on(lacking, value) for words, value in options.items()}
            labels = {
                sentence(f"{k}: {notes[k]}" if notes[k] else k): v for k, v in options.items()
            }
            ask = self._in_public(scope, lacking.ask) if lacking.ask else ""
            self._put(question, ask or f"Which {lacking.name.replace('_', ' ')}?", labels)
            return
        self._run.agenda.remove(question)
        if move:
            self._run.attempt(move, scope)

    def _of_an_array(self, question: Question, index: int | None) -> None:
        """The numbers are on the sheet all along. Each answer swaps the highest into its place."""
        scope = self._scope(question)
        fields = [
            FieldOf(question.actor, name) for name in question.locals if name in self._book.sheet
        ]
        numbers = {each: int(scope.stored(each, self._book.sheet[each.field])) for each in fields}
        if len(set(numbers.values())) < 2:
            self._run.agenda.remove(question)
            return
        best = max(numbers, key=numbers.__getitem__)
        chosen = None if index is None else question.keys[index]
        rules = self._book.sheet[best.field]
        shown = reading(numbers[best], rules.kind, rules.ladder)
        if isinstance(chosen, FieldOf) and chosen in numbers:
            self._run.writer.put(best, numbers[chosen])
            self._run.writer.put(chosen, numbers[best])
            self._run.teller.news(question.actor, f"{scope.title(chosen)} is", shown)
            del question.locals[chosen.field]
        else:
            options: dict[str, Value] = {sentence(scope.title(each)): each for each in fields}
            self._put(
                question, f"Which of {question.actor}'s {question.source} is {shown}?", options
            )


def _in_words(number: int) -> str:
    return _NUMBERS[number - 1] if 1 <= number <= len(_NUMBERS) else str(number)
