"""Omens: each seer holds cards in secret, and plays one by its name."""

from msgspec import Struct, field

from oddie import System, Table, Who, arg, command, hookimpl
from oddie.parts import Deck

OMENS = Table.of("omens", "The Crow", "The Bell", "The Well")


class Circle(Struct):
    deck: Deck = field(default_factory=lambda: Deck.of(OMENS))


@command("Take a seat, and a card.", arg.Name("name"), examples=["join Ada"])
def join(turn, name):
    turn.join(name)
    card = turn.state.deck.deal(turn, name, known_to=turn.player_of(name))
    turn.tell(f"{name} draws, and {turn.state.deck.left} are left.")
    turn.tell(f"You hold {card.text}.", to=turn.player_of(name))


def own_cards(view):
    return [card.name for card in view.state.deck.hand(view.character) if not card.face_down]


@command("Play a card.", arg.Choice("card", own_cards), examples=["play the"], who=Who.CHARACTER)
def play(turn, card):
    deck = turn.state.deck
    deck.discard(next(each for each in deck.hand(turn.character) if each.name == card))
    turn.tell(f"{turn.character} lays down {card}.")


@hookimpl
def oddie_systems():
    about = {"name": "omens", "title": "Omens", "summary": "Read the cards."}
    return [System(**about, state=Circle, commands=[join, play], tables=[OMENS])]
