"""Reads a line: its rolls, and what stands before and after the sum of each.

line = roll (";" roll)*
roll = [title] [repeats "#"] ["adv" | "dis"] sum ["#" comment]
"""

import re

from msgspec.structs import replace

from oddie import limits
from oddie._dice.pools import too_many_dice
from oddie._dice.reading.arithmetic import Arithmetic
from oddie._dice.reading.scanner import Draft
from oddie._dice.reading.spellings import ADVANTAGE, DIE, NEXT_ROLL, OPERAND
from oddie._dice.tree import Expression, Keep
from oddie._patterns import lazy_pattern

_PLAIN_START = lazy_pattern(r"[0-9]*+d[0-9]")
_PASTED = lazy_pattern(
    r"\s*+(?:(`++|\[\[?)(?=[^\[\]`]*+[\]`]++\s*+\Z))?(?:[/!.]?r(?:oll)?\s++|dice:\s*+)?"
)
_TITLE = lazy_pattern(
    r"\s*+(?:an?\s++(?=d[0-9])|(?P<title>[^\W\d][^:;#+]*+):\s*+"
    r"|[(\[\"“](?P<quoted>[^\W\d][^()\[\]\"”+]*+)[)\]\"”]\s++)"
    rf"(?={DIE}|[0-9]++\s*+#|{ADVANTAGE})"
)
_REPEATS = lazy_pattern(
    rf"\s*+(?:([0-9]++)(?:\s*+#(?={OPERAND}|\s*+{ADVANTAGE})"
    rf"|\s++(?=[0-9]++d[0-9%f]))|(?:x|rep(?:eat)?\s?)([0-9]++)\s++(?={DIE}))"
)
_ADVANTAGE = lazy_pattern(rf"\s*+(?:with\s++)?({ADVANTAGE})[\s:,]++(?={OPERAND})")
_END = lazy_pattern(rf"\s*+(?:;|\Z|{NEXT_ROLL})\s*+|[^\S\n]*+\n\s*+")
_REMARK = lazy_pattern(rf"\s*+(?:[#\\]|//)\s*+((?:\s*+(?!(?=;){NEXT_ROLL})\S)*+)")


class Rolls(Arithmetic):
    def read(self) -> tuple[Expression, ...]:
        is_plain = _PLAIN_START.match(self.text) is not None
        if not is_plain:
            self._unwrap()
        expressions: list[Expression] = []
        remarks = dice = 0
        while not expressions or self.at < len(self.text):
            expression = self._roll(has_opening=bool(expressions) or not is_plain)
            if self.at < len(self.text) and (remark := self.take(_REMARK)):
                is_heading = bool(expressions) and not remarks and not self._more_follows()
                expression = self._with_remark(expression, remark, is_heading)
                remarks += 1
            if self.at < len(self.text) and not self.take(_END):
                from oddie._dice.reading.hints import not_words

                raise not_words(self)
            expressions.append(expression)
            for pool in self.draft.pools:
                dice += expression.repeats * pool.digits * (1 if pool.count_from else pool.count)
        if dice > limits.ROLL_DICE:
            raise too_many_dice()
        return tuple(expressions)

    def _unwrap(self) -> None:
        """Passes over what other tools put around a roll: `/r`, `dice:`, `[[ ]]` or backticks."""
        found = self.take(_PASTED)
        if found and found[1]:
            end = len(self.text.rstrip().rstrip("]`"))
            self.typed, self.text = self.typed[self.at : end], self.text[self.at : end]
            self.at = 0

    def _more_follows(self) -> bool:
        return bool(self.text[self.at :].strip("; \t\n"))

    def _roll(self, *, has_opening: bool) -> Expression:
        draft = self.draft = Draft(self.at)
        if has_opening:
            self._opening(draft)
        node = self.sum()
        if not 1 <= draft.repeats <= limits.ROLL_REPEATS:
            reason = f"A roll can be repeated from 1 to {limits.ROLL_REPEATS} times."
            raise self.refusal(reason, 0)
        if draft.advantage:
            self._roll_the_d20_twice(draft)
        comment = " ".join(draft.comments)
        return Expression(node, draft.repeats, draft.target, comment, "", tuple(draft.notes))

    def _opening(self, draft: Draft) -> None:
        if title := self.peek(_TITLE):
            from oddie._dice.reading.signs import SIGN

            start, end = title.span("title" if title["title"] else "quoted")
            sign = SIGN.search(self.text[start:end])
            if sign and sign.lastgroup == "end":
                self.at = title.end()
                draft.comments += filter(None, [self.typed[start:end].strip()])
        if found := self.take(_REPEATS):
            draft.repeats = int(found[1] or found[2])
        if found := self.take(_ADVANTAGE):
            draft.set_advantage(found[1], found.span())
        draft.start = self.at

    def _with_remark(self, roll: Expression, remark: re.Match[str], is_heading: bool) -> Expression:
        text = self.typed[slice(*remark.span(1))]
        if is_heading:
            return replace(roll, heading=text)
        as_typed = roll.comment + self.typed[slice(*remark.span())]
        return replace(roll, comment=as_typed.strip() if roll.comment else text)

    def _roll_the_d20_twice(self, draft: Draft) -> None:
        keep = Keep("kh" if draft.advantage == "kh" else "kl", 1)
        d20s = [pool for pool in draft.pools if pool.sides == 20]
        if len(d20s) == 1 and d20s[0].count > 1 and d20s[0].keeps == (keep,):
            return  # The word only says what `2d20kh1` has done.
        if len(d20s) != 1 or d20s[0].count != 1 or d20s[0].keeps:
            from oddie._dice.reading.hints import advantage_without_a_d20

            raise advantage_without_a_d20(self)
        pool = d20s[0]
        pool.die, pool.count, pool.keeps = "2d20", 2, (keep,)
        pool.modifiers = f"{keep.which}1{pool.modifiers}"
