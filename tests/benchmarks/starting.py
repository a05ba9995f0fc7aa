"""Whole processes, with their bytecode cached and a game already saved."""

import subprocess
import sys

import pexpect

from tests.benchmarks.figures import Figure, side_by_side
from tests.support.command_line import ODDIE, CommandLine

BARE_PROMPT = "import prompt_toolkit; prompt_toolkit.prompt('> ')"


def figures(folder):
    cli = CommandLine(folder)
    cli.env.pop("PYTHONDONTWRITEBYTECODE", None)

    def running(*command):
        return lambda: subprocess.run(command, env=cli.env, check=True, capture_output=True)

    def prompting(command, *args):
        def wait_for_the_prompt():
            child = pexpect.spawn(command, list(args), env=cli.env | {"TERM": "xterm-256color"})
            child.expect_exact("\x1b[?2004h")  # prompt_toolkit sends this as it draws a prompt.
            child.expect_exact(">")
            waiting.append(child)

        return wait_for_the_prompt

    theirs = running(sys.executable, "-c", "import d20; print(d20.roll('4d6kh3'))")
    times = side_by_side(running(ODDIE, "roll", "4d6kh3"), theirs, rounds=30)
    yield Figure("`oddie roll 4d6kh3`", "Python importing d20 and rolling", *times, 1)

    waiting = []
    cli.replies("new palace-run", "join Ada", "begin")
    times = side_by_side(prompting(ODDIE), prompting(sys.executable, "-c", BARE_PROMPT), rounds=12)
    for child in waiting:
        child.close(force=True)
    yield Figure("The first prompt", "A bare prompt_toolkit prompt", *times, 2)
