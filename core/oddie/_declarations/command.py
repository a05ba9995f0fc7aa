"""A command, declared once. Parsing, help, completion, menus and buttons all come from this."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from oddie._errors import PluginError
from oddie._language.arguments import Argument, Line, Text

# Telegram's menu takes no other names.
_USABLE_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")


class Who(Enum):
    """Who may use a command."""

    ANYONE = "anyone"
    CHARACTER = "a player with a character"
    PARTY = "a player with a character, or the referee"
    REFEREE = "the referee, or everyone if there is none"
    SEAT = "a seated referee only"
    OWNER = "the game's owner"


@dataclass(frozen=True, eq=False)
class Command:
    """Made by the `command` decorator, which documents the fields."""

    name: str
    summary: str
    run: Callable[..., None]
    args: Sequence[Argument] = ()
    aliases: Sequence[str] = ()
    examples: Sequence[str] = ()
    who: Who = Who.ANYONE
    reads: bool = False
    paced: bool = False
    alone: str | None = None
    shorthand: Callable[[str], bool] | None = None
    odds: Callable[..., str] | None = None
    guard: Callable[..., object] | None = None
    group: str = "More"

    def __post_init__(self) -> None:
        for name in self.names:
            if not _USABLE_NAME.fullmatch(name):
                raise PluginError(
                    f"“{name}” cannot name a command: use one lower-case word of up to 32 "
                    "letters, digits and underscores."
                )

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def usage(self) -> str:
        shapes = (each.usage() if each.required else f"[{each.usage()}]" for each in self.args)
        return " ".join((self.name, *shapes))

    @property
    def wraps(self) -> bool:
        """Whether its work is to run another command, as `as` and `secret` do."""
        return any(isinstance(each, Line) for each in self.args)

    @property
    def takes_faces(self) -> bool:
        return not any(isinstance(each, Text) and each.verbatim for each in self.args)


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
) -> Callable[[Callable[..., Any]], Command]:
    """Declares a function of a `Turn`, and of each argument by name, as a command.

    name: the function's own unless given.
    reads: it changes nothing, rolls nothing and is not logged; `turn.state` is the reader's view.
    paced: under `set pace referee`, a player's use of it is a proposal.
    alone: the command line that the bare name stands for.
    shorthand: claims a line that starts with no command's name, as its arguments.
    odds: `odds(view, roll, **args)` gives the outcome's label, where `roll(sides)` gives a face.
    guard: `guard(view)` refuses if it cannot be sent now, so that it is not offered or proposed.
    group: the heading under which `help` lists a command that belongs to no system.
    """

    def declare(run: Callable[..., Any]) -> Command:
        return Command(
            name=name or run.__name__.rstrip("_"),
            summary=summary,
            run=run,
            args=args,
            aliases=aliases,
            examples=examples,
            who=who,
            reads=reads,
            paced=paced,
            alone=alone,
            shorthand=shorthand,
            odds=odds,
            guard=guard,
            group=group,
        )

    return declare
