"""A test as data: command lines, each followed by what must come of it.

plugins: oddie_palace_run      modules to load, or paths from this file
> new palace-run               lines before the first case begin every case
## a name for a case
> bob: check                   a line as for `oddie run`, which must work unless `refused`
dice: d20=7 d6=1               exactly the dice that Oddie rolls
data: {"success": true}        part of the reply's data
says: TEXT                     the speaker can read this
eve sees: TEXT                 and so can eve
eve does not see: TEXT
offers: go north               it is among the speaker's next steps
does not offer: go west
refused: TEXT                  with this in the reason
asks: TEXT                     it stops to ask for real dice
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from oddie import terminal_request
from oddie.testing import Answer, Session

_EXPECTATION = re.compile(
    r"(?:(?P<who>\S+) (?=sees|does not see))?"
    r"(?P<kind>dice|data|says|sees|does not see|offers|does not offer|refused|asks):\s*(?P<text>.*)"
)
_DIE = re.compile(r"d([0-9]+)=([0-9]+)")


class Expectation(Struct, frozen=True):
    kind: str
    who: str | None
    text: str


class Step(Struct):
    number: int
    line: str
    expectations: list[Expectation] = []

    def texts(self, kind: str) -> list[str]:
        return [each.text for each in self.expectations if each.kind == kind]


class Transcript(Struct):
    plugins: list[str] = []
    cases: dict[str, list[Step]] = {}


def read_transcript(text: str) -> Transcript:
    transcript = Transcript()
    opening: list[Step] = []
    steps = opening
    for number, line in enumerate(map(str.strip, text.lstrip("\ufeff").splitlines()), 1):
        if line.startswith("## "):
            assert line[3:] not in transcript.cases, f"line {number}: that case is there already"
            steps = transcript.cases[line[3:]] = list(opening)
        elif line.startswith(">"):
            steps.append(Step(number, line[1:].strip()))
        elif line.startswith("plugins:"):
            transcript.plugins += line.removeprefix("plugins:").replace(",", " ").split()
        elif line and not line.startswith("#"):
            found = _EXPECTATION.fullmatch(line)
            has_a_step = len(steps) > (0 if steps is opening else len(opening))
            assert found, f"line {number}: {line!r} is neither a > line nor an expectation"
            assert has_a_step, f"line {number}: an expectation must follow a > line"
            steps[-1].expectations.append(Expectation(found["kind"], found["who"], found["text"]))
    transcript.cases = transcript.cases or {"transcript": opening}
    assert all(transcript.cases.values()), "a transcript needs at least one > line"
    return transcript


def play_steps(steps: Sequence[Step], session: Session) -> None:
    for step in steps:
        try:
            _play(step, session)
        except AssertionError as error:
            raise AssertionError(f"line {step.number}: > {step.line}\n{error}") from None


def _play(step: Step, session: Session) -> None:
    scripts = step.texts("dice")
    answer = session.send(step.line, _dice(" ".join(scripts)) if scripts else None)
    if step.texts("refused"):
        assert not answer.ok, f"It was not refused:\n{answer.text}"
    else:
        assert answer.ok, f"It was refused: {answer.text}"
        if step.texts("asks"):
            assert answer.reply.asking, f"It did not ask for real dice:\n{answer.text}"
        else:
            assert not answer.reply.asking, f"It asked for real dice:\n{answer.text}"
    for each in (each for each in step.expectations if each.kind != "dice"):
        reader = each.who or terminal_request(step.line).player.name
        who = f"{each.who} " if each.who else ""
        assert _CHECKS[each.kind](answer, reader, each.text), (
            f"This does not hold: {who}{each.kind}: {each.text}\n"
            f"{answer.seen_by(reader)}\nnext: {answer.next}\ndata: {answer.data}"
        )


def _dice(script: str) -> list[tuple[int, int]]:
    dice = [(int(sides), int(face)) for sides, face in _DIE.findall(script)]
    assert len(dice) == len(script.split()), "write each die like d20=7"
    return dice


def _has_data(answer: Answer, reader: str, text: str) -> bool:
    wanted = msgspec.json.decode(text, type=dict[str, Any])
    data = msgspec.json.decode(msgspec.json.encode(answer.data))
    return all(key in data and data[key] == value for key, value in wanted.items())


def _can_read(answer: Answer, reader: str, text: str) -> bool:
    return text in answer.seen_by(reader)


_CHECKS: dict[str, Callable[[Answer, str, str], bool]] = {
    **dict.fromkeys(("says", "sees", "refused", "asks"), _can_read),
    "does not see": lambda answer, reader, text: not _can_read(answer, reader, text),
    "offers": lambda answer, _, text: text in answer.next,
    "does not offer": lambda answer, _, text: text not in answer.next,
    "data": _has_data,
}
