"""What the prompt adds to the game's commands: numbered steps, the screen, and leaving."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from oddie import (
    TERMINAL,
    TERMINAL_USER,
    Aside,
    Block,
    CommandInfo,
    Engine,
    Heading,
    Message,
    Refusal,
    Reply,
    Story,
    Styled,
    advice,
    clipped,
    listed,
    terminal_request,
)
from oddie_adapters.repl.editor import Draft
from oddie_adapters.repl.pasting import lines_to_send
from oddie_adapters.terminal.console import Console, refused

OWN_COMMANDS = {
    "write": "Write a note in your editor.",
    "screen": "Keep private messages off a shared display, or stop doing so.",
    "show": "Show the private messages that the screen has kept back.",
    "quit": "Leave. The game is saved already.",
}

_MISSED_MESSAGES_SHOWN = 200
"""How many messages from linked chats are shown on returning. The log has the rest."""
_INSTRUCTIONS: list[str | Styled] = [
    "Type a step's number, or ",
    Styled("help", "code"),
    ". Tab completes; Ctrl-D leaves.",
]


class Interpreter:
    def __init__(self, engine: Engine, home: Path) -> None:
        self._engine = engine
        self._console = Console(engine, home)
        self._draft = Draft(home)
        self._steps: Sequence[str] = engine.glance(TERMINAL_USER, TERMINAL).next
        self._speaker_prefix = ""
        self.awaits_dice = False
        self.screen_is_up = False
        self._behind_screen: list[Message] = []

    def greet(self) -> None:
        if self._engine.glance(TERMINAL_USER, TERMINAL).game is None:
            self._say(
                Heading("Oddie"), Story("I roll the dice, keep the secrets and draw the map.")
            )
            self._say(Aside(_INSTRUCTIONS))
            self.handle("new")
        else:
            self._say(Aside(["Welcome back. ", *_INSTRUCTIONS]))
            self.handle("recap")
            if self._engine.handle(terminal_request("status")).data.get("outdated"):
                self.handle("status")  # It says that the game's file has changed.

    def handle_typed(self, typed: str) -> bool:
        """Answers all that was entered at once, which may be several lines."""
        lines = lines_to_send(typed, self._commands()) if "\n" in typed else [typed.strip()]
        return all(map(self.handle, lines))

    def handle(self, line: str) -> bool:
        """Answers a line. False if it asks to leave."""
        self._show_missed_messages()
        word = " ".join(line.lower().lstrip("/!").split())
        if word in ("quit", "exit"):
            return False
        if word in ("screen", "screen on", "screen off"):
            self._set_screen(not self.screen_is_up if word == "screen" else word == "screen on")
        elif word == "show":
            self._show_behind_screen()
        elif word == "write" and word not in self._commands():
            self._write()
        elif word.isdecimal() and len(word) < 4 and not self.awaits_dice:
            self._take_step(int(word))
        elif word or self.awaits_dice:
            self._play(line if word else self._speaker_prefix + self._steps[0])
        return True

    def _commands(self) -> Mapping[str, CommandInfo]:
        return self._engine.view(TERMINAL_USER, TERMINAL).commands

    def _write(self) -> None:
        try:
            text = self._draft.edit()
        except Refusal as refusal:
            self._console.show(refused(refusal.reason))
            return
        if not text:
            self._say(Aside("The page was empty, so nothing was noted."))
        elif not self._play(f"note {text}"):
            self._say(advice("Your words are kept. To go back to them: `write`"))
            return
        self._draft.discard()

    def _show_missed_messages(self) -> None:
        missed = self._console.collect_messages()
        if self.screen_is_up:
            self._behind_screen += [message for message in missed if message.to]
            missed = [message for message in missed if message.to is None]
        if missed:
            self._say(Heading("Meanwhile"))
            self._console.show(Reply(True, missed[-_MISSED_MESSAGES_SHOWN:]))

    def _take_step(self, number: int) -> None:
        if not 1 <= number <= len(self._steps):
            self._say(Aside(f"There is no step {number}. Type a command, or help for the list."))
            return
        step = self._steps[number - 1]
        self._say(Aside([Styled(clipped(step), "code")]))
        self._play(self._speaker_prefix + step)

    def _play(self, line: str) -> bool:
        if self.awaits_dice and line[:1].isdecimal():
            line = self._speaker_prefix + line
        reply = self._console.send(line)
        speaker = terminal_request(line).player
        self._speaker_prefix = "" if speaker == TERMINAL_USER else f"{speaker.name}: "
        self.awaits_dice = reply.asking
        if self.screen_is_up:
            reply = self._public_part(reply)
        if reply.asking:
            self._steps = reply.next if reply.ok else self._steps
            self.awaits_dice = bool(self._steps)
        else:
            self._steps = reply.next
        if line.strip().lower() == "help":
            own = Aside(f"This prompt also takes {listed(OWN_COMMANDS)}.")
            reply = replace(reply, messages=[*reply.messages, Message(None, [own])])
        self._console.show(reply, steps=not reply.asking)
        return reply.ok

    def _public_part(self, reply: Reply) -> Reply:
        """The table's part of a reply. Nothing shows whether there was another."""
        self._behind_screen += [message for message in reply.messages if message.to]
        public = [replace(m, covered=False) for m in reply.messages if m.to is None]
        public = public or [Message(None, [Aside("That stays behind the screen: type show.")])]
        offering = reply if reply.asking else public[0]
        return replace(reply, messages=public, next=offering.next, notes=offering.notes)

    def _set_screen(self, on: bool) -> None:
        self.screen_is_up = on
        if on:
            self._say(Aside("The screen is up. Private messages wait until you type show."))
        else:
            self._say(Aside("The screen is down."))
            if not self.awaits_dice:  # Then the first step is what a bare Enter sends.
                self._steps = ()
            if self._behind_screen:
                self._show_behind_screen()

    def _show_behind_screen(self) -> None:
        if self._behind_screen:
            self._console.show(Reply(True, self._behind_screen))
        else:
            self._say(Aside("There is nothing behind the screen."))
        self._behind_screen = []

    def _say(self, *blocks: Block) -> None:
        self._console.show(Reply(True, [Message(None, blocks)]))
