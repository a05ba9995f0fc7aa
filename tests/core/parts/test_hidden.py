from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, TypedDict

import pytest
from msgspec import Struct, defstruct

from oddie import REFEREE, PluginError, Viewer, plain
from oddie._parts.hidden import Redaction
from oddie._parts.peeking import hidden_from_the_table
from oddie.parts import Choice, Known, Secret


class Chest(Struct):
    label: str
    trap: Annotated[str, Secret()] | None
    coins: Annotated[list[int], Secret()] = []


@dataclass
class Cellar:
    chests: dict[str, Chest] = field(default_factory=dict)
    notes: tuple[Known, ...] = ()
    below: "Cellar | None" = None


def test_secrets_are_blanked_at_any_depth_and_the_original_is_untouched():
    def cellar():
        notes = (Known(name="open"), Known(name="shut", known_to=REFEREE))
        return Cellar(below=Cellar({"a": Chest("oak", "needle", [3])}, notes))

    whole = cellar()
    seen = Cellar(below=Cellar({"a": Chest("oak", None, [])}, (Known(name="open"),)))
    assert Redaction(Viewer()).of(whole) == seen
    assert Redaction(Viewer(secrets=True)).of(whole) == whole == cellar()


def test_peek_lists_a_secret_that_happens_to_equal_its_default():
    class Sleeper(Struct):
        name: str
        creaks: Annotated[int, Secret()] = 3
        dream: Annotated[str, Secret()] = ""

    whole = [Sleeper("Mayor")]
    lines = hidden_from_the_table(whole, Redaction(Viewer()).of(whole))
    assert plain(lines) == "Mayor creaks: 3"


def test_a_sealed_answer_is_seen_only_by_its_own_player_until_all_are_in():
    vote = Choice(["Ada", "Bo", "Cy"], sealed=True, answers={"Ada": "aye", "Bo": "nay"})
    ann = Viewer(player="ann", characters=("Ada",))
    assert Redaction(ann).of(vote).answers == {"Ada": "aye", "Bo": None}
    vote.answers["Cy"] = "aye"
    assert Redaction(Viewer()).of(vote).answers == vote.answers


def test_a_class_that_only_happens_to_have_such_a_name_is_left_alone():
    @dataclass
    class Ghost:
        seen_by: list[str]

    assert Redaction(Viewer()).of(Ghost(["Ada"])) == Ghost(["Ada"])


def test_a_marker_without_brackets_and_a_secret_in_a_set_are_honoured():
    class Key(Struct, frozen=True):
        cut: Annotated[str, Secret] = ""

    class Ring(Struct):
        keys: frozenset[Key] = frozenset()

    assert Redaction(Viewer()).of(Ring(frozenset([Key("star")]))).keys == {Key("")}


@pytest.mark.parametrize(
    "make", [TypedDict, lambda name, fields: NamedTuple(name, [*fields.items()])]
)
def test_a_secret_where_it_could_not_be_kept_is_an_error(make):
    state = defstruct("State", [("note", make("Note", {"text": Annotated[str, Secret()]}))])
    with pytest.raises(PluginError, match="Note cannot keep a secret"):
        Redaction(Viewer()).of(state(None))
