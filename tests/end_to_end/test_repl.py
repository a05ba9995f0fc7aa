"""The REPL in a real pseudo-terminal, read off an emulated screen."""

import time
from contextlib import suppress

import pexpect
import pyte
import pytest

from tests.support.command_line import ODDIE

ROWS, COLUMNS = 60, 80


class Terminal:
    def __init__(self, cli, **env):
        env = cli.env | {"TERM": "xterm-256color", "ODDIE_SEED": "1"} | env
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        self.child = pexpect.spawn(ODDIE, env=env, dimensions=(ROWS, COLUMNS), encoding="utf-8")
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self.stream.feed(self.child.read_nonblocking(65536, 0.05))

    def shows(self, text):
        self.until(lambda: text in self.text)

    def type(self, keys, *, then):
        self.until(lambda: self.line == ">")
        self.child.send(keys)
        self.shows(then)

    def enter_the_palace(self):
        self.type("1\r", then="Who goes in?")
        self.type("join Ada sword\r", then="1 begin")
        self.type("begin rolled 1 1\r", then="Room: Courtyard")

    def leave(self):
        self.type("\x04", then="Saved.")
        self.child.expect(pexpect.EOF)
        self.child.close()
        assert self.child.exitstatus == 0

    def colours(self):
        cells = [cell for row in self.screen.buffer.values() for cell in row.values()]
        return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}


@pytest.fixture
def open_terminal(cli):
    opened = []
    yield lambda **env: opened.append(Terminal(cli, **env)) or opened[-1]
    for terminal in opened:
        terminal.child.close(force=True)


def test_a_newcomer_plays_leaves_and_comes_back(cli, open_terminal):
    terminal = open_terminal()
    terminal.shows("1 new palace-run")
    terminal.enter_the_palace()
    terminal.type(
        "n rolled 6 5 1 1 5 1\r", then="Room: Library │ STAT: Ada 18 │ Foe: Hungry Guards"
    )
    terminal.type("map\r", then="?┤ Courtyard ├?")
    assert terminal.colours()
    terminal.leave()

    terminal = open_terminal()
    terminal.shows("Welcome back")
    terminal.shows("1 use sword")
    terminal.type("join A", then="join Ada sword")  # Suggested from the last sitting's history.
    assert (cli.home / "history").stat().st_mode & 0o077 == 0


def test_shorthand_completion_and_keys(open_terminal):
    terminal = open_terminal()
    terminal.enter_the_palace()
    terminal.type("2d6 rolled 3 4\r", then="→ 7")
    terminal.type("Is it dark?\r", then="Oracle:")
    terminal.type("9\r", then="no step 9")
    terminal.type("da\t", then="> dawdle")
    terminal.child.send("\x03")
    terminal.type("se\t", then="Look for a secret door")
    terminal.child.send("\x03")
    terminal.type("note [red]x[/red]\r", then="Note: [red]x[/red]")
    assert "You linger" not in terminal.text
    terminal.leave()


def test_real_dice_are_typed_as_bare_numbers(open_terminal):
    terminal = open_terminal()
    terminal.type("set dice ask\r", then="dice is now ask")
    terminal.type("d20+d4\r", then="Roll a d20")
    terminal.type("1\r", then="Roll a d4")
    terminal.type("\r", then="d20 [1] + d4 [")


def test_enter_still_rolls_an_awaited_die_after_the_screen_comes_down(open_terminal):
    terminal = open_terminal()
    terminal.type("set dice ask\r", then="dice is now ask")
    terminal.type("d20\r", then="Roll a d20")
    terminal.type("screen off\r", then="The screen is down")
    terminal.type("\r", then="d20 [")


def test_the_screen_keeps_secrets_until_asked(open_terminal):
    terminal = open_terminal()
    terminal.type("referee\r", then="now the referee")
    terminal.type("screen\r", then="Screen up")
    terminal.type("secret roll 7d1*111\r", then="in secret")
    terminal.type("log\r", then="Screen up")
    terminal.type("note done\r", then="Note: done")
    assert "777" not in terminal.text
    terminal.type("show\r", then="777")


def test_no_color(open_terminal):
    terminal = open_terminal(NO_COLOR="1")
    terminal.enter_the_palace()
    assert not terminal.colours()


def pasted(text):
    """As a terminal sends a paste, with Enter after it."""
    return "\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~\r"


def story(cli):
    (reply,) = cli.replies("log 50")
    return reply["messages"][0]["text"]


@pytest.fixture
def writer(cli, open_terminal):
    cli.replies("new freeform", "page Old Mill: It burned.", "note We camp by the weir.")
    return open_terminal


@pytest.mark.parametrize("start", ["note ", ""])
def test_a_paste_is_one_note_whatever_its_lines_start_with(cli, writer, start):
    terminal = writer()
    terminal.shows("We camp by the weir.")
    terminal.type(pasted(f"{start}Rain, all night.\n\nundo\nRoll call was at six."), then="at six.")
    terminal.leave()
    assert "Rain, all night.\n\nundo\nRoll call was at six." in story(cli)
    assert "undone" not in story(cli).lower()


def test_a_paste_of_commands_runs_each(writer):
    writer().type(pasted("join Ada\nroll d1000 rolled 987\ntrack hp=7"), then="Ada's hp: 7")


def test_alt_enter_breaks_a_line_and_a_long_one_wraps_between_words(cli, writer):
    terminal = writer()
    words = "note " + "lantern " * 9 + "everlasting"
    terminal.type(words, then="\n  everlasting")
    terminal.child.send("\x1b\rThe end.\r")
    terminal.leave()
    assert "lantern everlasting\nThe end." in story(cli)


def test_a_sentence_is_offered_as_a_note(cli, writer):
    terminal = writer()
    terminal.type("The miller is lying to us.\r", then="1 note The miller")
    assert "miller" not in story(cli)
    terminal.type("1\r", then="Note: The miller")
    terminal.leave()
    assert "The miller is lying to us." in story(cli)


def test_two_brackets_complete_the_name_of_a_page(writer):
    terminal = writer()
    terminal.type("note Back at the [[mi", then="Old Mill]]")
    terminal.child.send("\t")
    terminal.shows("> note Back at the [[Old Mill]]")


def test_write_opens_the_editor_and_loses_no_words(cli, writer, tmp_path):
    editor = tmp_path / "editor"
    editor.write_text('#!/bin/sh\nprintf "Dawn.\\n\\nNobody came.\\n" >> "$1"\n')
    editor.chmod(0o700)
    cli.replies("pause")
    terminal = writer(VISUAL=str(editor))
    terminal.type("write\r", then="Your words are kept")
    terminal.type("resume\r", then="Play goes on")
    editor.write_text('#!/bin/sh\necho "Then a knock." >> "$1"\n')
    terminal.type("write\r", then="Then a knock.")
    editor.write_text("#!/bin/sh\nexit 1\n")
    terminal.type("write\r", then="nothing was noted")
    terminal.leave()
    assert story(cli).count("Dawn.\n\nNobody came.\nThen a knock.") == 1
