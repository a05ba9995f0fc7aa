"""The interactive prompt, registered like any front end."""

import sys
from collections.abc import Iterable, Sequence

import oddie

ODDIE_BUILT_IN = True


def _run(host: oddie.Host, args: Sequence[str]) -> int:
    from oddie_adapters.repl.interpreter import Interpreter

    if args:
        raise oddie.Refusal("The prompt takes no arguments. Try: oddie --help")
    interpreter = Interpreter(host.engine, host.home)
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from oddie_adapters.repl.prompt import run_prompt

        run_prompt(interpreter, host.engine, host.home)
        return 0
    from oddie_adapters.terminal.script_lines import script_lines

    for line in script_lines(None):
        if not interpreter.handle(line):
            break
    return 0


@oddie.hookimpl
def oddie_front_ends() -> Iterable[oddie.FrontEnd]:
    return [oddie.FrontEnd("repl", "Play at a prompt, where you left off.", _run)]
