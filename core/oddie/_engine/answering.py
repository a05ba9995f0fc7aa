"""Sorts what a command said into one message for each audience."""

from collections.abc import Iterator

from oddie._engine.request import Message, Reply
from oddie._engine.sitting import Sitting
from oddie._engine.steps import steps_for, steps_for_the_table
from oddie._messages.audience import ONLOOKER
from oddie._saves.log import heard


def answer(sitting: Sitting, *, ok: bool = True) -> Reply:
    steps = steps_for(sitting, sitting.speaker.id)
    messages = list(_messages(sitting, steps))
    return Reply(ok, messages, steps, sitting.data, sitting.moment)


def _messages(sitting: Sitting, speakers_steps: list[str]) -> Iterator[Message]:
    speaker = sitting.speaker
    if public := heard(sitting.told, ONLOOKER):
        alone = sitting.deed is None and sitting.request.place.private
        steps = speakers_steps if alone else steps_for_the_table(sitting)
        yield Message(None, public, steps, covered=sitting.covered)
    if sitting.private:
        yield Message(sitting.reader(speaker.id), sitting.private, speakers_steps)
    private = [told for told in sitting.told if not told.audience.table]
    # A loaded save can name anyone, so only those who are at this table are written to.
    present = {speaker.id, *sitting.game.members}
    named = (player for told in private for player in told.audience.players if player in present)
    for player in dict.fromkeys(filter(None, (sitting.game.referee, *named))):
        if blocks := heard(private, sitting.viewer(player)):
            steps = speakers_steps if player == speaker.id else steps_for(sitting, player)
            yield Message(sitting.reader(player), blocks, steps)
