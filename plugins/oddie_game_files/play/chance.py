"""All the chance that is no move's own roll: dice in effects and starts, tables and decks."""

from oddie import TABLE, Audience, Hand, Refusal, Roll, Span, Turn, clipped
from oddie_game_files import limits
from oddie_game_files.language import effects, tree
from oddie_game_files.language.meanings import signed
from oddie_game_files.language.values import Dice, Faces, Value, Word
from oddie_game_files.play.game import Game
from oddie_game_files.play.rolling import pools_of
from oddie_game_files.play.state import State
from oddie_game_files.play.telling import Teller
from oddie_game_files.rules.lines import sentence
from oddie_game_files.rules.model import Field

_DIE_WORK = 10
_TABLE_WORK = 50


class Chance:
    def __init__(self, game: Game, teller: Teller, turn: Turn[State] | None) -> None:
        self._game, self._teller, self._turn = game, teller, turn
        self._purpose, self._seen_by = "", TABLE
        game.throw, game.roll_text = self._throw, self._roll_text

    @property
    def turn(self) -> Turn[State]:
        if self._turn is None:
            raise Refusal("That move has other chances before its roll, so it has no exact odds.")
        return self._turn

    def expect_dice(self, purpose: str, seen_by: Audience = TABLE) -> None:
        """Says what any dice that are thrown next are for."""
        self._purpose, self._seen_by = purpose, seen_by

    def expect_dice_for(self, rules: Field, owner: str) -> None:
        self.expect_dice(rules.label, self._teller.audience_of(owner) if rules.secret else TABLE)

    def expect_dice_of(self, action: effects.Action, actor: str, otherwise: str) -> None:
        book, target = self._game.book, getattr(action, "target", action)
        name = getattr(target, "name", "")
        if rules := book.sheet.get(name) or book.shared.get(name):
            is_own = isinstance(target, tree.Name) and name in book.sheet
            self.expect_dice_for(rules, actor if is_own else "")
        else:
            self.expect_dice(name.replace("_", " ") or otherwise)

    def _throw(self, dice: Dice) -> Faces:
        spans, faces = list[Span](), list[int]()
        hand: Hand = "player" if self._seen_by.table else "program"
        for pool in pools_of(dice):
            self._game.charge(_DIE_WORK * pool.count)
            thrown = self.turn.rolls(pool.count, pool.sides, self._purpose, hand, fate=pool.fate)
            spans += [" ", *pool.shown(thrown)]
            faces += (each.face for each in thrown)
        if spans:
            total, shown = str(sum(faces) + dice.bonus), [*spans[1:], signed(dice.bonus)]
            self._teller.tell(Roll(sentence(self._purpose), shown, total), to=self._seen_by)
        return Faces(tuple(faces), dice.bonus)

    def _roll_text(self, reference: str) -> str:
        id, _, column = reference.partition(".")
        self._game.charge(_TABLE_WORK)
        if id in self._game.book.tables:
            return self.turn.roll_on(id, column or None, "program").text
        return str(self.turn.roll_dice(reference, hand="program").total)

    def use_table(self, action: effects.UseTable) -> Value:
        turn, id = self.turn, action.table
        self._game.charge(_TABLE_WORK)
        if action.verb == "shuffle":
            turn.shuffle(id)
            return None
        row = turn.draw(id) if action.verb == "draw" else turn.roll_on(id)
        self._teller.tell(Roll(turn.table(id).title, row.dice, row.text))
        return Word(clipped(row.text, limits.TEXT_CHARACTERS), row.number, row.cells)
