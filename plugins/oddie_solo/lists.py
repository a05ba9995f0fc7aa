"""Threads and characters: two lists to add to, close and draw from."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from oddie import (
    Aside,
    Command,
    Heading,
    Refusal,
    Story,
    Styled,
    Turn,
    View,
    advice,
    arg,
    command,
    counted,
    limits,
    unquoted,
)
from oddie.parts import Access
from oddie_solo.state import KIT, Kit, Listed, Npc, Thread
from oddie_solo.upkeep import lock_or_rename, offer_to_reveal
from oddie_solo.wording import GROUP, names, new_name, verbs

_VERBS = verbs(
    add="put one on the list",
    close="mark one as finished",
    reopen="bring a closed one back",
    draw="pick an open one at random",
)


class StoryList(Struct, frozen=True):
    word: str
    kind: type[Listed]
    about: str
    sample: str
    closed: str
    of: Callable[[Kit], list[Any]]

    def pick(self, turn: Turn[Any]) -> Listed | None:
        """An open entry, at random, by weight."""
        entries = Access(turn).mentionable(self.of(turn.saved(KIT)))
        still_open = [entry for entry in entries if not entry.closed for _ in range(entry.weight)]
        return turn.pick(still_open) if still_open else None

    def commands(self) -> list[Command]:
        word, plural = self.word, f"{self.word}s"
        change = command(
            f"Add, close, reopen, draw, rename or lock {self.about}.",
            _VERBS,
            arg.Text("name", self._names, default="", verbatim=True, keep_quotes=True),
            arg.Number("weight", high=limits.WEIGHT, option=True),
            name=word,
            examples=[f"{word} {self.sample}", f"secret {word} {self.sample} weight=3"],
            alone=plural,
            group=GROUP,
        )
        show = command(
            f"List the open {self.kind.noun}s, or all of them.",
            arg.Flag("all"),
            name=plural,
            examples=[plural, f"{plural} all"],
            reads=True,
            group=GROUP,
        )
        return [change(self._change), show(self._show)]

    def _names(self, view: View[Any]) -> list[str]:
        return names(self.of(view.saved(KIT)))

    def _change(self, turn: Turn[Any], action: str | None, name: str, weight: int | None) -> None:
        entries = self.of(turn.saved(KIT))
        entry: Listed
        if weight and action not in (None, "add"):
            raise Refusal(f"Give a weight by itself, as in: `{self.word} NAME weight={weight}`")
        if weight and action is None and (found := Access(turn).find(entries, unquoted(name))):
            entry = found
        elif action is None and (amended := lock_or_rename(turn, entries, name, self.word)):
            entry = amended
        elif action in (None, "add"):
            entry = self._add(turn, new_name(name, f"{self.word} {self.sample}"))
        elif action == "draw":
            entry = self._draw(turn, unquoted(name))
        else:
            entry = self._amend(turn, action, unquoted(name))
        if weight:
            to, entry.weight = Access(turn).change(entry), weight
            turn.tell(
                Aside(f"“{entry.name}” counts {counted(weight, 'time')} in a draw.", prompt=True),
                to=to,
            )
        turn.data[self.word] = entry.name

    def _add(self, turn: Turn[Any], name: str) -> Listed:
        access, entries = Access(turn), self.of(turn.saved(KIT))
        if same := access.namesake(entries, name):
            fix = (
                f"Reopen it with: `{self.word} reopen {name}`"
                if same.closed
                else "Choose another name."
            )
            raise Refusal(f"“{same.name}” is on the list already. {fix}")
        entry = access.prepare(self.kind, name)
        access.add(entries, entry)
        is_prep = turn.behind_screen and entry.secret
        what = f"New secret {self.kind.noun}" if is_prep else f"New {self.kind.noun}"
        turn.tell(_news(what, entry), to=entry.known_to)
        offer_to_reveal(turn, entry, f"{self.word} reveal {entry.name}")
        return entry

    def _draw(self, turn: Turn[Any], rest: str) -> Listed:
        if rest:
            raise Refusal(
                f"Type nothing after `{self.word} draw`. {self._how_to_add('draw', rest)}"
            )
        entry = self.pick(turn)
        if entry is None:
            raise Refusal(
                f"No {self.kind.noun} is open. Add one, as in: `{self.word} {self.sample}`"
            )
        turn.tell(_news(f"The story turns to a {self.kind.noun}", entry))
        turn.allow_undo()
        return entry

    def _amend(self, turn: Turn[Any], action: str, typed: str) -> Listed:
        access, entries, noun = Access(turn), self.of(turn.saved(KIT)), self.kind.noun
        # Under `blind`, the speaker cannot be told whether one is closed.
        unseen = [entry for entry in entries if not entry.known_to.admits(turn.viewer)]
        among, kind = {
            "close": ([entry for entry in entries if not entry.closed] + unseen, f"open {noun}"),
            "reopen": ([entry for entry in entries if entry.closed] + unseen, f"closed {noun}"),
            "reveal": (access.revealable(entries), f"secret {noun}"),
            "remove": (entries, noun),
        }[action]
        if not typed and not access.mentionable(among):
            raise Refusal(
                f"There is no {kind} to {action}. Type `{self.word}s all` to see the list."
            )
        entry: Listed = access.require(among, typed, kind, self._how_to_add(action, typed))
        if action == "remove":
            turn.tell(
                Aside(f"Taken off the list: {entry.name}", prompt=True), to=access.remove(entry)
            )
            entries.remove(entry)
            return entry
        if action == "reveal":
            access.reveal(entry, entries)
        else:
            entry.closed = action == "close"
        done = {"close": self.closed, "reopen": "Back in the story", "reveal": "Revealed"}[action]
        turn.tell(_news(done, entry), to=access.change(entry))
        return entry

    def _how_to_add(self, action: str, typed: str) -> str:
        """Advice for someone whose new entry happens to begin with a verb."""
        if not typed:
            return ""
        return f"To add one that starts with “{action}”, type `{self.word} add` first."

    def _show(self, turn: Turn[Any], all: bool) -> None:
        entries = self.of(turn.saved(KIT))
        shown = [entry for entry in entries if all or not entry.closed]
        if shown:
            rows = list(map(_row, shown))
            turn.tell(Heading(f"{self.kind.noun.capitalize()}s"), *rows)
        else:
            how = Styled(f"{self.word} {self.sample}", "code")
            turn.tell(Aside([f"No {self.kind.noun} is open. Add one, as in: ", how]))
        if hidden := len(entries) - len(shown):
            turn.tell(advice(f"Type `{self.word}s all` for {counted(hidden, 'closed one')}."))
        if any(not (entry.closed or entry.secret) for entry in shown):
            turn.offer(f"{self.word} draw")
        turn.data["open"] = [entry.name for entry in entries if not entry.closed]
        turn.data["closed"] = [entry.name for entry in entries if entry.closed]


def _row(entry: Listed) -> Aside:
    weight = f" ×{entry.weight}" if entry.weight > 1 else ""
    return Aside(f"{'✓' if entry.closed else '•'} {entry.label}{weight}")


def _news(what: str, entry: Listed) -> Story:
    return Story([Styled(f"{what}: ", "soft"), entry.name])


THREADS = StoryList(
    "thread",
    Thread,
    "a thread: a goal or an open question",
    "Find the missing ferryman",
    "Thread closed",
    lambda kit: kit.threads,
)
NPCS = StoryList(
    "npc",
    Npc,
    "a non-player character",
    "Mother Sedge, who keeps the toll",
    "Out of the story",
    lambda kit: kit.npcs,
)

COMMANDS = [*THREADS.commands(), *NPCS.commands()]
