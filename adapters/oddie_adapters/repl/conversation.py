"""What the prompt adds to the game's commands: numbered steps, the screen, and leaving."""

from collections.abc import Sequence

from msgspec.structs import replace

from oddie import (
    TERMINAL,
    TERMINAL_USER,
    Aside,
    Block,
    Engine,
    Heading,
    Message,
    Reply,
    Story,
    Styled,
    listed,
    terminal_request,
)
from oddie_adapters.terminal.console import Console

OWN_COMMANDS = {
    "screen": "Keep private messages off a shared display, or stop doing so.",
    "show": "Show the private messages that the screen has kept back.",
    "quit": "Leave. The game is saved already.",
}

_POST_SHOWN = 200
"""Of what linked chats said while the terminal was away. The log has the rest."""


class Conversation:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._console = Console(engine)
        self._steps: Sequence[str] = engine.glance(TERMINAL_USER, TERMINAL).next
        self._speaker = ""
        self.asking = False
        self.screened = False
        self.kept: list[Message] = []

    def greet(self) -> None:
        if self._engine.glance(TERMINAL_USER, TERMINAL).game is None:
            self._say(
                Heading("Oddie"), Story("I roll the dice, keep the secrets and draw the map.")
            )
            self._say(Aside(_HOW))
            self.hear("new")
        else:
            self._say(Aside(["Welcome back. ", *_HOW]))
            self.hear("status")

    def hear(self, line: str) -> bool:
        """Answers a line. False if it was a farewell."""
        self._show_post()
        word = " ".join(line.lower().lstrip("/!").split())
        if word in ("quit", "exit"):
            return False
        if word in ("screen", "screen on", "screen off"):
            self._set_screen(not self.screened if word == "screen" else word == "screen on")
        elif word == "show":
            self._show_kept()
        elif word.isdecimal() and len(word) < 4 and not self.asking:
            self._take_step(int(word))
        elif word or self.asking:
            self._play(line if word else self._speaker + self._steps[0])
        return True

    def _show_post(self) -> None:
        post = self._console.collect_messages()
        if self.screened:
            self.kept += [message for message in post if message.to]
            post = [message for message in post if message.to is None]
        if post:
            self._say(Heading("Meanwhile"))
            self._console.show(Reply(True, post[-_POST_SHOWN:]))

    def _take_step(self, number: int) -> None:
        if not 1 <= number <= len(self._steps):
            self._say(Aside(f"There is no step {number}. Type a command, or help for the list."))
            return
        step = self._steps[number - 1]
        self._say(Aside([Styled(step, "code")]))
        self._play(self._speaker + step)

    def _play(self, line: str) -> None:
        if self.asking and line[:1].isdecimal():
            line = self._speaker + line
        reply = self._console.send(line)
        speaker = terminal_request(line).player
        self._speaker = "" if speaker == TERMINAL_USER else f"{speaker.name}: "
        self.asking = reply.asking
        if self.screened:
            reply = self._screen(reply)
        if reply.asking:
            self._steps = reply.next if reply.ok else self._steps
            self.asking = bool(self._steps)
        else:
            self._steps = reply.next
        if line.strip().lower() == "help":
            own = Aside(f"This prompt also takes {listed(OWN_COMMANDS)}.")
            reply = replace(reply, messages=[*reply.messages, Message(None, [own])])
        self._console.show(reply, steps=not reply.asking)

    def _screen(self, reply: Reply) -> Reply:
        """The table's part of a reply. Nothing shows whether there was another."""
        self.kept += [message for message in reply.messages if message.to]
        public = [replace(m, covered=False) for m in reply.messages if m.to is None]
        public = public or [Message(None, [Aside("That stays behind the screen: type show.")])]
        return replace(reply, messages=public, next=reply.next if reply.asking else public[0].next)

    def _set_screen(self, on: bool) -> None:
        self.screened = on
        if on:
            self._say(Aside("The screen is up. Private messages wait until you type show."))
        else:
            self._say(Aside("The screen is down."))
            self._steps = ()
            if self.kept:
                self._show_kept()

    def _show_kept(self) -> None:
        if self.kept:
            self._console.show(Reply(True, self.kept))
        else:
            self._say(Aside("There is nothing behind the screen."))
        self.kept = []

    def _say(self, *blocks: Block) -> None:
        self._console.show(Reply(True, [Message(None, blocks)]))


_HOW: list[str | Styled] = [
    "Type a step's number, or ",
    Styled("help", "code"),
    ". Tab completes; Ctrl-D leaves.",
]
