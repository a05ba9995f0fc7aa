"""Sends lines to the terminal's table, and prints the replies."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json
from msgspec.structs import replace

from oddie import (
    TERMINAL,
    Aside,
    Block,
    Engine,
    File,
    Message,
    Refusal,
    Reply,
    StoreError,
    counted,
    plain,
    printable,
    terminal_request,
)
from oddie_adapters.terminal import files
from oddie_adapters.terminal.progress import ProgressBar

if TYPE_CHECKING:
    from oddie_adapters.terminal.screen import Screen

# JSON lets these stand bare, but some readers would end the line at them.
_LINE_BREAKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


class Console:
    def __init__(self, engine: Engine, home: Path) -> None:
        self._engine = engine
        self._home = home

    def send(self, line: str) -> Reply:
        """The reply to a line, with any files in it written to the disk."""
        try:
            with ProgressBar() as bar:
                request = replace(
                    terminal_request(line), files=files.LocalFiles(self._home), progress=bar.show
                )
                reply = self._engine.handle(request)
        except StoreError as error:
            return refused(str(error))
        if reply.data.get("erased") or reply.data.get("deleted"):
            files.remove_pictures(self._home)
        try:
            messages = [_with_files_written(each, reply, self._home) for each in reply.messages]
            return replace(reply, messages=messages)
        except Refusal as refusal:
            return refused(refusal.reason, reply.next)

    def collect_messages(self) -> list[Message]:
        """What linked chats have said to this terminal since it last looked."""
        outbox = self._engine.outbox(TERMINAL.network)
        try:
            pending = outbox.pending()
            letters = [letter for at in set(pending.values()) for letter in outbox.letters(at)]
            if pending:
                outbox.remove(letters, pending)
        except StoreError:  # The next command will say what is wrong.
            return []
        letters.sort(key=lambda letter: letter.id)
        return [_with_pictures_written(letter.message, self._home) for letter in letters]

    def play(self, line: str, *, steps: bool = True) -> bool:
        reply = self.send(line)
        self.show(reply, steps=steps)
        return reply.ok

    def play_with_echo(self, line: str) -> bool:
        print(f"> {printable(line)}")
        worked = self.play(line, steps=False)
        print(flush=True)
        return worked

    def play_as_json(self, line: str) -> bool:
        reply = self.send(line)
        messages = [
            {"to": message.to.name if message.to else "table", "text": plain(message.blocks)}
            for message in reply.messages
        ]
        answer = {"ok": reply.ok, "messages": messages, "next": reply.next, "data": reply.data}
        if reply.notes:
            answer["notes"] = reply.notes
        print(json.encode(answer).decode().translate(_LINE_BREAKS), flush=True)
        return reply.ok

    def show(self, reply: Reply, *, steps: bool = True) -> None:
        shown = [message for message in reply.messages if not message.covered]
        offered = steps_with_notes(reply) if steps else {}
        if sys.stdout.isatty():
            self._screen.show(shown, offered, refused=not reply.ok)
            return
        for message in shown:
            if message.to:
                print(f"[to {message.to.name}]")
            print(printable(plain(message.blocks)))
        if offered:
            labels = (f"{line} ({note})" if note else line for line, note in offered.items())
            print("  ".join(f"[{n}] {printable(label)}" for n, label in enumerate(labels, 1)))
        sys.stdout.flush()

    @cached_property
    def _screen(self) -> "Screen":
        from oddie_adapters.terminal.screen import Screen  # rich is slow to import.

        return Screen()


def refused(reason: str, steps: Sequence[str] = ()) -> Reply:
    return Reply(False, [Message(None, [Aside(reason)])], steps)


def steps_with_notes(reply: Reply) -> dict[str, str]:
    """Each next step with its note, which may be empty."""
    return {line: reply.notes.get(line, "") for line in reply.next}


def _with_files_written(message: Message, reply: Reply, home: Path) -> Message:
    if message.covered:
        return message
    blocks: list[Block] = []
    for block in message.blocks:
        if isinstance(block, File) and block.folder:
            blocks += _folder_updated(block, reply, home)
            continue
        if isinstance(block, File) and not block.picture:
            path = files.write(block, home)
            reply.data.setdefault("path", str(path))
            block = Aside(f"Written to {path}")
        blocks.append(block)
    return _with_pictures_written(replace(message, blocks=blocks), home)


def _folder_updated(export: File, reply: Reply, home: Path) -> list[Block]:
    from oddie_adapters.terminal import folders  # zipfile is slow to import.

    done = folders.update(export, home)
    reply.data.update(path=str(done.folder), written=done.written, left=done.left)
    if done.written:
        news = [f"Written to {done.folder}: {counted(len(done.written), 'file')}."]
    else:
        news = [f"There was nothing new to write to {done.folder}."]
    if done.left:
        news.append("These are left as they are, since you changed them or they are not Oddie's:")
        news += [f"• {name}" for name in done.left]
        news.append("To take the game's own, move or rename yours and export again.")
    return list(map(Aside, news))


def _with_pictures_written(message: Message, home: Path) -> Message:
    """One that cannot be written is only named, since its command has worked all the same."""
    blocks = list(message.blocks)
    for index, block in enumerate(blocks):
        if isinstance(block, File) and block.picture:
            with suppress(OSError, ValueError):
                blocks[index] = Aside(f"Picture: {files.write_picture(block, home)}")
    return replace(message, blocks=blocks)
