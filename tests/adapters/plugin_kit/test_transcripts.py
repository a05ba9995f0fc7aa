"""Each kind of expectation in a transcript can fail."""

import pytest

from oddie.testing import Session
from oddie_adapters.plugin_kit.transcript import play_steps, read_transcript


@pytest.mark.parametrize(
    "text",
    [
        "> nonsense",
        "> roll d6\nrefused: d6",
        "> nonsense\nrefused: something else",
        "> roll d6\ndice: d8=1",
        "> roll 2d6\ndice: d6=1",
        "> roll d6\ndice: d6=1 d6=1",
        '> roll d1\ndata: {"total": 2}',
        '> roll d1\ndata: {"missing": null}',
        "> roll d6\nsays: banana",
        "> secret note banana\nbob sees: banana",
        "> note banana\nbob does not see: banana",
        "> bob: secret note banana\nBob does not see: banana",
        "> roll d6\noffers: banana",
        "> new\ndoes not offer: new freeform",
        "> set dice ask\n> roll d6",
        "> roll d6\nasks: d6",
        "> roll d6\nsays banana",
        "says: banana",
        "",
    ],
)
def test_a_wrong_transcript_fails(text):
    with pytest.raises(AssertionError):
        play_steps(read_transcript(text).cases["transcript"], Session())


@pytest.mark.parametrize("dice", ["", "dice: d6=1"])
def test_an_unexpected_refusal_is_the_first_thing_shown(dice):
    steps = read_transcript(f"> table nowhere\n{dice}").cases["transcript"]
    with pytest.raises(AssertionError) as failure:
        play_steps(steps, Session())
    heading, cause, *_ = str(failure.value).splitlines()
    assert heading == "line 1: > table nowhere"
    assert "was refused: There is no table" in cause
    assert "unrolled" not in cause
