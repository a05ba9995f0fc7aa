"""Marks a request as handled, and queues its messages. Both commit with the change itself."""

from collections.abc import Iterator
from zlib import crc32

from msgspec import Struct, json
from msgspec.structs import replace

from oddie._engine import confirmation, hearing, real_dice
from oddie._engine.execution import Execution
from oddie._engine.outbox import (
    Letter,
    address_of,
    deliveries_shelf,
    handled_write,
    letter_id,
    letter_writes,
)
from oddie._engine.request import Message, Reply, Request, network_of
from oddie._engine.settings import journals_chat
from oddie._engine.steps import NextSteps
from oddie._messages.blocks import Aside, Grid, Story, Styled
from oddie._messages.wording import printable
from oddie._saves import own_words
from oddie.ports import Store

_WORKED = b"1"


class WordsMade(Struct, frozen=True):
    """What is kept of a delivery that made a note or a speech, so that an edit can find that."""

    game: str
    entry: str
    """Its number, as its writer knows it."""
    checksum: int
    """Of the message's latest text."""


def was_handled(store: Store, request: Request) -> bool:
    shelf = deliveries_shelf(request.place.id)
    if request.delivery and store.get(shelf, request.delivery):
        return True
    if made := words_made_by(store, request):
        return made.checksum == _checksum(request)
    original = store.get(shelf, request.corrects) if request.corrects else None
    return original is not None and original.value in (_WORKED, _refused(request))


def words_made_by(store: Store, request: Request) -> WordsMade | None:
    """The note or speech of the message that a request corrects."""
    shelf = deliveries_shelf(request.place.id)
    original = store.get(shelf, request.corrects) if request.corrects else None
    if original is None or not original.value.startswith(b"{"):
        return None
    return json.decode(original.value, type=WordsMade)


def _checksum(request: Request) -> int:
    """A network may report an edit that changed no words."""
    return crc32(printable(request.text).encode())


def _refused(request: Request) -> bytes:
    return b"0%x" % _checksum(request)


def _outcome(execution: Execution, reply: Reply) -> bytes:
    request, work = execution.context.request, execution.work
    if made := words_made_by(work.archive.store, request):
        return json.encode(replace(made, checksum=_checksum(request)))
    if not reply.ok:
        return _refused(request)
    if work.entry and work.entry.kind in own_words.KINDS and "entry" in reply.data:
        return json.encode(WordsMade(work.game.id, str(reply.data["entry"]), _checksum(request)))
    return _WORKED


def queue(execution: Execution, reply: Reply) -> Reply:
    request, now = execution.context.request, execution.context.now
    writes, here = execution.work.archive.writes, request.place.id
    if not reply.ok and request.form in ("overheard", "event"):
        return reply
    if request.delivery and execution.work.entry is None:
        execution.work.roster.note_onlooker(now)
    if request.offered and not (reply.ok or request.posts_refusal):
        return reply  # A refused button gets a passing notice, and may be pressed again.
    outcome = _outcome(execution, reply) if request.delivery or request.corrects else b""
    if request.delivery:
        writes.append(handled_write(here, request.delivery, outcome, now, 0))
    if request.corrects:
        writes.append(handled_write(here, request.corrects, outcome, now, None))
    letters = list(_letters(execution, reply))
    for letter in letters:
        writes += letter_writes(letter, now)
    if not request.unseen:
        return reply
    return replace(reply, answered_at=[letter.address for letter in letters if letter.answers])


def _letters(execution: Execution, reply: Reply) -> Iterator[Letter]:
    request, work = execution.context.request, execution.work
    waiting = [each for each in _addressed(execution, reply) if _needs_a_letter(request, *each)]
    if not waiting:
        return
    from oddie._engine.cues import cues  # A terminal seldom gets this far.

    cue = cues(execution, reply)
    if cue.for_the_referee and _needs_a_letter(request, None, cue.for_the_referee):
        waiting.append((None, cue.for_the_referee))
    is_anonymous = work.entry is not None and work.entry.anonymous
    ids: dict[str, str] = {}
    for order, (place, message) in enumerate(waiting):
        address, is_here = address_of(place, message), place == request.place.id
        if address not in ids:
            ids[address] = letter_id(work.archive.store, address, execution.context.now)
        pings = [each for each in cue.pings if network_of(each.id) == network_of(address)]
        yield Letter(
            f"{ids[address]}-{order:03}",
            place,
            message,
            work.game.name,
            reply.moment,
            answers=request.delivery if _is_an_answer(execution, place, message) else None,
            pings=[] if message.to else pings,
            known_at=None if place else _known_at(execution, reply, message),
            pressed=None if is_anonymous or not place else _byline(execution, is_here=is_here),
            commands=_command_lines(execution, message),
            fleeting=message is cue.for_the_referee,
            in_private=place is None or (is_here and request.place.private),
        )


def _is_an_answer(execution: Execution, place: str | None, message: Message) -> bool:
    request, entry = execution.context.request, execution.work.entry
    if request.form == "event":
        return False
    is_anonymous = entry is not None and entry.anonymous
    if not request.unseen:
        return place == request.place.id and not is_anonymous
    if place != request.place.id:
        return address_of(place, message) == request.player.id
    if request.place.private or message.passing:
        return True
    if is_anonymous or hearing.is_confidential(execution.reply):
        return False
    line = printable(request.text).strip()
    return hearing.button_label(execution, line).casefold() == line.casefold()


def _needs_a_letter(request: Request, place: str | None, message: Message) -> bool:
    """A request with no delivery id is answered directly, so it needs letters only elsewhere."""
    return bool(request.delivery) or network_of(address_of(place, message)) != request.place.network


def _byline(execution: Execution, *, is_here: bool) -> str | None:
    """Who sent a command that the group did not see typed: a button, or dice from elsewhere."""
    request, work = execution.context.request, execution.work
    if request.place.private and not (is_here or work.is_behind_screen):
        entry = None if hearing.is_secret_entry(execution.reply) else work.entry
        if entry and entry.kind in hearing.KEPT_BEHIND_SCREEN:
            return f"{work.roster.speaker.name}: {entry.command}"
    if not (request.offered or request.unseen) or request.place.private or not is_here:
        return None
    if request.offered is None and hearing.is_confidential(execution.reply):
        return None  # Even the faces typed for it may be secret.
    label = hearing.button_label(execution, printable(request.text).strip())
    return f"{execution.work.roster.speaker.name}: {label}"


def _command_lines(execution: Execution, message: Message) -> list[str]:
    texts = (block.text for block in message.blocks if isinstance(block, Aside | Story))
    spans = (span for text in texts if not isinstance(text, str) for span in text)
    typed = (span.text for span in spans if isinstance(span, Styled) and span.style == "code")
    lists = (block for block in message.blocks if isinstance(block, Grid) and not block.header)
    named = (row[0] for grid in lists for row in grid.rows if row) if message.passing else ()
    return [text for text in dict.fromkeys((*typed, *named)) if _is_a_command(execution, text)]


def _is_a_command(execution: Execution, text: str) -> bool:
    word = text.partition(" ")[0]
    return word in execution.work.commands or word in (confirmation.ANSWER, real_dice.ANSWER)


def _addressed(execution: Execution, reply: Reply) -> Iterator[tuple[str | None, Message]]:
    request = execution.context.request
    here, own = request.place, _one_for_the_referee(execution, reply)
    for message in reply.messages:
        if message.to is None:
            if not (own or (message.covered and here.private) or _has_been_read(execution)):
                yield here.id, message
            if execution.work.entry and (others := _other_places(execution)):
                steps = NextSteps(execution).of_a_group()
                elsewhere = hearing.message_with_steps(None, message.blocks, steps)
                yield from ((place, elsewhere) for place in others)
        else:
            at_hand = here.private and message.to.id == request.player.id
            yield (here.id, own or message) if at_hand else (None, message)


def _one_for_the_referee(execution: Execution, reply: Reply) -> Message | None:
    """In their private chat, what the table is told and what only they are told come as one."""
    own = [
        each
        for each in reply.messages
        if each.to and each.to.id == execution.context.request.player.id
    ]
    if not (execution.work.is_behind_screen and execution.work.entry and len(own) == 1):
        return None
    told = [block for each in reply.messages if each.to is None for block in each.blocks]
    return replace(own[0], blocks=[*told, *own[0].blocks])


def _has_been_read(execution: Execution) -> bool:
    """Emotes, and words that a group journals, are not said back to it."""
    request, entry = execution.context.request, execution.work.entry
    if request.form not in ("overheard", "reply") or request.place.private:
        return False
    is_speech = entry is not None and (entry.kind == "speech" or entry.words is not None)
    return is_speech and (request.emote or journals_chat(execution.work.game))


def _other_places(execution: Execution) -> list[str]:
    work, here = execution.work, execution.context.request.place.id
    return [p for p in work.game.places if p != here and work.archive.playing(p) == work.game.id]


def _known_at(execution: Execution, reply: Reply, message: Message) -> str | None:
    """A place that knows of a private message: if there is a choice, one where its reader is."""
    if not (message.to and hearing.is_expected(execution, message)):
        return None
    work, here = execution.work, execution.context.request.place
    network = network_of(message.to.id)
    if network_of(here.id) == network and not here.private:
        return here.id
    # An unannounced whisper would never be read, if its reader could not be told that it waits.
    told = work.entry and (message.whisperer or any(each.to is None for each in reply.messages))
    others = _other_places(execution) if told else []
    return next((place for place in others if network_of(place) == network), here.id)
