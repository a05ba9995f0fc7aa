import pytest

from tests.support.journals import exported, files_in, refereed_game
from tools import showcase


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        ("", "the-heist.png", b"\x89PNG"),
        ("plan.SVG", "plan.SVG", b"<svg"),
        ("referee", "the-heist-referee.map.html", b"<!"),
    ],
)
def test_the_name_chooses_the_kind_of_map(table, words, name, start):
    (file,) = files_in(refereed_game(table).ok(f"export map {words}"))
    assert (file.name, file.data[: len(start)]) == (name, start)


def test_only_the_referees_map_has_the_prepared_rooms(table):
    refereed_game(table)
    assert "VAULTROOM" not in exported(table, "export map plan.svg")
    assert "VAULTROOM" in exported(table, "export map referee")
    table.refused("export map plan.jpg", ".png or .svg")


def test_the_showcase_is_reproducible():
    first, second = (list(showcase.files(showcase.play())) for _ in range(2))
    assert first == second
    assert {file.name for file in first} == {path.name for path in showcase.FOLDER.iterdir()}
