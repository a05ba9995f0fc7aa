"""The command lines that the bot can type: a command's examples, and variations on them."""

from collections.abc import Sequence

from oddie import Command, arg, quote, words

CHARACTERS = ("Ada", "Bo")
"""The characters that the bot makes, which examples may therefore name."""


def first_word(line: str) -> str:
    return next(iter(line.lstrip("/! ").split()), "").lower()


def examples_of(command: Command) -> Sequence[str]:
    """Its own, or its bare name if that is a whole line."""
    if command.examples or any(each.required for each in command.args):
        return command.examples
    return [command.name]


def needs_free_text(command: Command) -> bool:
    """Whether a move needs words of the player's own, so that no button can offer it."""
    free = any(each.required and isinstance(each, arg.Name | arg.Text) for each in command.args)
    return free and not (command.reads or command.joins)


def lines_with(command: Command, phrase: str) -> list[str]:
    """Guesses at a line that gives `phrase` as the command's name or text, likeliest first."""
    phrase = quote(phrase)
    lines = [f"{command.name} {phrase}"]
    for example in command.examples[:1]:
        typed = [word.typed for word in words(example)]
        for index in range(1, len(typed)):
            lines.append(" ".join([*typed[:index], phrase, *typed[index + 1 :]]))
            lines.append(" ".join([*typed[:index], phrase]))
    return list(dict.fromkeys(lines))
