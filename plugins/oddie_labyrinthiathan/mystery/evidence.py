"""Evidence: what the party sees, and what its companions say.

Which question a clue answers never depends on the truth. So the ledger holds all that can be known,
and every answer that it allows is as likely as the next.
"""

from oddie import Aside, Rule, Story, Styled, listed
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.lessons import Lesson, teach
from oddie_labyrinthiathan.mystery import solver
from oddie_labyrinthiathan.mystery.state import SUBJECTS, Claim, Clue, Mystery, Subject
from oddie_labyrinthiathan.state import Turn
from oddie_labyrinthiathan.wording import filled, sentences, with_article

_WITNESSES_TO_A_SIGN = 2
_LITTLE_DOUBT = 2
_GISTS = {
    ("house", True): "the House is {topic}",
    ("house", False): "the House is not {topic}",
    ("servant", True): "the servant carries {thing}",
    ("servant", False): "the servant carries no {topic}",
}

EVIDENCE_RULE = Rule(
    "Mystery",
    "stand-in",
    "Each thing that the House may be shows two signs, and each companion carries two things. What "
    "you see for yourself is true, and is always enough in the end. What a companion says is true "
    "too, unless they are the servant, who always lies.",
)


def prepare(turn: Turn) -> None:
    """Fixes the signs, and deals the belongings round a ring, so that two suspects share each."""
    mystery = turn.state.mystery
    if mystery.belongings or not mystery.suspects:
        return
    for sign, entry in stand_ins.by_name(turn, "house-signs").items():
        shown_by = {name.strip() for name in entry["natures"].split(",")}
        if natures := [name for name in mystery.natures if name in shown_by]:
            mystery.signs[sign] = natures
    ring = stand_ins.some(turn, mystery.suspects, len(mystery.suspects))
    things = stand_ins.some(turn, list(stand_ins.by_name(turn, "house-belongings")), len(ring))
    for index, thing in enumerate(things):
        pair = (ring[index - 1], ring[index])
        mystery.belongings[thing] = [name for name in mystery.suspects if name in pair]


def unsettled(mystery: Mystery) -> list[Subject]:
    """What the party has yet to see enough of."""
    return [each for each in SUBJECTS if len(solver.possible_by_sight(mystery, each)) > 1]


def find(turn: Turn, wanted: Subject | None = None) -> Clue | None:
    """Has the party see something that it could not have worked out from what else it has seen."""
    prepare(turn)
    mystery = turn.state.mystery
    if not (subjects := unsettled(mystery)):
        turn.tell(Aside("The House has nothing left to hide: the answer is in the ledger."))
        return None
    subject = wanted if wanted and wanted in subjects else turn.pick(subjects)
    left = solver.possible_by_sight(mystery, subject)
    if topics := _dividing(mystery, subject, left):
        topic = _least_telling(turn, subject, topics)
        claim, yes = _claim(mystery, subject, topic)
        entry = stand_ins.fresh(turn, "house-findings", lambda each: each.name == topic)
        clue = Clue(entry["yes" if yes else "no"] or _sentence(claim.gist), claim=claim)
    else:
        clue = _ruling_out(turn, subject, left)
    turn.tell(Story([Styled("A clue. ", "good"), clue.text]))
    enter(turn, clue)
    return clue


def _dividing(mystery: Mystery, subject: Subject, left: list[str]) -> list[str]:
    topics = mystery.topics(subject).items()
    return [topic for topic, names in topics if 0 < len(set(names) & set(left)) < len(left)]


def _claim(mystery: Mystery, subject: Subject, topic: str, witness: str = "") -> tuple[Claim, bool]:
    names = mystery.topics(subject)[topic]
    yes = _is_affirmed(mystery, subject, names, witness)
    gist = _GISTS[subject, yes].format(topic=topic, thing=with_article(topic))
    return Claim(subject, _side(mystery, subject, names, yes), gist, topic, witness), yes


def _is_affirmed(mystery: Mystery, subject: Subject, names: list[str], witness: str) -> bool:
    truth = mystery.answer
    is_true = (truth.nature if subject == "house" else truth.servant) in names
    return is_true != (witness == truth.servant)


def _side(mystery: Mystery, subject: Subject, names: list[str], yes: bool) -> list[str]:
    return [name for name in mystery.names(subject) if (name in names) == yes]


def _ruling_out(turn: Turn, subject: Subject, left: list[str]) -> Clue:
    """For replaced tables, whose names no sign or belonging tells apart."""
    truth = turn.state.mystery.answer
    if subject == "servant":
        return clearing(turn, turn.pick([name for name in left if name != truth.servant]))
    name = turn.pick([name for name in left if name != truth.nature])
    seen = stand_ins.named(turn, "natures", name)["clue"]
    return Clue(sentences(seen, f"The House is not {with_article(name)}."), not_nature=name)


def clearing(turn: Turn, name: str) -> Clue:
    seen = stand_ins.person(turn, name)["clue"]
    return Clue(sentences(seen, f"{name} does not serve it."), not_servant=name)


def hearsay(turn: Turn, witness: str) -> tuple[str, Claim] | None:
    """What a companion says of a sign. To have seen that sign too is to know if they lie."""
    prepare(turn)
    mystery = turn.state.mystery
    heard = [each.claim for each in mystery.clues if each.claim and each.witness]
    own = {each.topic for each in heard if each.witness == witness}
    asked = [each.topic for each in heard]
    topics = [e for e in mystery.signs if e not in own and asked.count(e) < _WITNESSES_TO_A_SIGN]
    if not topics:
        return None
    topic = _least_telling(turn, "house", topics, witness)
    claim, yes = _claim(mystery, "house", topic, witness)
    entry = stand_ins.fresh(turn, "house-hearsay", lambda each: each.name == topic)
    return entry["yes" if yes else "no"] or _sentence(claim.gist), claim


def _doubt(mystery: Mystery, subject: Subject, topic: str, witness: str = "") -> int:
    """The fewest answers that could be left after a clue on this topic."""
    sides = (_side(mystery, subject, mystery.topics(subject)[topic], yes) for yes in (True, False))
    clues = (Clue("", claim=Claim(subject, side, "", witness=witness)) for side in sides)
    return min(filter(None, (solver.count(mystery, [*mystery.clues, each]) for each in clues)))


def _least_telling(turn: Turn, subject: Subject, topics: list[str], witness: str = "") -> str:
    """The topic that leaves the most doubt, so that clues tend to check one another."""
    doubts = {topic: _doubt(turn.state.mystery, subject, topic, witness) for topic in topics}
    most = max(doubts.values())
    return turn.pick([topic for topic in topics if doubts[topic] == most])


def is_decisive(mystery: Mystery, subject: Subject) -> bool:
    """Whether the next thing to be seen of a subject might leave next to no doubt."""
    topics = _dividing(mystery, subject, solver.possible_by_sight(mystery, subject))
    return bool(topics) and all(_doubt(mystery, subject, each) <= _LITTLE_DOUBT for each in topics)


def sighting(turn: Turn, witness: str) -> tuple[str, Claim] | None:
    """What a companion says of two other suspects."""
    mystery = turn.state.mystery
    others = [name for name in mystery.suspects if name != witness]
    if len(others) <= 2 or "servant" not in unsettled(mystery):
        return None
    one, other = pair = stand_ins.some(turn, others, 2)
    yes = _is_affirmed(mystery, "servant", pair, witness)
    gist = f"the servant is {one} or {other}" if yes else f"it is neither {one} nor {other}"
    claim = Claim("servant", _side(mystery, "servant", pair, yes), gist, witness=witness)
    words = stand_ins.drawn(turn, "house-sightings")["yes" if yes else "no"]
    return filled(words, one=one, other=other) or _sentence(gist), claim


def among(text: str, names: list[str]) -> Clue:
    """That the servant is one of these, as the party has seen."""
    return Clue(text, claim=Claim("servant", names, f"the servant is {listed(names, 'or')}"))


def enter(turn: Turn, clue: Clue) -> None:
    clues = turn.state.mystery.clues
    clues.append(clue)
    if clue.claim:
        turn.tell(Aside(f"Clue {len(clues)}. {brief(clue)}"))
        teach(turn, Lesson.TESTIMONY if clue.witness else Lesson.EVIDENCE)
    turn.data["clue"] = clue.text


def brief(clue: Clue) -> str:
    if clue.claim is None:
        return clue.text
    gist = clue.claim.gist
    return f"{clue.witness} says that {gist}." if clue.witness else f"Seen: {gist}."


def _sentence(gist: str) -> str:
    return f"{gist[0].upper()}{gist[1:]}."
