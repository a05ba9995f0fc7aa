"""The bot's first words in a chat."""

from oddie import Aside, Block, Glance, Heading, Place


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
