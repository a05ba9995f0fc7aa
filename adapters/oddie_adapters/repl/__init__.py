"""The interactive prompt, registered like any front end."""

import sys
from collections.abc import Iterable, Sequence

import oddie

ODDIE_BUILT_IN = True


def _run(host: oddie.Host, args: Sequence[str]) -> int:
    from oddie_adapters.repl.conversation import Conversation

    if args:
        raise oddie.Refusal("The prompt takes no arguments. Try: oddie --help")
    conversation = Conversation(host.engine)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from oddie_adapters.repl.prompt import converse

        converse(conversation, host.engine, host.home)
        return 0
    from oddie_adapters.terminal.reading import script_lines

    for line in script_lines(None):
        if not conversation.hear(line):
            break
    return 0


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [oddie.FrontEnd("repl", "Play at a prompt, where you left off.", _run)]
