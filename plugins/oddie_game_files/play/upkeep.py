"""Keeps sheets true to the rules, whatever changed: a move, a ruling with `track`, or the file."""

from oddie import TABLE, Aside
from oddie_game_files.language.values import FieldOf
from oddie_game_files.play.chance import Chance
from oddie_game_files.play.game import Game
from oddie_game_files.play.scope import Scope, bounds
from oddie_game_files.play.state import Character, Line, Stored
from oddie_game_files.play.writing import Writer
from oddie_game_files.rules.model import Field

_ROUNDS = 3
"""One bound may move another, which is then settled in the next round."""


def blank_line(holder: str, rules: Field) -> Line:
    return Line(
        name=rules.name,
        sheet=holder,
        value="" if rules.kind == "text" else 0,
        kind=rules.kind,
        ladder=rules.ladder,
        editable=not rules.value,
        noted=0 if rules.triggers else None,
    )


class Upkeep:
    def __init__(self, game: Game, writer: Writer, chance: Chance) -> None:
        self._game, self._writer, self._chance = game, writer, chance
        self._teller = writer.teller

    def fill_in(self, character: Character | None, given: dict[str, Stored]) -> None:
        """Gives a sheet, or the table, a line for each field. What it has already is kept."""
        game, holder = self._game, character.name if character else ""
        lines = character.lines if character else game.state.shared
        fields = game.book.sheet if character else game.book.shared
        old = {each.name: each for each in lines}
        kept = {k: old[k].value for k in fields if k in old and old[k].kind == fields[k].kind}
        lines[:] = [blank_line(holder, each) for each in fields.values()]
        for line in (each for each in lines if each.name in kept):
            line.first = old[line.name].first
        lines += (each for name, each in old.items() if name not in fields)
        game.forget_lines()
        known = {k: v for k, v in (kept | given).items() if k in fields}
        for name, value in known.items():
            self._writer.put(FieldOf(holder, name), value)
        for name, rules in fields.items():
            if name not in known and rules.start:
                self._writer.put(FieldOf(holder, name), self._start(holder, rules))
        for name, rules in fields.items():
            self._fit(Scope(game, holder), game.lines(holder)[name], rules, quietly=True)
        if character and (any_field := game.book.open_field):
            character.blank = blank = blank_line(holder, any_field)
            blank.value, blank.is_players = (
                Scope(game, holder).stored(FieldOf(holder, ""), any_field),
                True,
            )
            blank.floor, blank.ceiling = bounds(Scope(game, holder), FieldOf(holder, ""), any_field)

    def _start(self, holder: str, rules: Field) -> Stored:
        assert rules.start
        self._chance.expect_dice_for(rules, holder)
        return Scope(self._game, holder).as_stored(rules.start, rules)

    def settle(self) -> None:
        game, state = self._game, self._game.state
        if game.is_settled:
            return
        if state.edition != game.book.edition:
            state.edition, state.questions, state.last_rolls = game.book.edition, [], {}
            for character in (None, *state.characters):
                self.fill_in(character, {})
        for _ in range(_ROUNDS):
            moved = [self._settle_sheet(name) for name in ("", *(e.name for e in state.characters))]
            if not any(moved):
                break
        game.is_settled = True
        for track in [each for each in state.tracks if each.was_full != each.full]:
            if track.kind in game.book.collections:
                self._writer.notice_full(Scope(game, track.owner), track)
        for character in state.characters:
            self._settle_fate(character)
        self._tell_of_foes()

    def _settle_sheet(self, holder: str) -> bool:
        """Gives whether any value moved."""
        game, moved = self._game, False
        scope, lines = Scope(game, holder), game.lines(holder)
        for name, rules in (game.book.sheet if holder else game.book.shared).items():
            line = lines.get(name)
            if line and (rules.secret or not rules.is_fixed):
                moved |= self._fit(scope, line, rules, quietly=False)
            if (
                line
                and line.noted is not None
                and isinstance(line.value, int)
                and line.noted != line.value
            ):
                before, line.noted, moved = line.noted, line.value, True
                self._writer.set_off(scope, FieldOf(holder, name), rules, before, line.value)
        return moved

    def _fit(self, scope: Scope, line: Line, rules: Field, *, quietly: bool) -> bool:
        field, before = FieldOf(line.sheet, line.name), line.value
        line.known_to = self._teller.audience_of(line.sheet) if rules.secret else TABLE
        line.floor, line.ceiling = bounds(scope, field, rules)
        line.set(scope.stored(field, rules) if rules.value else line.value)
        if rules.value or line.value == before:
            return False
        if quietly:
            self._writer.put(field, line.value)
        else:
            self._writer.report(scope, field, rules, before, line.value)
        return True

    def _settle_fate(self, character: Character) -> None:
        out = self._game.book.out
        is_out = out is not None and Scope(self._game, character.name).holds(out)
        if is_out != character.is_out:
            character.is_out = is_out
            news = "{name} is out of play." if is_out else "{name} is back in play."
            self._teller.tell(Aside(news.format(name=character.name)))
        if is_out:
            state = self._game.state
            state.questions = [each for each in state.questions if each.actor != character.name]

    def _tell_of_foes(self) -> None:
        life = self._game.book.file.game.foe_life
        for foe in (each for each in self._game.foes.values() if each.life != life) if life else ():
            foe.life = life
            foe.update_health()
        written, self._writer.foes_written = self._writer.foes_written, {}
        for name, before in written.items():
            if (now := self._game.foes[name].health) != before:
                self._teller.tell(Aside(f"{name} is {now}."))
