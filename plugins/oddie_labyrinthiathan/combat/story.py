"""One action of a round, as a few sentences of story."""

from oddie import Span, Story, Styled, counted
from oddie_labyrinthiathan import dice, stand_ins
from oddie_labyrinthiathan.combat import phrases
from oddie_labyrinthiathan.state import Action, Round, Turn
from oddie_labyrinthiathan.wording import downfall, sentences, subject

_COLOUR_EVERY = 3
"""A location has one line of colour for a hit and one for a miss, so they are used sparingly."""


class ActionStory:
    def __init__(self, turn: Turn, round: Round, action: Action) -> None:
        self._turn, self._round, self._action = turn, round, action
        self._people, self._form = turn.state.people, round.fight.form
        self._throw = round.throw_of(action)

    def told(self) -> Story:
        action = self._action
        if action.came_to_nothing:
            return Story(self._say("fallen" if action.fate == "fallen" else "too_late"))
        if action.kind == "attack":
            return self._attack()
        deed = {"defend": self._defence, "flee": self._flight}.get(action.kind, self._attempt)
        return Story(sentences(deed(), self._spoiled()))

    def _say(self, event: str, **blanks: str) -> str:
        action = self._action
        targets = [action.target] if action.target else action.shares
        blanks |= phrases.names(*(self._people[name] for name in (action.actor, *targets)))
        return phrases.varied(self._turn.state, self._form, event, sum(self._throw.faces), **blanks)

    def _spoiled(self) -> str:
        """Says so if the hits that raised the difficulty are what made this fail."""
        action, quality = self._action, dice.read(self._throw.faces).quality
        spoiled = action.difficulty - action.hits_taken <= quality < action.difficulty
        failed = not (action.verdict.success or self._throw.amended)
        return self._say("spoiled") if spoiled and failed else ""

    def _defence(self) -> str:
        action, done = self._action, self._round.actions
        if action.verdict.degree <= 0:
            return self._say("guard_poor")
        if action.shares:
            return self._say("guard")
        earlier = done[: done.index(action)]
        late = any(each.target == action.actor for each in earlier)
        return self._say("guard_late" if late else "guard_idle")

    def _flight(self) -> str:
        return self._say("fled" if self._action.verdict.success else "cornered")

    def _attempt(self) -> str:
        action, who = self._action, subject(self._people[self._action.actor])
        attempt = self._round.fight.declared[action.actor].text.rstrip(".")
        if action.verdict.success:
            manner = ", and better than hoped" if action.verdict.degree > 1 else ""
            return f"{who} manages to {attempt}{manner}."
        manner = ", and makes matters worse" if action.verdict.degree <= dice.MISHAP else ""
        return f"{who} fails to {attempt}{manner}."

    def _attack(self) -> Story:
        action, approach = self._action, self._say(self._approach())
        chart, odd = f"hits-{self._form}", dice.read(self._throw.faces).odd
        spot = stand_ins.for_face(self._turn, chart, odd, dice.SIDES).main("location")
        outcome = self._say(self._outcome(), spot=spot)
        if action.damage:
            return Story([f"{approach} {outcome} ", *self._wounds(spot)])
        if action.fate == "stunned":
            return Story([f"{approach} ", Styled(outcome)])
        if action.fate == "mishap" and self._turn.refereed:
            return Story(
                sentences(approach, outcome, self._spoiled(), "The Beast tells the mishap.")
            )
        after = self._spoiled() or (self._colour(spot, "miss") if action.fate == "miss" else "")
        return Story(sentences(approach, outcome, after))

    def _approach(self) -> str:
        action, done = self._action, self._round.actions
        if action.free:
            return "free"
        if action.hits_taken:
            return "shaken"
        if len(self._round.throws) == 1:
            return "alone"
        return "first" if action == done[0] else "next"

    def _outcome(self) -> str:
        action = self._action
        if action.fate != "hit":
            return action.fate
        if action.parried:
            return "blunted" if action.damage else "blunted_graze"
        return "hit" if action.damage else "graze"

    def _wounds(self, spot: str) -> list[Span]:
        action, target = self._action, self._people[self._action.target]
        harm = phrases.fixed(self._form, "wounds", wounds=counted(action.damage, "wound"))
        wounds = Styled(harm, "bad" if target.human else "good")
        if not action.beats_target:
            colour = self._colour(spot, "hit")
            return [f"{colour} ", wounds] if colour else [wounds]
        fall = " " if target.role == "beast" else f" {self._say('down')} "
        return [wounds, fall, Styled(downfall(target))]

    def _colour(self, spot: str, column: str) -> str:
        key = f"{self._form} {column} {dice.read(self._throw.faces).odd}"
        if phrases.count(self._turn.state, key) % _COLOUR_EVERY:
            return ""
        return stand_ins.named(self._turn, "blows", spot)[column]
