"""Makes a character: from what the player gave, from rolls, and from questions."""

from oddie import (
    Aside,
    Refusal,
    Turn,
    clipped,
    fold,
    limits,
    matches,
    unquoted,
    whole_number,
    words,
)
from oddie.parts import SheetEntry
from oddie_game_files import limits as file_limits
from oddie_game_files.file.mistakes import guess, some
from oddie_game_files.language.values import FieldOf
from oddie_game_files.play.running import Run
from oddie_game_files.play.scope import Scope, bounds
from oddie_game_files.play.state import Character, State, Stored, number_for, reading
from oddie_game_files.rules.lines import as_name
from oddie_game_files.rules.model import Field, Rulebook


def example(book: Rulebook) -> str:
    """A way to give a value, for help."""
    if book.open_field and book.open_field.kind == "die":
        return "climbing=d8"
    numbers = (e for e in book.sheet.values() if e.kind == "number" and not e.value and e.shown)
    return next((f"{each.name}=2" for each in numbers), "")


def name_and_values(book: Rulebook, line: str) -> tuple[str, str]:
    typed = words(line)
    end = next((each.start for each in typed if each.key), len(line))
    name, named = unquoted(line[:end]).strip(" ,"), [each for each in typed if each.start < end]
    if not fold(name) or len(name) > limits.NAME_CHARACTERS:
        raise Refusal(
            f"Give a name of 1 to {limits.NAME_CHARACTERS} characters, as in `join Wren`."
        )
    if "=" in name:
        raise Refusal("A name cannot have “=”. Write a field of two words like lock-picking=…")
    for each in named[1:]:
        if (
            as_name(each.typed.rstrip(":+-0123456789")) in book.sheet
            and not each.typed[0].isupper()
        ):
            raise Refusal(f"Write each value with =, as in `join Wren {example(book)}`.")
    return name, line[end:]


def read_value(turn: Turn[State], rules: Field, entry: SheetEntry) -> Stored:
    if rules.value:
        raise Refusal(f"{entry.name} is worked out from other values. Leave it out.")
    if rules.kind == "text":
        return entry.value
    number = number_for(entry.value, rules.kind, rules.ladder)
    number = whole_number(entry.value) if number is None else number
    if number is None and rules.kind == "number" and entry.kind != "text":
        number = turn.roll_dice(entry.value, entry.name, tell=True).total
    if number is None or abs(number) > file_limits.NUMBER:
        wanted = {"flag": "yes or no", "die": "a die such as d8"}.get(rules.kind, "a number")
        wanted = some(rules.ladder) if rules.ladder else wanted
        raise Refusal(f"For {entry.name}, give {wanted}, not “{clipped(entry.value)}”.")
    return -number if entry.kind == "-" else number


def _given(turn: Turn[State], book: Rulebook, text: str) -> dict[str, Stored]:
    given: dict[str, Stored] = {}
    for entry in SheetEntry.read(text):
        name = as_name(entry.name)
        rules = book.sheet.get(name) or book.shared.get(name)
        is_own_name = book.open_field and (book.open_field.kind != "die" or entry.value[:1] in "dD")
        if rules is None and is_own_name and len(given) < file_limits.FIELDS:
            rules, name = book.open_field, fold(name)
        if rules is None:
            known = [k for k, each in book.sheet.items() if not each.value]
            fix = guess(name, known) or (f"Use {some(known)}." if known else "Leave it out.")
            fix = f"For one of your own, write {name}=d8." if book.open_field else fix
            raise Refusal(f"A character has no “{clipped(entry.name)}” in this game. {fix}")
        if name in given or entry.ceiling is not None:
            raise Refusal(f"Give {entry.name} once, as one value.")
        given[name] = read_value(turn, rules, entry)
    return given


def join(run: Run, name: str, text: str) -> None:
    assert run.turn
    game, book = run.game, run.game.book
    given = _given(run.turn, book, text)
    character = Character(name, is_new=True)
    run.turn.join(name)
    game.state.characters.append(character)
    run.teller.tell(Aside(f"{name} joins the story."))
    dealt = _dealt(book, given)
    run.upkeep.fill_in(
        character, {k: v for each in dealt.values() for k, v in each.items()} | given
    )
    scope = Scope(game, name)
    given |= _capped(run, scope, given)
    _write(run, scope, given)
    for field in book.sheet.values():
        _choose(run, scope, field, given.get(field.name))
    for group, numbers in dealt.items():
        run.agenda.add(
            "array", book.groups[group].label.lower(), Scope(game, name, dict.fromkeys(numbers))
        )
    if book.join:
        run.happen(book.join, scope)
    _write(run, scope, given)  # Again, since what the player said outranks any effect.


def _dealt(book: Rulebook, given: dict[str, Stored]) -> dict[str, dict[str, Stored]]:
    """For each array, the numbers that are left, on the fields that are left."""
    dealt: dict[str, dict[str, Stored]] = {}
    for name, group in book.groups.items():
        numbers = sorted(group.array, reverse=True)
        for value in (given[each] for each in group.fields if each in given and group.array):
            numbers.remove(min(numbers, key=lambda number: abs(number - int(value))))
        if numbers:
            dealt[name] = dict(
                zip((e for e in group.fields if e not in given), numbers, strict=True)
            )
    return dealt


def _capped(run: Run, scope: Scope, given: dict[str, Stored]) -> dict[str, Stored]:
    """A field whose `over` only explains its max takes a greater value as that max."""
    capped: dict[str, Stored] = {}
    for name, value in given.items():
        field, rules = FieldOf(scope.actor, name), run.game.book.sheet.get(name)
        if rules and (over := rules.triggers.get("over")) and not (over.effects or over.options):
            high = bounds(scope, field, rules)[1]
            if isinstance(value, int) and high is not None and value > high:
                run.writer.change(scope, field, value, relative=False)
                capped[name] = high
    return capped


def _write(run: Run, scope: Scope, given: dict[str, Stored]) -> None:
    for name, value in given.items():
        field = FieldOf("" if name in run.game.book.shared else scope.actor, name)
        rules = run.game.rules_of(field)
        if rules and isinstance(value, int):
            _check_bounds(scope, field, rules, value)
        if not (rules and rules.choices and run.game.stored(field, rules)):
            run.writer.put(field, value)


def _check_bounds(scope: Scope, field: FieldOf, rules: Field, value: int) -> None:
    low, high = bounds(scope, field, rules)
    for bound, is_past, end in ((low, int.__lt__, "least"), (high, int.__gt__, "most")):
        if bound is not None and is_past(value, bound):
            limit = reading(bound, "die" if rules.kind == "die" else "number", {})
            raise Refusal(f"{field.field} can be {limit} at {end}. Give another value.")


def _choose(run: Run, scope: Scope, field: Field, given: Stored | None) -> None:
    """A choice that was typed has the same effects as one that is tapped."""
    if field.choices and given is None:
        run.carry_out(field.choices, scope)
    elif field.choices:
        options = {scope.text(each.label): each for each in field.choices.options}
        if len(found := matches(str(given), options, exactly=field.kind != "text")) == 1:
            run.carry_out(options[found[0]].result, scope)
