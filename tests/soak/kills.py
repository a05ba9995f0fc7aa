"""SIGKILL at random moments, under load."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

from tests.soak.ledger import count_answers, noted, start_script
from tests.support.bot_api import BotApi
from tests.support.bot_api_process import BotProcess

AT_ONCE = 2
SCRIPT_LINES = 5_000
"""More than a process can get through before it is killed."""
CHATS, BURST = 8, 5


def kill_terminals(cli, kills):
    """Each victim is writing to one game, beside another process that is doing the same."""

    def one_life(life):
        chance, marks = Random(life), [f"<{life}.{number}>" for number in range(SCRIPT_LINES)]
        with start_script(cli, life, (f"note {mark}" for mark in marks)) as process:
            # One in ten is killed without waiting, so perhaps as it opens the database.
            first = process.stdout.readline() if life % 10 else ""
            time.sleep(chance.uniform(0, 0.1 if first else 0.6))
            assert process.poll() is None, process.stdout.read()
            process.kill()
            answered = count_answers(first + process.stdout.read())
        return marks[:answered], marks[answered]

    with ThreadPoolExecutor(AT_ONCE) as pool:
        lives = list(pool.map(one_life, range(kills)))
    answered = Counter(mark for marks, _ in lives for mark in marks)
    found = noted(cli)
    unanswered = found - answered
    assert answered
    assert not answered - found, "an answered command was lost"
    assert not unanswered - Counter(last for _, last in lives), "a command acted twice"
    assert cli("note", "and play goes on").returncode == 0
    return (
        f"{kills} kills; {answered.total():,} answered commands, each present once; "
        f"{unanswered.total()} more were saved as the kill came"
    )


def kill_bots(cli, kills):
    """A bot owes more than a terminal: every command sent to it must act, and be answered."""
    api, chance, sent = BotApi(), Random(kills), []
    groups = [api.group(api.user("Ada")) for _ in range(CHATS)]
    with ExitStack() as stack:
        stack.callback(api.go_down)
        for life in range(kills + 1):
            bot = BotProcess(cli, api)
            stack.callback(bot.kill)
            for group in groups * BURST:
                sent.append(f"<{len(sent)}>")
                group.say(group.creator, f"/note {sent[-1]}")
            if life < kills:
                polls = api.calls["getUpdates"]
                api.until(lambda before=polls: api.calls["getUpdates"] > before)
                time.sleep(chance.uniform(0, 0.4))
                bot.kill()
        answers = [len({m.answers for m in group.settle()} - {None}) for group in groups]
        assert bot.stop() == 0
    assert noted(cli) == Counter(sent)
    assert sum(answers) == len(sent)
    repeats = sum(len(group.sent) for group in groups) - len(sent)
    return (
        f"{kills} kills; {len(sent):,} commands, each present once and answered; "
        f"{repeats} answers were sent again"
    )
