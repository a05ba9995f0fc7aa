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
from oddie._engine.menus import is_a_ruling, worth_listing
from oddie._errors import Refusal
from oddie._language.matching import matches, nearest, resolve
from oddie._messages.advice import advice
from oddie._messages.blocks import Aside, Fields, Grid, Heading, Story, Styled
from oddie._messages.wording import clipped, listed
from oddie._system import Rule, is_own

_EXPLAINED = 6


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
    prominence=2,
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
        _overview(turn)
    elif not named:
        _refer_to_the_game(turn, topic)
        guesses = nearest(topic, turn.commands)
        guess = f"Did you mean {listed(guesses, 'or')}?" if guesses else "Type `help` for a list."
        raise Refusal(f"There is no command “{clipped(topic)}” in this game. {guess}", "help")


def _refer_to_the_game(turn: CoreTurn, topic: str) -> None:
    """Refuses with the line to send, if one of the game's reading commands knows the name."""
    word, _, rest = topic.partition(" ")
    names = (topic, rest) if word in turn.commands and rest else (topic,)
    for each in turn.work.system.commands:
        if each.reads and each.args and isinstance(first := each.args[0], Choice):
            for name in names:
                if matches(name, first.suggestions(turn), exactly=True):
                    line = f"{each.name} {name}"
                    raise Refusal(f"To read about “{name}”, send `{line}`.", line)


def _overview(turn: CoreTurn) -> None:
    """One screen: what can be done now in this game, and then the names most worth knowing."""
    system, commands = turn.work.system, list(worth_listing(turn))
    own = [each for each in commands if is_own(system, each) and not is_a_ruling(each)]
    usable = [each for each in own if turn.may_use(each.name)]
    explained = sorted(usable, key=lambda each: -each.prominence)[:_EXPLAINED]
    rows: dict[str, list[str]] = {}
    for each in commands:
        if each not in explained:
            heading = "Also" if each in own else "Rulings" if is_own(system, each) else each.group
            rows.setdefault(heading, []).append(each.name)
    turn.tell(Heading(system.title))
    if explained:
        turn.tell(Grid([(each.name, each.summary) for each in usable if each in explained]))
    turn.tell(*(_names(heading, names) for heading, names in rows.items()))
    turn.tell(
        advice(
            "There is more: `help roll` for one command, `help dice` for a group, or `help all`."
        )
    )


def _names(heading: str, names: Iterable[str]) -> Aside:
    spans = (span for name in names for span in (" ", Styled(name, "code")))
    return Aside([Styled(f"{heading}:"), *spans])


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
    Name("topic", _topics, optional=True),
    reads=True,
    group="Play",
    prominence=1,
)
def rules(turn: CoreTurn, topic: str | None) -> None:
    system = turn.work.system
    if topic:
        if not matches(topic, _topics(turn)):
            _refer_to_the_game(turn, topic.lower())
        topic = resolve(topic, _topics(turn), "topic")
        turn.tell(Heading(topic.capitalize()))
        shown = [rule for rule in system.rules if rule.topic.lower() == topic]
    else:
        turn.tell(Heading(system.title), Aside(f"{system.summary} {system.credit}".strip()))
        shown = [rule for rule in system.rules if rule.kind == "rule"]
    turn.tell(*(_as_told(rule, rule.kind.capitalize() if topic else rule.topic) for rule in shown))
    others = [name for name in _topics(turn) if name != topic]
    if len(shown) < len(system.rules) and not topic:
        turn.tell(advice(f"For Oddie's rulings, type `rules` and a topic: {listed(others, 'or')}."))
    turn.offer(*(f"rules {name}" for name in others[:4]))


def _as_told(rule: Rule, label: str) -> Story:
    text = advice(rule.text).text
    return Story([Styled(f"{label}: "), *([text] if isinstance(text, str) else text)])


COMMANDS = [help, rules]
