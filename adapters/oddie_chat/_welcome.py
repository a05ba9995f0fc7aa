"""The bot's first words in a chat."""

from collections.abc import Sequence

from oddie import Aside, Block, Glance, Heading, Place, Request
from oddie_chat._runtime import ChatRuntime


def welcome(glance: Glance, place: Place, prefix: str) -> tuple[list[Block], list[str]]:
    """A greeting for a new chat, and the steps to offer. `prefix` is what starts a command."""
    begin = f"We are playing {glance.game}." if glance.game else "Choose a game to begin."
    blocks: list[Block] = [
        Heading("I am Oddie."),
        Aside("I roll the dice, run the rules, draw the map and keep the secrets."),
        Aside(f"{begin} {prefix}help lists the commands."),
    ]
    # A private chat's game may be a group's, and a glance does not ask who is still in that.
    return blocks, list(glance.next) if place.id in glance.places else []


async def greet(
    runtime: ChatRuntime,
    request: Request,
    prefix: str,
    *advice: str,
    about_steps: str = "",
    next: Sequence[str] = (),
) -> None:
    """Posts `welcome` in a request's place, once for its delivery, with the network's own advice.

    `about_steps` is added if the game has steps to offer, and `next` are offered after those.
    """
    place = request.place
    glance = await runtime.run_blocking(runtime.host.engine.glance, request.player, place)
    blocks, steps = welcome(glance, place, prefix)
    words = [*blocks, *advice, about_steps] if steps and about_steps else [*blocks, *advice]
    await runtime.post(
        place.id, *words, next=[*steps, *next], delivery=request.delivery, moment=glance.moment
    )
