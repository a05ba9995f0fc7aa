"""Fatigue, which no player may know. The dice rolled here never depend on it."""

from collections.abc import Iterable

from oddie import REFEREE, Aside, Story, Styled
from oddie_labyrinthiathan import lore
from oddie_labyrinthiathan.state import Character, Turn

LEAST, MOST = 1, 10
GROWS_IN_SIX = 2


def secret_d4(turn: Turn) -> int:
    return turn.roll(4, hand="program").face


def weigh(turn: Turn, character: Character, endurance: int) -> None:
    misfortune = lore.line(turn, "misfortunes" if character.human else "falterings")
    if endurance >= _of(character):
        return
    if turn.refereed:
        turn.tell(
            Aside(
                f"Fatigue strikes {character}: endurance {endurance} is below {_of(character)}. "
                f"Something bad happens. Perhaps: {misfortune}"
            ),
            to=REFEREE,
        )
        return
    turn.tell(Story([Styled(f"Misfortune finds {character}. ", "bad"), misfortune]))
    if character.role == "traveller" and (visit := turn.state.haunting):
        visit.weary = True
        visit.clock += 1


def grow(turn: Turn, characters: Iterable[Character]) -> None:
    turn.state.moves += 1
    for character in characters:
        grows = turn.roll(6, hand="program").face <= GROWS_IN_SIX
        character.fatigue = min(MOST, _of(character) + grows)


def ease(turn: Turn, characters: Iterable[Character]) -> None:
    turn.state.moves += 1
    for character in characters:
        character.fatigue = max(LEAST, _of(character) - secret_d4(turn))


def _of(character: Character) -> int:
    assert character.fatigue is not None, "only a view lacks it"
    return character.fatigue
