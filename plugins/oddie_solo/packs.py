"""The decks that come with Oddie: playing cards and tarot."""

from collections.abc import Iterable

from oddie import Row, Table

_PIPS = ("Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_SUITS = ("Spades", "Hearts", "Diamonds", "Clubs")
_PLAYING = [(f"{rank} of {suit}",) for suit in _SUITS for rank in (*_PIPS, "Jack", "Queen", "King")]

_TRUMPS = {
    "The Fool": "a first step, taken blind",
    "The Magician": "skill, and the will to use it",
    "The High Priestess": "what is known and not said",
    "The Empress": "plenty, and those it feeds",
    "The Emperor": "order, firmly kept",
    "The Hierophant": "the way it has always been done",
    "The Lovers": "a choice of the heart",
    "The Chariot": "winning by holding the reins",
    "Strength": "a gentle hand on something wild",
    "The Hermit": "a search made alone",
    "Wheel of Fortune": "the high brought low, the low raised",
    "Justice": "an account settled",
    "The Hanged Man": "a wait, and a new angle",
    "Death": "an ending that clears the ground",
    "Temperance": "opposites, patiently mixed",
    "The Devil": "a chain worn willingly",
    "The Tower": "sudden ruin",
    "The Star": "hope, far off but steady",
    "The Moon": "fear, and tricks of the light",
    "The Sun": "all made plain, and gladly",
    "Judgement": "a call that must be answered",
    "The World": "a long road completed",
}
_RANKS = zip(
    (*_PIPS, "Page", "Knight", "Queen", "King"),
    (
        *("a beginning", "a choice", "growth", "a standstill", "a loss", "a recovery", "a test"),
        *("swift change", "the brink", "an ending", "news", "a pursuit", "care", "command"),
    ),
    strict=True,
)
_REALMS = {"Wands": "ambition", "Cups": "love", "Swords": "strife", "Pentacles": "wealth"}
_MINORS = [
    (f"{rank} of {suit}", f"{sense}, in matters of {realm}")
    for rank, sense in _RANKS
    for suit, realm in _REALMS.items()
]


def _deck(id: str, title: str, cards: Iterable[tuple[str, ...]], *columns: str) -> Table:
    rows = tuple(Row(n, n, card) for n, card in enumerate(cards, 1))
    return Table(id, title, f"d{len(rows)}", rows, columns, deck=True)


CARDS = _deck("cards", "Playing cards", _PLAYING)
TABLES = [
    CARDS,
    _deck("cards-with-jokers", "Cards with jokers", [*_PLAYING, ("Red Joker",), ("Black Joker",)]),
    _deck("tarot", "Tarot", [*_TRUMPS.items(), *_MINORS], "Card", "Meaning"),
]
