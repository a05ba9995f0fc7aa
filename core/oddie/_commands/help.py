"""`help` and `rules`, both made from the declarations."""

from collections.abc import Iterable
from typing import Any

from oddie._commands.lobby.games import GROUP
from oddie._declarations.arguments import Choice, Name
from oddie._declarations.command import command, privileged
from oddie._declarations.info import CommandInfo, Who
from oddie._declarations.view import View
from oddie._engine.core_turn import CoreTurn
from oddie._engine.game_view import execution_of
from oddie._errors import Refusal
from oddie._language.matching import matches, nearest
from oddie._messages.blocks import Aside, Fields, Grid, Heading, Story, Styled
from oddie._messages.wording import clipped, listed


def _commands(view: View[Any]) -> dict[str, str]:
    return {each.name: each.summary for each in view.commands.values()}


def _groups(turn: CoreTurn) -> dict[str, list[CommandInfo]]:
    """Commands under their headings. The system's own come first, under the empty one."""
    groups: dict[str, list[CommandInfo]] = {"": []}
    for name, each in turn.commands.items():
        if name == each.name:
            groups.setdefault(each.group, []).append(each)
    return groups


@privileged(lobby=True, essential=True)
@command(
    "List the commands, or explain one, or a group of them.",
    Name("topic", _commands, optional=True),
    aliases=["h"],
    examples=["help roll", "help referee", "help all"],
    reads=True,
    shorthand=lambda line: line == "?",
    group=GROUP,
)
def help(turn: CoreTurn, topic: str | None) -> None:
    groups = _groups(turn)
    topic = (topic or "").lower().lstrip("/!?")
    named = turn.commands.get(topic)
    group = matches(topic, groups, exactly=True) if topic else []
    if named:
        _explain(turn, named)
    if group or topic == "all":
        for name in group or groups:
            turn.tell(Heading(name or turn.work.system.title), _summaries(groups[name]))
    elif not topic:
        _overview(turn, groups)
    elif not named:
        guesses = nearest(topic, turn.commands)
        guess = f"Did you mean {listed(guesses, 'or')}?" if guesses else "Type help for a list."
        raise Refusal(f"There is no command “{clipped(topic)}” in this game. {guess}", "help")


def _overview(turn: CoreTurn, groups: dict[str, list[CommandInfo]]) -> None:
    own = groups.pop("")
    rulings = [each for each in own if each.who in (Who.REFEREE, Who.SEAT)]
    turn.tell(Heading(turn.work.system.title), _summaries(c for c in own if c not in rulings))
    rows = {"Rulings": rulings, **groups}
    turn.tell(
        Heading("And also"),
        Fields({name: ", ".join(c.name for c in each) for name, each in rows.items() if each}),
        Aside(["For details, type help and a command, as in: ", Styled("help roll", "code")]),
    )


def _summaries(commands: Iterable[CommandInfo]) -> Grid:
    return Grid([(each.name, each.summary) for each in commands])


def _explain(turn: CoreTurn, named: CommandInfo) -> None:
    phases = turn.work.system.phases
    facts = {
        "Also": ", ".join(named.aliases),
        "Who": "" if named.who is Who.ANYONE else named.who.value,
        "When": ", ".join(phase for phase in phases if named.name in phases[phase]),
    }
    turn.tell(Heading(named.usage), Aside(named.summary))
    if any(facts.values()):
        turn.tell(Fields({name: fact for name, fact in facts.items() if fact}))
    turn.tell(*(Aside(["  ", Styled(example, "code")]) for example in named.examples))


def _topics(view: View[Any]) -> Iterable[str]:
    return dict.fromkeys(rule.topic.lower() for rule in execution_of(view).work.system.rules)


@privileged()
@command(
    "Read this game's rules, and see which are its author's and which Oddie added.",
    Choice("topic", _topics, optional=True),
    reads=True,
    group="Play",
)
def rules(turn: CoreTurn, topic: str | None) -> None:
    system = turn.work.system
    if topic:
        turn.tell(Heading(topic.capitalize()))
        shown = [rule for rule in system.rules if rule.topic.lower() == topic]
    else:
        turn.tell(Heading(system.title), Aside(f"{system.summary} {system.credit}".strip()))
        shown = [rule for rule in system.rules if rule.kind == "rule"]
    turn.tell(*(Story([Styled(f"{rule.kind.capitalize()}: "), rule.text]) for rule in shown))
    others = [name for name in _topics(turn) if name != topic]
    if len(shown) < len(system.rules) and not topic:
        turn.tell(Aside(f"For Oddie's rulings, type rules and a topic: {listed(others, 'or')}."))
    turn.offer(*(f"rules {name}" for name in others[:4]))


COMMANDS = [help, rules]
