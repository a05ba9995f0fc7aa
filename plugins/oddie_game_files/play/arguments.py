"""A move's arguments: what each can be, how it is typed, and its value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from oddie import (
    Refusal,
    View,
    arg,
    clipped,
    fold,
    limits,
    listed,
    matches,
    nearest,
    quote,
    resolve,
)
from oddie_game_files.file.mistakes import some
from oddie_game_files.language import meanings
from oddie_game_files.language.values import Dice, EntryId, FieldOf, Someone, Value, Word
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope, id_of
from oddie_game_files.play.state import State
from oddie_game_files.rules.model import Formula, Move, Parameter, Rulebook

_PEOPLE = ("character", "anyone")


class Lacking(Refusal):
    """An argument was left out, and there is more than one thing that it could be, or none."""

    def __init__(self, parameter: Parameter, scope: Scope) -> None:
        name, names = parameter.name.replace("_", " "), list(allowed(scope, parameter))
        if names and not parameter.is_open:
            super().__init__(f"Say which {name}: {some(names)}.")
        elif parameter.kind in ("entry", "field"):
            super().__init__(f"There is no {name} for that yet.")
        elif parameter.kind in _PEOPLE:
            super().__init__("There is nobody for that yet.")
        else:
            super().__init__(f"Give the {name}.")
        self.parameter, self.scope = parameter, scope


def actor_in(view: View[State]) -> str:
    return next(iter(view.characters), "")


def reviser(view: View[State]) -> str:
    """Whose roll the speaker would revise. It may have put them out of play."""
    own = [view.acting] if view.acting else view.player.characters
    rolls = view.state.last_rolls
    return max((name for name in own if name in rolls), key=lambda name: rolls[name].id, default="")


def maker_of(move: Move, view: View[State]) -> str:
    return (reviser(view) if move.revision else "") or actor_in(view)


def scope_in(book: Rulebook, view: View[State]) -> Scope:
    return Scope(Game.of(book, view), actor_in(view))


def options(scope: Scope, parameter: Parameter) -> dict[str, Value]:
    """Each thing that it could name, under the words for it."""
    game, listed_in_file = scope.game, parameter.options
    scope.charge(len(listed_in_file))
    match parameter.kind:
        case "number":
            return {digits: int(digits) for digits in listed_in_file}
        case "dice":
            return {dice: scope.read_dice(dice) for dice in listed_in_file}
        case "entry" | "text":
            entries = (e for kind in listed_in_file for e in game.entries(kind, scope.actor))
            return {each.name: id_of(each) for each in sorted(entries, key=lambda each: each.id)}
        case "field" | "any field":
            named = (k for k, line in game.lines(scope.actor).items() if line.is_players)
            names = (*listed_in_file, *(named if parameter.kind == "any field" else ()))
            return {k.replace("_", " "): _field(scope, k) for k in names}
        case "rung":
            return {word: Word(word, parameter.ladder[word]) for word in listed_in_file}
        case "character" | "anyone":
            foes = game.foes if parameter.kind == "anyone" else ()
            return {name: Someone(name) for name in (*game.party, *foes)}
    return {word: word for word in listed_in_file}


def _field(scope: Scope, name: str) -> FieldOf:
    return FieldOf("" if name in scope.game.book.shared else scope.actor, name)


def allowed(scope: Scope, parameter: Parameter) -> dict[str, Value]:
    """Those of `options` for which its `when` holds."""
    found = options(scope, parameter)
    return {words: value for words, value in found.items() if _allows(scope, parameter, value)}


def _allows(scope: Scope, parameter: Parameter, value: Value) -> bool:
    if parameter.when is None:
        return True
    return Scope(scope.game, scope.actor, scope.locals | {parameter.name: value}).holds(
        parameter.when
    )


def note_on(parameter: Parameter, value: Value) -> str:
    if isinstance(value, FieldOf):
        return parameter.options.get(value.field, "")
    word = value.text if isinstance(value, Word) else value
    return parameter.options.get(str(word), "") if isinstance(word, str | int | Dice) else ""


def declared(book: Rulebook, move: Move) -> list[arg.Argument]:
    """Any with options may be left out of the line, so that they can be offered."""

    def names(parameter: Parameter, view: View[State]) -> dict[str, str]:
        found = options(Scope(Game.of(book, view), maker_of(move, view)), parameter)
        return {words: note_on(parameter, value) for words, value in found.items()}

    return [_declared(each, partial(names, each)) for each in move.parameters.values()]


@dataclass(eq=False, repr=False, kw_only=True)
class _Number(arg.Number):
    """A number, or the word that a ladder has for it."""

    ladder: dict[str, int]

    def read(self, words: Sequence[Any], view: View[Any], exactly: bool) -> tuple[Any, int]:
        for word in matches(words[0].whole, self.ladder, exactly=True):
            return self.ladder[word], 1
        return super().read(words, view, exactly)


class _Field(arg.Choice):
    """Rulebooks say “roll +edge”, so a field's name may have that plus."""

    def read(self, words: Sequence[Any], view: View[Any], exactly: bool) -> tuple[Any, int]:
        if (name := words[0].text.removeprefix("+"))[:1].isalpha():
            words = [replace(words[0], text=name), *words[1:]]
        return super().read(words, view, exactly)


def _declared(
    parameter: Parameter, names: Callable[[View[State]], Mapping[str, str]]
) -> arg.Argument:
    name, kind = parameter.name, parameter.kind
    may_lack = parameter.has_options or not parameter.is_required
    keys: dict[str, Any] = {"optional": may_lack, "option": parameter.named, "spaced": True}
    match kind:
        case "bonus":
            return arg.Bonus(name)
        case "flag":
            return arg.Flag(name)
        case "number":
            return _Number(name, parameter.low, parameter.high, ladder=parameter.ladder, **keys)
        case "text":
            return arg.Text(name, names, longest=limits.TITLE_CHARACTERS, **keys)
        case "word" | "dice":
            return arg.Name(name, **keys)
        case "field":
            return _Field(name, names, **keys)
        case "any field":
            return arg.Name(name, names, **keys)
    return arg.Choice(name, names, **keys)


def values_of(scope: Scope, move: Move, typed: Mapping[str, Any]) -> dict[str, Value]:
    """The values of the arguments that a player gave."""
    given: dict[str, Value] = {}
    for name, parameter in move.parameters.items():
        word = typed.get(name)
        if word is None or (parameter.kind in ("bonus", "flag") and not word):
            continue
        if parameter.kind == "dice":
            _refuse_a_stranger(scope, move, typed, word)
            given[name] = scope.read_dice(word)
        elif parameter.kind == "any field":
            _refuse_a_bare_character(scope, move, word)
            given[name] = _any_field(scope, parameter, word)
        elif parameter.kind == "text" and matches(word, known := options(scope, parameter)):
            given[name] = known[resolve(word, known, name)]
        elif parameter.has_options and not parameter.is_open:
            known = options(scope, parameter)
            given[name] = known[word if word in known else resolve(word, known, name)]
        else:
            given[name] = word if isinstance(word, str) else int(word)
    return given


def _refuse_a_stranger(scope: Scope, move: Move, typed: Mapping[str, Any], dice: str) -> None:
    """A name that is nobody's is passed over, and comes here in front of the dice."""
    if name := dice.rpartition(" ")[0]:
        for each in move.parameters.values():
            if each.kind in _PEOPLE and typed.get(each.name) is None:
                resolve(name, options(scope, each), "character")


def _refuse_a_bare_character(scope: Scope, move: Move, typed: str) -> None:
    """Or `piloting Bo` would be taken for a skill that nobody has."""
    field, _, last = typed.rpartition(" ")
    if field and matches(last, scope.game.party, exactly=True):
        for each in (e for e in move.parameters.values() if e.kind in _PEOPLE and e.named):
            raise Refusal(f"{last} is a character. Write “{clipped(field)} {each.name} {last}”.")


def _any_field(scope: Scope, parameter: Parameter, typed: str) -> Value:
    """A name that the character lacks is taken as it is, unless it looks like a slip."""
    known = options(scope, parameter)
    if matches(typed, known):
        return known[resolve(typed, known, parameter.name)]
    close = slips(typed, known)
    if close or fold(typed) in scope.game.book.sheet or not fold(typed)[:1].isalpha():
        fix = f"Did you mean {close[0]}?" if close else "Name one in a word or two."
        raise Refusal(f"There is no {parameter.name} “{clipped(typed)}”. {fix}")
    return FieldOf(scope.actor, fold(typed))


def slips(typed: str, names: Iterable[str]) -> list[str]:
    """The names that it could be a slip of the finger for."""
    return [each for each in nearest(fold(typed), names) if _is_a_slip_for(fold(typed), fold(each))]


def _is_a_slip_for(typed: str, name: str) -> bool:
    """One letter is missing, spare or out of place. A changed one often makes another word."""
    short, long = sorted((typed, name), key=len)
    return sorted(typed) == sorted(name) or any(
        long[:i] + long[i + 1 :] == short for i in range(len(long))
    )


def fitted(scope: Scope, parameter: Parameter, value: Value) -> Value:
    """What an effect or a default gives, as if a player had typed it."""
    if parameter.kind in ("field", "any field") and isinstance(value, FieldOf):
        return value if value.holder == "" else FieldOf(scope.actor, value.field)
    value = meanings.content(value, scope)
    if parameter.kind == "rung" and isinstance(value, int):
        return Word(next((w for w, n in parameter.ladder.items() if n == value), str(value)), value)
    if isinstance(value, str) and parameter.kind == "any field" and fold(value):
        return FieldOf(scope.actor, fold(value))
    if isinstance(value, str) and parameter.has_options:
        known = options(scope, parameter)
        return next((known[each] for each in matches(value, known, exactly=True)), value)
    return meanings.number(value, scope) if parameter.kind in ("number", "bonus") else value


def complete(scope: Scope, move: Move) -> Parameter | None:
    """Puts defaults and only options in the scope. Gives the first that is still lacking."""
    for name, parameter in move.parameters.items():
        if name in scope.locals:
            continue
        if parameter.default:
            scope.locals[name] = _default(scope, parameter, parameter.default)
        elif not parameter.is_required:
            scope.locals[name] = 0 if parameter.kind in ("bonus", "flag") else None
        elif parameter.kind == "any field" or parameter.is_open:
            return parameter
        elif len(only := allowed(scope, parameter)) == 1:
            (scope.locals[name],) = only.values()
        elif parameter.may_have_none and not allowed(scope, parameter):
            scope.locals[name] = None
        else:
            return parameter
    return None


def _default(scope: Scope, parameter: Parameter, default: Formula) -> Value:
    return scope.work_out(default, lambda value, _: fitted(scope, parameter, value))


def ready(scope: Scope, move: Move, given: Mapping[str, Value]) -> None:
    """Completes a player's arguments, or refuses the move."""
    if lacking := complete(scope, move):
        raise Lacking(lacking, scope)
    check_allowed(scope, move, given)
    if (reason := unmet_need(scope, move)) is not None:
        raise Refusal(reason)


def check_allowed(scope: Scope, move: Move, given: Mapping[str, Value]) -> None:
    for name, value in given.items():
        parameter = move.parameters[name]
        if not _allows(scope, parameter, value):
            others = listed(allowed(scope, parameter), "or")
            fix = f"Choose {others}." if others else "None can be."
            raise Refusal(f"“{meanings.text(value, scope)}” cannot be the {name} now. {fix}")


def unmet_need(scope: Scope, move: Move) -> str | None:
    """The refusal of the first need that does not hold."""
    return next((scope.text(reason) for need, reason in move.needs if not scope.holds(need)), None)


def typed(move: Move, given: Mapping[str, Value]) -> str:
    """Arguments as a player would type them."""
    words = []
    for name, parameter in move.parameters.items():
        if name not in given:
            continue
        value = given[name]
        if parameter.kind in ("flag", "bonus"):
            words.append(name if parameter.kind == "flag" else f"{value:+}")
        else:
            word = quote(spoken(value)) if parameter.kind != "text" else spoken(value)
            words.append(f"{name} {word}" if parameter.named else word)
    return " ".join(words)


def spoken(value: Value) -> str:
    match value:
        case FieldOf(field=name):
            return name.replace("_", " ")
        case EntryId(title=words) | Word(text=words) | Someone(name=words):
            return words
    return str(value)
