"""The few words in which a change to a field is told, and who hears them."""

from oddie import REFEREE, TABLE, clipped
from oddie_game_files.language.values import FieldOf
from oddie_game_files.play import showing
from oddie_game_files.play.game import COUNT, TICKS
from oddie_game_files.play.scope import Scope
from oddie_game_files.play.state import Stored, Track, reading
from oddie_game_files.play.telling import Teller
from oddie_game_files.rules.model import Field

_LONGEST_TEXT = 100


def of_a_change(
    teller: Teller, scope: Scope, field: FieldOf, rules: Field, before: Stored, after: Stored
) -> None:
    entry = scope.game.entry_with(field)
    if isinstance(entry, Track) and rules is TICKS:
        teller.news(entry.owner, entry.name, entry.face)
    elif entry and rules is COUNT:
        if after:
            teller.news(entry.owner, entry.name, str(after), str(before))
    elif rules.kind == "flag":
        of_a_field(
            teller,
            scope,
            field,
            rules,
            "marked" if after else "cleared",
            "cleared" if after else "marked",
        )
    elif rules.kind == "text" or _is_being_picked(scope, field, rules):
        of_a_field(teller, scope, field, rules, clipped(str(after), _LONGEST_TEXT) or "cleared")
    elif rules.box > 1:
        of_a_field(teller, scope, field, rules, showing.field_text(scope, field, rules))
    else:
        old, new = (reading(each, rules.kind, rules.ladder) for each in (before, after))
        of_a_field(teller, scope, field, rules, new, old)


def _is_being_picked(scope: Scope, field: FieldOf, rules: Field) -> bool:
    """What it held until then is no news."""
    character = scope.game.character(str(field.holder)) if rules.choices else None
    return bool(character and character.is_new)


def of_a_field(
    teller: Teller, scope: Scope, field: FieldOf, rules: Field, now: str, before: str = ""
) -> None:
    if not rules.shown:
        return
    game, what = scope.game, scope.title(field)
    what = f"{what}:" if rules.kind == "text" or _is_being_picked(scope, field, rules) else what
    whose, to = str(field.holder), TABLE
    if entry := game.entry_with(field):
        whose, what = entry.owner, f"{entry.name}: {what}"
    elif game.is_foe(field.holder):
        to = line.known_to if (line := game.line(field)) else REFEREE
    elif rules.secret:
        to = teller.audience_of(whose)
    teller.news(whose, what, now, before, to, shows_before=rules.kind != "flag")
