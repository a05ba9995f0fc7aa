"""A command, declared once. Parsing, help, completion, menus and buttons all come from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from oddie._declarations.arguments import Argument, Line, Text
from oddie._declarations.info import CommandInfo, EntryKind, Who
from oddie._errors import PluginError
from oddie._patterns import lazy_pattern

# Telegram's menu takes no other names.
_USABLE_NAME = lazy_pattern(r"[a-z][a-z0-9_]{0,31}")


class HasOdds(Protocol):
    """Anything that knows its own odds, as a `parts.Check` does."""

    def odds(self) -> Mapping[str, int]:
        """Each outcome, with the number of ways to roll it."""


@dataclass(frozen=True, eq=False, repr=False)
class Command:
    """Made by the `command` decorator. Its fields are that function's arguments."""

    name: str
    """The word that starts it. It is the function's own name unless given."""
    summary: str
    """What it does, in one line."""
    run: Callable[..., None]
    """The handler: a function of a `Turn`, and of each argument by name."""
    args: Sequence[Argument] = ()
    """Its arguments, in order."""
    aliases: Sequence[str] = ()
    """Other words that start it."""
    examples: Sequence[str] = ()
    """Whole lines for `help`, which `plugin check` also tries."""
    who: Who = Who.ANYONE
    """Who may use it."""
    reads: bool = False
    """It changes nothing, rolls nothing and is not logged; `turn.state` is the reader's view."""
    paced: bool = False
    """Under `set pace referee`, a player's use of it is a proposal."""
    alone: str | None = None
    """The command line that the bare name stands for."""
    shorthand: Callable[[str], bool] | None = None
    """Claims a line that starts with no command's name, as its arguments."""
    odds: Callable[..., str] | None = None
    """`odds(view, roll, **args)` gives the outcome's label, where `roll(sides)` gives a face."""
    guard: Callable[..., object] | None = None
    """`guard(view)` refuses if it cannot be sent now, so that it is not offered or proposed."""
    group: str = "More"
    """The heading under which `help` lists a command that belongs to no system."""
    check: Callable[..., HasOdds] | None = None
    """`check(view, **args)` gives the `parts.Check` that it rolls, for `odds`."""
    joins: bool = False
    """It gives the speaker a character, so newcomers are offered it. True for one named `join`."""
    kind: EntryKind = "story"
    """Its part in the journal, as in `LogEntry`."""
    impersonal: bool = False
    """A read that is the same for everyone. It runs once, on the table's view."""
    sends_privately: bool = False
    """Everyone knows that it sends a private message, so a chat may be told if that fails."""
    takes_file: bool = False
    """It reads `turn.files`, so a chat also gives it a file that its message only replies to."""
    heavy: bool = False
    """It may work for seconds, so a bot runs it in a worker process and allows it more time."""
    gives_way: bool | Callable[[str], bool] = False
    """For one that is added to a released system, and must take nothing from anybody.

    Another plugin's command keeps the name, and a line that a `shorthand` claims goes there.
    As a function of the line, it says which lines may go there.
    """
    prominence: Literal[0, 1, 2] = 0
    """Its claim on a chat's short menu: with 2 it is always there, and 1 comes before 0."""
    emotes: bool = False
    """Of the kind `speech`, it tells what a character does. A chat's own `/me` goes to it."""

    def __post_init__(self) -> None:
        for name in self.names:
            if not _USABLE_NAME.fullmatch(name):
                raise PluginError(
                    f"“{name}” cannot name a command: use one lower-case word of up to 32 "
                    "letters, digits and underscores."
                )

    @property
    def names(self) -> tuple[str, ...]:
        """Its name, and then its aliases."""
        return (self.name, *self.aliases)

    @property
    def usage(self) -> str:
        """Its shape, such as `give WHO [NUMBER]`."""
        shapes = (each.usage() if each.required else f"[{each.usage()}]" for each in self.args)
        return " ".join((self.name, *shapes))


class CoreCommand(Command):
    """One of the core's own commands that needs privilege. Only these are given a `CoreTurn`."""

    lobby: bool = False
    """It is about the place's games. It works where the game cannot be opened, and logs itself."""
    essential: bool = False
    """No plugin may take its name, or players could not leave a game."""
    in_a_pause: bool = False
    """It acts while play is paused. So does any of the lobby's."""

    def __init__(self, plain: Command, **privileges: bool) -> None:
        vars(self).update(vars(plain), **privileges)


def command(
    summary: str,
    *args: Argument,
    name: str | None = None,
    aliases: Sequence[str] = (),
    examples: Sequence[str] = (),
    who: Who = Who.ANYONE,
    reads: bool = False,
    paced: bool = False,
    alone: str | None = None,
    shorthand: Callable[[str], bool] | None = None,
    odds: Callable[..., str] | None = None,
    guard: Callable[..., object] | None = None,
    group: str = "More",
    check: Callable[..., HasOdds] | None = None,
    joins: bool = False,
    kind: EntryKind = "story",
    impersonal: bool = False,
    sends_privately: bool = False,
    takes_file: bool = False,
    heavy: bool = False,
    gives_way: bool | Callable[[str], bool] = False,
    prominence: Literal[0, 1, 2] = 0,
    emotes: bool = False,
) -> Callable[[Callable[..., Any]], Command]:
    """Declares a function of a `Turn` as a command. `Command` explains each keyword."""

    def declare(run: Callable[..., Any]) -> Command:
        word = name or run.__name__.rstrip("_")
        return Command(
            name=word,
            summary=summary,
            run=run,
            args=args,
            aliases=aliases,
            examples=examples,
            who=who,
            reads=reads or impersonal,
            paced=paced,
            alone=alone,
            shorthand=shorthand,
            odds=odds,
            guard=guard,
            group=group,
            check=check,
            joins=joins or word == "join",  # The first release had no flag for this.
            kind=kind,
            impersonal=impersonal,
            sends_privately=sends_privately,
            takes_file=takes_file,
            heavy=heavy,
            gives_way=gives_way,
            prominence=prominence,
            emotes=emotes,
        )

    return declare


def privileged(
    *, lobby: bool = False, essential: bool = False, in_a_pause: bool = False
) -> Callable[[Command], CoreCommand]:
    """Goes above `command`, on a command of the core's that takes a `CoreTurn`."""
    return lambda plain: CoreCommand(plain, lobby=lobby, essential=essential, in_a_pause=in_a_pause)


def is_lobby(command: Command) -> bool:
    return isinstance(command, CoreCommand) and command.lobby


def is_essential(command: Command) -> bool:
    return isinstance(command, CoreCommand) and command.essential


def works_in_a_pause(command: Command) -> bool:
    is_exempt = isinstance(command, CoreCommand) and (command.lobby or command.in_a_pause)
    return is_exempt or command.reads or is_wrapper(command)


def is_wrapper(command: Command) -> bool:
    """Whether its work is to run another command, as `as` and `secret` do."""
    return any(isinstance(each, Line) for each in command.args)


def takes_faces(command: Command) -> bool:
    return not any(isinstance(each, Text) and each.verbatim for each in command.args)


def described(command: Command, *, of_a_system: bool, built_in: bool) -> CommandInfo:
    return CommandInfo(
        name=command.name,
        summary=command.summary,
        usage=command.usage,
        arguments=[each.described() for each in command.args],
        aliases=command.aliases,
        examples=command.examples,
        group="" if of_a_system else command.group,
        who=command.who,
        reads=command.reads,
        paced=command.paced,
        joins=command.joins,
        lobby=is_lobby(command),
        kind=command.kind,
        takes_file=command.takes_file,
        has_odds=bool(command.odds or command.check),
        provider="game" if of_a_system else "oddie" if built_in else "plugin",
    )
