"""The rules in our words, each marked as the author's or ours. The manual is made from these."""

from oddie import Rule
from oddie_palace_run.floorplan import FAR
from oddie_palace_run.foes import ENCOUNTER_IN_SIX
from oddie_palace_run.harm import SAVE_FROM
from oddie_palace_run.settings import FOE_STAT
from oddie_palace_run.state import FULL_STAT

_AUTHORS = {
    "Characters": [
        f"You have a name, one possession and STAT {FULL_STAT}. Roll d20 at or under STAT to "
        "do a thing (a CHECK) or to avoid one (a SAVE).",
        f"Every attack lands, taking d6 from STAT, or d6+1 with a sword. At {SAVE_FROM} damage or "
        f"more, SAVE or drop to STAT 1. At 0 you die. Resting brings you back to {FULL_STAT}.",
    ],
    "Rooms": [
        "Each room is rolled: its type, its contents, two exits and one feature, which is an "
        "encounter, a glint (a clue to an encounter), treasure, a twist, or a way up or down.",
    ],
    "Twists": [
        "A twist is a crossing that hurts, a secret door, an oubliette, doors to far rooms, a "
        "unique room, or the palace exit.",
    ],
    "Encounters": [
        f"Dawdle, rest or make a clamor, and {ENCOUNTER_IN_SIX} times in 6 someone comes. You can "
        "always run away, but a failed CHECK leaves you lost.",
    ],
    "Referee": ["One player referees, and the others play characters."],
}

_OURS = {
    "Characters": [
        "The SAVE comes after the damage, against what STAT is left. The sword's point counts "
        "toward calling for it.",
        "Marbles are spent as you use them; other things last. The dead drop what they carried. "
        "Their player may join again while anyone lives; when nobody does, the run is over.",
    ],
    "Rooms": [
        "Each column has its own d6: room, contents, exits, feature, then the feature's dice. The "
        "first room has four doors and no feature.",
        "Rooms lie on a grid, and the party keeps together. Besides its two exits, a room has the "
        "way you came in and any door that a neighbour aims at it. An exit that faces a known room "
        "breaks through, unless a secret or far door is there already.",
        "A feature happens once, though treasure waits to be taken. If every way on is used up "
        "and no exit is in reach, a new door appears.",
        "A glint's encounter is rolled in secret, and is the next that you meet.",
    ],
    "Twists": [
        "A painful crossing costs everyone 1 STAT, each time, unless you leave as you came. At an "
        "oubliette each character SAVES, in joining order, or falls for d6.",
        "A secret door is an extra one, or a stair if no wall is free. You can search any room "
        "with a CHECK; failing counts as dawdling.",
        f"Far doors open on new rooms {FAR} or more cells off, and work both ways. No unique room "
        "comes twice until all have come once.",
        "One room in 36 is the exit, so a run can be long. With “set length 12” it comes by the "
        "twelfth room, and not in the first six.",
    ],
    "Encounters": [
        f"An encounter is one foe with STAT {FOE_STAT.default} (“set foe-stat”), hurt as you are. "
        "You cannot rest or search in its company.",
        "The Hungry and the Angry bar the doors, as does any foe that you attack or fail to talk "
        "round. You may walk past the rest. A CHECK to talk ends it in peace.",
        "Whoever calls a flight makes the CHECK, and success puts you in the room you came from. "
        "Once lost, your map starts afresh until you come on a room that you know.",
    ],
    "Referee": [
        "Play with no referee is our addition. Oddie gives you a goal, describes rooms and foes, "
        "and hints at secret doors. An Angry foe strikes as it comes, and any foe strikes back; a "
        "hostile one also answers failed talk with a blow.",
        "A referee alone sees a room's dice, its secret doors and what glints mean, and foes "
        "strike only when the referee says.",
        "Under “set pace referee”, a player's go, rest, flee or escape is a proposal, which the "
        "referee accepts, reads over, and reveals.",
    ],
}

RULES = [
    rule
    for topic, texts in _AUTHORS.items()
    for rule in (
        *(Rule(topic, "rule", text) for text in texts),
        *(Rule(topic, "ruling", text) for text in _OURS[topic]),
    )
]
