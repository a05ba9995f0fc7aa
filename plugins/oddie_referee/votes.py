"""`vote` and `choose`: a secret ballot, of which only the counts are ever told."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from oddie import (
    Aside,
    Refusal,
    Saved,
    Step,
    Story,
    Styled,
    Turn,
    View,
    Who,
    advice,
    arg,
    clipped,
    command,
    fold,
    limits,
    listed,
    matches,
    unquoted,
    whole_number,
)
from oddie.parts import Choice
from oddie_referee import validation
from oddie_referee.ballots import Vote, ballots_in, seal, take_ballots
from oddie_referee.table import (
    GROUP,
    line_for,
    living,
    refusing_in_private,
    require_the_open,
    word_for,
)

_EXAMPLE = "vote Which way: the marsh, the pass"
_END_OF_THE_QUESTION = r"[?:]\s|:(?![0-9])"


class Votes(Struct, omit_defaults=True):
    vote: Vote | None = None


def _waiting(view: View[Any]) -> list[str]:
    vote = view.saved(VOTE).vote
    if vote is None:
        return []
    able = {*living(view)} - {*view.absent, *ballots_in(view, vote)}
    return [name for name in vote.choice.asked if name in able]


def _voters(view: View[Any]) -> list[str]:
    """One character for each player; where one terminal serves the table, each spare one."""
    alive, players = living(view), view.players
    own = ([name for name in each.characters if name in alive][:1] for each in players)
    voters = {name for names in own for name in names}
    voters = voters or {name for each in players for name in each.spare}
    return [name for name in alive if name in voters]


@command(
    "Put a question to a secret vote of the players. “close” counts it without the rest.",
    arg.Text("question", ["close"], default="", verbatim=True, keep_quotes=True),
    examples=[_EXAMPLE],
    who=Who.PARTY,
    gives_way=True,
    group=GROUP,
    prominence=1,
)
def vote(turn: Turn[Any], question: str) -> None:
    current = turn.saved(VOTE).vote
    if question.lower() in ("close", "end"):
        _close(turn, _require_vote(turn))
    elif current is None:
        _open(turn, *_question_and_options(question))
    elif not question:
        turn.delegate("status")
    elif question.isdecimal() or matches(question, current.choice.options):
        turn.delegate(f"{word_for(turn, choose)} {question}")
    else:
        raise Refusal("A vote is open already. Its asker or the referee can send `vote close`.")


def _question_and_options(text: str) -> tuple[str, list[str]]:
    end = re.search(_END_OF_THE_QUESTION, text)
    question = " ".join(text[: end.start() + 1].rstrip(":").split()) if end else ""
    rest = text[end.end() :].lstrip(": ") if end else ""
    pieces = rest.split(",") if "," in rest else rest.split(" or ")
    options = [unquoted(each).removeprefix("or ") for each in pieces if fold(unquoted(each))]
    if not question or not 2 <= len(options) <= limits.VOTE_OPTIONS:
        raise Refusal(
            f"Give a question, a colon, and 2 to {limits.VOTE_OPTIONS} options between commas, "
            f"as in: `{_EXAMPLE}`"
        )
    if len(set(map(fold, options))) < len(options):
        raise Refusal("Two of those options are the same. Give each once.")
    if max(map(len, (question, *options))) > limits.TITLE_CHARACTERS:
        most = limits.TITLE_CHARACTERS
        raise Refusal(f"A question or an option can be {most} characters at most. Shorten it.")
    return question, options


def _open(turn: Turn[Any], question: str, options: list[str]) -> None:
    require_the_open(turn)
    choice = Choice(_voters(turn), options, sealed=True)
    turn.saved(VOTE).vote = Vote(turn.now, turn.player.id, question, choice)
    waiting = _waiting(turn)
    if not waiting:
        raise Refusal("No character is here to vote. A player makes one with `join` and a name.")
    if len(waiting) < min(2, len(choice.asked)):
        raise Refusal(f"Only {waiting[0]} is here, so the vote would be no secret. Just ask them.")
    turn.tell(Story([Styled("A vote: ", "soft"), question]))
    turn.tell(*(Aside(f"{number}. {each}") for number, each in enumerate(options, 1)))
    word = word_for(turn, choose)
    turn.tell(advice(f"Send `{word}` and a number, out of sight. Only the counts are told."))
    turn.data |= {"options": options, "waiting": waiting}


def _require_vote(view: View[Any]) -> Vote:
    vote = view.saved(VOTE).vote
    if vote is None:
        raise Refusal(f"No vote is open. Put one, as in: `{_EXAMPLE}`")
    return vote


@command(
    "Cast your vote, by the option's number or its words.",
    arg.Text("option", verbatim=True, secret=True, longest=limits.TITLE_CHARACTERS),
    aliases=["ballot"],
    examples=["choose 2"],
    who=Who.CHARACTER,
    guard=_require_vote,
    gives_way=True,
    group=GROUP,
)
def choose(turn: Turn[Any], option: str) -> None:
    vote = _require_vote(turn)
    choice = vote.choice
    choice.answers = dict.fromkeys(ballots_in(turn, vote))
    with refusing_in_private(turn):
        name = choice.answer(turn, _option_meant(option, choice.options))
    seal(turn, vote, name)
    if waiting := _waiting(turn):
        turn.tell(Aside(f"{name} has voted. Waiting for {listed(waiting)}.", prompt=True))
        turn.data["waiting"] = waiting
    elif turn.audience.table:
        _count(turn, vote)
    else:
        turn.tell(advice("Every vote is in. To have them counted, send `vote close`."))


def _option_meant(typed: str, options: list[str]) -> str:
    number = whole_number(typed)
    if number is None or (typed in options and not 1 <= number <= len(options)):
        return typed
    if not 1 <= number <= len(options):
        raise Refusal(f"Choose a number from 1 to {len(options)}.")
    return options[number - 1]


def _close(turn: Turn[Any], vote: Vote) -> None:
    require_the_open(turn)
    if not _may_close(turn, vote):
        raise Refusal(f"Only {turn.player_name(vote.asker)} or a referee can close this vote.")
    _count(turn, vote)


def _may_close(view: View[Any], vote: Vote) -> bool:
    """Anyone may once all are in, or if there is no referee and the asker has gone."""
    player = view.player
    if not _waiting(view):
        return True
    asker_is_here = any(each.id == vote.asker and not each.away for each in view.players)
    return player.id == vote.asker or player.referee or not (view.refereed or asker_is_here)


def close_if_all_in(turn: Turn[Any]) -> None:
    vote = turn.saved(VOTE).vote
    if vote and not _waiting(turn):
        _count(turn, vote)


def _count(turn: Turn[Any], vote: Vote) -> None:
    ballots, options = take_ballots(turn, vote), vote.choice.options
    turn.saved(VOTE).vote = None
    if len(ballots) < min(2, len(vote.choice.asked)):
        turn.tell(Aside("The vote is closed uncounted: too few voted for it to stay secret."))
        return
    tally = Counter(ballots)
    counts = {each: tally[each] for each in options}
    leaders = [each for each in options if counts[each] == max(tally.values())]
    result = f"The vote goes to “{leaders[0]}”." if len(leaders) == 1 else "The vote is tied."
    turn.tell(Story([Styled(f"{vote.question} · ", "soft"), Styled(result)]))
    turn.tell(Aside(" · ".join(f"{each}: {count}" for each, count in counts.items())))
    turn.data["counts"] = counts


def _steps(view: View[Any]) -> Iterator[str]:
    if vote := view.saved(VOTE).vote:
        waiting, word = _waiting(view), word_for(view, choose)
        for name in [each for each in view.characters if each in waiting][:1]:
            for number, option in enumerate(vote.choice.options, 1):
                line = f"{word} {number}"
                yield Step(line_for(view, name, line) if view.player.referee else line, note=option)
        if _may_close(view, vote):
            yield "vote close"


def _status(view: View[Any]) -> dict[str, str]:
    vote = view.saved(VOTE).vote
    if vote is None:
        return {}
    options = ", ".join(f"{n}. {clipped(each)}" for n, each in enumerate(vote.choice.options, 1))
    return {"Vote": f"{clipped(vote.question)} ({options})"}


def _validate(state: Votes) -> None:
    if vote := state.vote:
        validation.check_choice(vote.choice)
        validation.require(len(vote.choice.options) > 1, "a vote has fewer than 2 options")
        validation.require(vote.choice.asked, "a vote is put to nobody")
        validation.require(len(vote.question) <= limits.TITLE_CHARACTERS, "a question is too long")


VOTE = Saved(
    "referee-vote",
    Votes,
    validate=_validate,
    situation=lambda state: state.vote and state.vote.opened,
    steps=_steps,
    waiting=_waiting,
    status=_status,
)

COMMANDS = [vote, choose]
