"""The last obstacle, and the ways past it."""

from oddie import Aside, Refusal, Story, Styled, advice, listed
from oddie_palace_run import characters, encounters
from oddie_palace_run.errand import bearings, hour, stories, way_out
from oddie_palace_run.errand.options import errand_of, unfinished
from oddie_palace_run.prose import narrate
from oddie_palace_run.rulebook import Rules
from oddie_palace_run.state import Errand, Turn, View

RULES = Rules("Errand")

SLOW_MINUTES = 40
FAVOUR = "calling in the favour"
_FAVOUR_DONE = (
    "You call out “{watchword}”, and the {friends} are as good as their word. In the uproar that "
    "they make, nobody is watching you."
)


def faced(view: View) -> stories.Story | None:
    """The errand's story, if the party is in its last room and has yet to get past."""
    palace = view.state
    errand = palace.here and palace.room.goal and unfinished(view)
    return stories.story_of(errand) if errand else None


def _facing(view: View) -> tuple[Errand, stories.Story]:
    errand, story = errand_of(view), faced(view)
    if errand is None or story is None:
        raise Refusal(
            "There is no slow door or last obstacle here. To try anything else, use `check`."
        )
    encounters.refuse_if_barred(view)
    return errand, story


def arrive(turn: Turn, errand: Errand) -> None:
    if faced(turn):
        if errand.sighted:
            turn.tell(Aside("The trail ends here. What you came for has moved, too."))
        show(turn, in_full=not errand.sighted)
        errand.sighted = True


def show(turn: Turn, *, in_full: bool) -> None:
    if (story := faced(turn)) and (errand := errand_of(turn)):
        if in_full:
            turn.tell(Story([Styled("The trail ends here. ", "good"), story.obstacle]))
        others = listed([*story.things, *(["a bribe"] if story.bribe else [])], "or")
        lines = [f"`try {way}` ({terms})" for way, terms in _terms(errand, story).items()]
        turn.tell(advice(f"You could {listed(lines, 'or')}. Also of use: {others}."))


def sure_ways(errand: Errand) -> list[str]:
    """Those that the party has earned."""
    trick = [stories.story_of(errand).trick.name] if errand.whispered else []
    return trick + ([FAVOUR] if errand.watchword else [])


def ways(view: View) -> dict[str, str]:
    return _terms(*_facing(view))


def _terms(errand: Errand, story: stories.Story) -> dict[str, str]:
    chancy = {story.bold.name: "a CHECK at half STAT", story.slow.name: f"{SLOW_MINUTES} min"}
    return dict.fromkeys(sure_ways(errand), "sure") | chancy


@RULES.ruling(
    f"The last obstacle has a slow way past, of {SLOW_MINUTES} minutes, and a bold one: a CHECK "
    f"at half STAT, where failing takes {hour.BOTCHED} minutes and is a clamor. The third lead, "
    "a favour, the right possession and sometimes a bribe each get past at once."
)
def attempt(turn: Turn, way: str) -> None:
    errand, story = _facing(turn)
    turn.data["success"] = True
    if way == story.slow.name:
        get_past(turn, story.slow.text, SLOW_MINUTES)
    elif way == story.trick.name:
        get_past(turn, story.trick.text)
    elif way == FAVOUR:
        get_past(turn, _FAVOUR_DONE.format(watchword=errand.watchword, friends=errand.friends[0]))
    elif characters.hard_check(turn, way).roll(turn).good:
        get_past(turn, story.bold.text)
    else:
        _botch(turn, errand, story)


def _botch(turn: Turn, errand: Errand, story: stories.Story) -> None:
    if errand.botched:
        narrate(turn, "botched", "It goes wrong again, loudly.")
    else:
        turn.tell(story.botched)
    errand.botched = True
    if turn.state.foe is None:
        encounters.risk_encounter(turn)
    bearings.after(turn, hour.BOTCHED)


def pass_by_bribe(turn: Turn) -> None:
    get_past(turn, _facing(turn)[1].bribe)


def get_past(turn: Turn, how: str, minutes: int = 0) -> None:
    """What ends on the very stroke of the hour is in time."""
    errand, story = _facing(turn)
    turn.tell(how)
    if minutes > errand.left:
        hour.spend(turn, minutes)
    errand.reached = True
    if errand.outcome == "open":
        errand.outcome, errand.left = "done", errand.left - minutes
        turn.tell(Story([story.found, " ", Styled("The errand is done.", "good")]))
    else:
        turn.tell(Story([story.found, " ", Styled("But you are late.", "bad")]))
    way_out.keep_near(turn)
    bearings.show(turn, doors=True)
