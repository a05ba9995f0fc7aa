import pytest

from oddie import Refusal
from oddie_adapters.cli.plugins import load_catalogue
from oddie_adapters.plugin_kit.scaffold import scaffold


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *(
            (bad, "cannot name")
            for bad in ("", "My Game", "9lives", "../up", "a--b", "é", "x" * 33)
        ),
        ("ok\n", "cannot name"),
        *((taken, "taken") for taken in ("palace-run", "palace_run", "freeform", "sparks")),
        ("adapters", "taken"),
    ],
)
def test_a_bad_or_taken_name_writes_nothing(tmp_path, name, reason):
    with pytest.raises(Refusal, match=reason):
        scaffold(name, tmp_path, load_catalogue())
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_there_is_left_alone(tmp_path):
    readme = scaffold("mine", tmp_path, load_catalogue()) / "README.md"
    readme.write_text("Edited.")
    with pytest.raises(Refusal, match="already there"):
        scaffold("mine", tmp_path, load_catalogue())
    assert readme.read_text() == "Edited."


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"Cannot write .*gone"):
        scaffold("mine", tmp_path / "gone", load_catalogue())
