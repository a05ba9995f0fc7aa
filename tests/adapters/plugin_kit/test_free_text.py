"""`plugin check` on games in which a player must type words of their own before play goes on."""

import pytest

from oddie_adapters.plugin_kit.bot import examples

MOOT = """\
from dataclasses import dataclass, field
import oddie
from oddie import Refusal, Who, arg, command

@dataclass
class Moot:
    ideas: dict[str, str] = field(default_factory=dict)
    votes: int = 0

@command("Join.", arg.Name("name"), name={join!r}, joins=True, examples=[{join!r} + " Wren"])
def join(turn, name):
    turn.join(name)

@command("Propose.", arg.Text("words"), examples={proposals}, who=Who.CHARACTER)
def propose(turn, words):
    if {bad_words}:
        raise Refusal("Not those words.")
    turn.state.ideas[turn.character] = words

@command("Vote.", {arguments}, examples=[{example!r}], who=Who.CHARACTER)
def vote(turn, idea, **others):
    if {bad_vote}:
        raise Refusal("Not that one.")
    turn.state.votes += 1

def steps(view):
    if not view.characters:
        return [f"{join} Z{{len(view.cast)}}"]
    return [f"vote {{name}}" for name in view.state.ideas]

IN_PHASES = dict(
    phases={{
        "proposing": {{{join!r}: [], "propose": ["voting"]}},
        "voting": {{"vote": ["over"]}},
        "over": {{}},
    }},
    phase=lambda s: "over" if s.votes else "voting" if len(s.ideas) > 1 else "proposing",
    steps=steps,
)

@oddie.hookimpl
def oddie_systems():
    own = [join, vote, propose]
    return [oddie.System(name="moot", title="", summary="", state=Moot, commands=own, **{more})]
"""
PLAIN = {
    "join": "join",
    "proposals": ["propose a bridge"],
    "bad_words": False,
    "arguments": 'arg.Character("idea")',
    "example": "vote Ada",
    "bad_vote": False,
    "more": {},
}
IDEA = 'arg.Choice("idea", lambda view: list(view.state.ideas.values()))'
PHASED = {"more": "IN_PHASES"}

REACHABLE = {
    "a choice among what was typed": {"arguments": IDEA, "example": "vote long tunnel"},
    "a name that the handler looks up": {
        "arguments": 'arg.Name("idea")',
        "example": "vote tunnel",
        "bad_vote": "idea not in turn.state.ideas.values()",
    },
    "what another player typed": {
        "arguments": IDEA,
        "example": "vote tunnel",
        "bad_vote": "turn.state.ideas.get(turn.character, idea) == idea",
    },
    "a phase with no step to offer": PHASED,
    "words that may be used once": PHASED | {"bad_words": "words in turn.state.ideas.values()"},
    "a way to join under another name": PHASED | {"join": "enlist"},
}
IMPOSSIBLE = {
    "a missing argument": (IDEA, "vote", "Give the idea"),
    "a word too many": ('arg.Character("idea")', "vote Ada loudly", "did not expect “loudly”"),
    "a number out of range": (f'{IDEA}, arg.Number("n", high=3)', "vote tunnel 4", "from 1 to 3"),
    "an optional one": (f'{IDEA}, arg.Number("n", high=3, default=1)', "vote tunnel 4", "1 to 3"),
    "an unknown fixed choice": (f'{IDEA}, arg.Choice("way", ["up"])', "vote tunnel down", "“down”"),
    "an unknown option": (IDEA, "vote tunnel by=me", "no option by="),
    "a misspelt command": (IDEA, "vot tunnel", "no command “vot”"),
}


@pytest.fixture
def moot(check, tmp_path):
    def moot(**changes):
        (tmp_path / "moot.py").write_text(MOOT.format(**PLAIN | changes), "utf-8")
        return check("moot.py", "--moves", "20")

    return moot


@pytest.mark.parametrize("case", REACHABLE)
def test_the_bot_gets_to_where_the_example_works(moot, case):
    status, report = moot(**REACHABLE[case])
    assert status == 0
    assert report.startswith("moot: no faults."), report


def test_the_bot_makes_up_words_for_a_command_with_no_example(moot):
    status, report = moot(**PHASED, proposals=[])
    assert status == 0
    assert [line.partition("note: ")[2][:24] for line in report.splitlines()[:-1]] == [
        "“propose” has no example"
    ]


def test_words_that_the_bot_cannot_guess_get_a_note(moot):
    status, report = moot(**PHASED, bad_words="words != 'swordfish'")
    assert status == 0
    assert "moot.py:14: note: the bot is stuck in the phase “proposing”" in report


@pytest.mark.parametrize("example", ["vote tunnel 3", "vote the long tunnel 3"])
def test_an_example_that_may_work_elsewhere_gets_a_note(moot, monkeypatch, example):
    monkeypatch.setattr(examples, "_SEARCH_BUDGET", 50)
    arguments = f'{IDEA}, arg.Number("n", high=3)'
    status, report = moot(arguments=arguments, example=example, bad_vote=True)
    assert status == 0
    assert f"moot.py:20: note: the bot never got “{example}” to work." in report


@pytest.mark.parametrize("case", IMPOSSIBLE)
def test_an_example_that_can_never_work_is_a_fault(moot, case):
    arguments, example, reason = IMPOSSIBLE[case]
    status, report = moot(arguments=arguments, example=example)
    assert status == 1
    assert report.startswith(f"moot.py:20: the example “{example}” never works.")
    assert reason in report
