"""Plays solo Labyrinthiathan by bot, and prints the table of figures in its doc page.

usage: python tools/labyrinthiathan_odds.py [GAMES]
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

import oddie_labyrinthiathan
from oddie.testing import Answer, Session

GAMES = 200
MOST_COMMANDS = 2_000

Habit = Callable[[Sequence[str]], str]
"""Chooses among the next steps."""


def sensible(steps: Sequence[str]) -> str:
    return steps[0]


def reckless(steps: Sequence[str]) -> str:
    """Never rests, runs or asks for aid."""
    return next(step for step in steps if step.split()[-1] not in ("rest", "flee", "aid"))


def hasty(steps: Sequence[str]) -> str:
    """Guesses as soon as a guess is offered."""
    return next((step for step in steps if step.startswith("solve")), steps[0])


@dataclass(frozen=True)
class Evening:
    won: bool
    commands: int
    rooms: int


def play_on(session: Session, answer: Answer, habit: Habit = sensible) -> Evening:
    """Picks next steps until the party wins or is lost."""
    for commands in range(1, MOST_COMMANDS):
        answer = session.ok(habit(answer.next))
        if outcome := answer.data.get("outcome"):
            return Evening(outcome == "won", commands, session.ok("status").data["rooms"])
    raise AssertionError(f"no end after {MOST_COMMANDS} commands")


def evening(seed: int, habit: Habit, setup: Sequence[str]) -> Evening:
    session = Session(oddie_labyrinthiathan, seed=seed)
    answer = session.ok("new labyrinthiathan")
    for line in setup:
        answer = session.ok(line)
    return play_on(session, answer, habit)


PLAYERS: dict[str, tuple[Habit, Sequence[str]]] = {
    "Sensible, one traveller": (sensible, ["join Ada"]),
    "Sensible, two travellers": (sensible, ["join Ada", "join Bo"]),
    "Sensible, three travellers": (sensible, ["join Ada", "join Bo", "join Cy"]),
    "Sensible, `set patience 12`": (sensible, ["set patience 12", "join Ada"]),
    "Guesses at four answers left": (hasty, ["join Ada"]),
    "Never rests, flees or takes aid": (reckless, ["join Ada"]),
}


def main(games: int) -> None:
    print("| Player | Wins | Rooms (median) | Commands (median) | Commands (most) |")
    print("|---|---|---|---|---|")
    for name, (habit, setup) in PLAYERS.items():
        played = [evening(seed, habit, setup) for seed in range(1, games + 1)]
        wins = sum(each.won for each in played) / games
        rooms, commands = [each.rooms for each in played], [each.commands for each in played]
        figures = f"{wins:.0%} | {median(rooms):.0f} | {median(commands):.0f} | {max(commands)}"
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
