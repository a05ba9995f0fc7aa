from itertools import groupby

import pytest

from oddie.testing import Session

ANSWERS = ["yes, and", "yes", "yes, but", "no, but", "no", "no, and"]


@pytest.mark.parametrize(
    ("likelihood", "widths"),
    [
        ("certain", [18, 54, 18, 2, 6, 2]),
        ("likely", [15, 45, 15, 5, 15, 5]),
        ("", [10, 30, 10, 10, 30, 10]),
        ("unlikely", [5, 15, 5, 15, 45, 15]),
        ("remote", [2, 6, 2, 18, 54, 18]),
    ],
)
def test_every_face(likelihood, widths):
    table = Session()
    data = [table.ok(f"ask {likelihood} Well? rolled {face}").data for face in range(1, 101)]
    runs = [(answer, len(list(run))) for answer, run in groupby(d["answer"] for d in data)]
    assert runs == list(zip(ANSWERS, widths, strict=True))
    assert [face for face, d in enumerate(data, 1) if d["twist"]] == [*range(11, 100, 11), 100]
