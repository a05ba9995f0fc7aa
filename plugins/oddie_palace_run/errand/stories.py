"""Each errand's own text, from stories.toml."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from oddie_palace_run.state import Errand

_FOR_ANY_GOAL = "plain"


class Way(Struct, array_like=True):
    """A way past the last obstacle."""

    name: str
    """What follows `try`."""
    text: str


class Story(Struct, forbid_unknown_fields=True):
    goal: str
    """How its row of the `goals` table begins."""
    title: str
    sign: str
    """What its trail is made of."""
    hour: str
    """Ends the words "20 min until"."""
    opening: str
    leads: tuple[str, str]
    """Met on the trail. The second tells of the obstacle."""
    whisper: str
    """The third lead, which must be sought. It opens the `trick`."""
    obstacle: str
    bold: Way
    botched: str
    slow: Way
    trick: Way
    things: dict[str, str]
    """The possessions that get past the obstacle, and how."""
    found: str
    strikes: str
    done: str
    late: str
    abandoned: str
    bribe: str = ""
    """How treasure gets past the obstacle, if it does."""


@cache
def stories() -> dict[str, Story]:
    text = Path(__file__).with_name("stories.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, Story])


def story_of(errand: Errand) -> Story:
    return stories()[errand.story]


def story_for(goal: str) -> str:
    """A theme's own goal gets a story that would fit any."""
    ours = (id for id, story in stories().items() if story.goal and goal.startswith(story.goal))
    return next(ours, _FOR_ANY_GOAL)
