"""Marks a request as handled, and posts its messages. Both commit with the change itself."""

import logging
from collections.abc import Iterator
from typing import Any
from zlib import crc32

from msgspec import json

from oddie._engine.outbox import Letter, deliveries, handled, posted, stamp
from oddie._engine.request import Message, Player, Reply, Request, network_of
from oddie._engine.sitting import Sitting
from oddie._engine.vetting import FAULTS
from oddie._engine.view import View
from oddie._errors import StoreError
from oddie._language.words import head
from oddie._messages.audience import ONLOOKER
from oddie._messages.wording import printable
from oddie._saves.game import Play
from oddie.ports import Store

_log = logging.getLogger("oddie")

_WORKED = b"1"
_OPENLY_PRIVATE = ("referee", "whisper", "peek", "link", "export")
"""The commands of which everyone knows that they send someone a private message."""


def was_handled(store: Store, request: Request) -> bool:
    shelf = deliveries(request.place.id)
    if request.delivery and store.get(shelf, request.delivery):
        return True
    original = store.get(shelf, request.corrects) if request.corrects else None
    return original is not None and original.value in (_WORKED, _refused(request))


def _refused(request: Request) -> bytes:
    """Holds a trace of the words, since a network may tell of an edit that changed none."""
    return b"0%x" % crc32(printable(request.text).encode())


def post(sitting: Sitting, reply: Reply) -> None:
    """Adds the writes that mark the request as handled and queue its messages."""
    request, writes, now = sitting.request, sitting.archive.writes, sitting.now
    here = request.place.id
    if request.offered and not reply.ok:
        return  # A refused button gets a passing notice, and may be pressed again.
    if request.delivery:
        outcome = _WORKED if reply.ok else _refused(request)
        writes.append(handled(here, request.delivery, outcome, now, 0))
    if request.corrects and reply.ok:
        writes.append(handled(here, request.corrects, _WORKED, now, None))
    pings, id = _newly_awaited(sitting), stamp(now)
    watched = request.offered and not request.place.private
    # Not the sitting's line, which after real dice is the waiting command, and may be secret.
    pressed = f"{sitting.speaker.name}: {printable(request.text)}" if watched else None
    for order, (place, message) in enumerate(_addressed(sitting, reply)):
        network = network_of(place or (message.to.id if message.to else ""))
        if request.delivery or network != network_of(here):
            letter = Letter(
                f"{id}-{order:03}",
                place,
                message,
                sitting.game.name,
                reply.moment,
                answers=request.delivery if place == here else None,
                pings=[] if message.to else [p for p in pings if network_of(p.id) == network],
                known_at=None if place else _known_at(sitting, reply, message),
                pressed=pressed if place == here else None,
            )
            writes += posted(letter, now)


def _addressed(sitting: Sitting, reply: Reply) -> Iterator[tuple[str | None, Message]]:
    here = sitting.request.place
    for message in reply.messages:
        if message.to is None:
            if not (message.covered and here.private):
                yield here.id, message
            if sitting.deed:
                yield from ((place, message) for place in _other_places(sitting))
        else:
            at_hand = here.private and message.to.id == sitting.request.player.id
            yield here.id if at_hand else None, message


def _other_places(sitting: Sitting) -> list[str]:
    game, here = sitting.game, sitting.request.place.id
    return [p for p in game.places if p != here and sitting.archive.playing(p) == game.id]


def _known_at(sitting: Sitting, reply: Reply, message: Message) -> str | None:
    """A place that knows of a private message: if there is a choice, one where its reader is."""
    if not (message.to and _is_expected(sitting, message)):
        return None
    here, network = sitting.request.place, network_of(message.to.id)
    if network_of(here.id) == network and not here.private:
        return here.id
    told = sitting.deed and any(each.to is None for each in reply.messages)
    others = _other_places(sitting) if told else []
    return next((place for place in others if network_of(place) == network), here.id)


def _is_expected(sitting: Sitting, message: Message) -> bool:
    """Whether the command alone tells those who saw it that this private message exists."""
    if head(sitting.line)[0].lower() in _OPENLY_PRIVATE:
        return True
    hearers = filter(None, (sitting.speaker.id, sitting.game.referee))
    reader = message.to.id if message.to else None
    return sitting.veiled and any(sitting.reader(id).id == reader for id in hearers)


def _newly_awaited(sitting: Sitting) -> list[Player]:
    """Those who want pings, and whose move it has just become."""
    game = sitting.game
    keen = [id for id, member in game.members.items() if member.pings and id != sitting.speaker.id]
    if not (keen and sitting.deed):
        return []
    play = game.play
    try:
        awaited = _awaited(sitting)
        sitting.restore(json.decode(sitting.play_before, type=Play))
        awaited -= _awaited(sitting)
    except StoreError:
        raise
    except FAULTS:  # A ping is not worth losing the command for.
        _log.exception("%s could not say whose move it is", game.system)
        return []
    finally:
        sitting.restore(play)
    return [sitting.reader(id) for id in keen if id in awaited]


def _awaited(sitting: Sitting) -> set[str | None]:
    """The players who may act, as far as the table knows."""
    game, waiting = sitting.game, sitting.system.waiting
    if game.play.proposal or game.play.curtain:
        return {game.referee}
    view: View[Any] = View(sitting, sitting.speaker.id, ONLOOKER)
    roles = (game.play.cast.get(name) for name in (waiting(view) if waiting else ()))
    return {role.player or game.referee for role in roles if role}
