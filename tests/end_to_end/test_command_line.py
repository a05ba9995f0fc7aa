import pytest

from tests.support.command_line import CommandLine


@pytest.fixture
def cli(tmp_path):
    """These are about the command itself, so each starts it afresh."""
    return CommandLine(tmp_path)


def test_one_shot_commands_share_a_game(cli):
    assert cli("new", "palace-run").returncode == 0
    assert "Old Tom" in cli("join", "Old Tom", "rope").stdout
    assert "STAT 18" in cli("sheet").stdout
    assert "→ -3" in cli("roll", "-1", "-d6", "rolled", "2").stdout
    assert "→ 9 (real dice)" in cli("roll", "d1000 + 5 rolled 4").stdout
    assert cli("go", "north").returncode == 1


def test_run_goes_on_after_a_refusal_and_exits_1(cli):
    done = cli("run", input="# a comment\n\nroll d0\nbob: roll d1\n")
    assert done.returncode == 1
    assert "→ 1" in done.stdout
    assert "comment" not in done.stdout


def test_json_names_each_audience(cli):
    *_, reply = cli.replies("gm: referee", "bob: secret roll d20 rolled 7")
    assert [message["to"] for message in reply["messages"]] == ["table", "gm", "bob"]
    assert (reply["ok"], reply["data"]) == (True, {"total": 7})
    assert "roll d20" in reply["next"]


def test_a_seed_repeats_the_dice(cli):
    first, again, other = (cli.replies("roll 20d20", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_any_editor_saves_it(cli, encoding):
    (cli.folder / "game.txt").write_bytes("note façade\r\nroll d1\r\n".encode(encoding))
    done = cli("run", "game.txt")
    assert (done.returncode, "Note: façade" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["run", "absent.txt"], "Cannot read absent.txt"),
        (["run", "--seed", "x"], "not a valid integer"),
        (["--nonsense"], "oddie --help"),
    ],
)
def test_bad_arguments(cli, args, reason):
    done = cli(*args)
    assert done.returncode != 0
    assert reason in done.stderr


def test_piped_input_takes_numbered_steps(cli):
    assert "Unexplored: north" in cli(input="1\n1\n1\n").stdout


def test_without_matrixs_encryption_the_terminal_plays_and_the_bot_says_why_not(cli):
    (cli.folder / "sitecustomize.py").write_text("import sys; sys.modules['vodozemac'] = None")
    cli.env |= {"PYTHONPATH": str(cli.folder), "ODDIE_MATRIX_USER": "oddie"}
    assert "→ 2" in cli("roll", "2d1").stdout
    for command in ("matrix", "serve"):
        done = cli(command)
        assert done.returncode == 1
        assert "Oddie with its matrix extra" in done.stderr
