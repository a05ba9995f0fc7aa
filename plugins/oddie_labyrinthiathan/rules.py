"""The rules in our words, each marked as the author's or ours. The manual is made from these."""

from typing import Literal

from oddie import Rule
from oddie_labyrinthiathan.dice import AID, DIFFICULTY, TRAIT, TRIPLE_DEGREE
from oddie_labyrinthiathan.fatigue import GROWS_IN_SIX, LEAST, MOST
from oddie_labyrinthiathan.haunting import FOE_IN_SIX, GOOD_DEGREE, REST_HOURS
from oddie_labyrinthiathan.settings import PATIENCE
from oddie_labyrinthiathan.state import ELEMENTS, HEALTH

_Entries = list[tuple[Literal["rule", "ruling", "stand-in"], str]]

_TOPICS: dict[str, _Entries] = {
    "Tests": [
        (
            "rule",
            "Roll 3d10, one of them the odd die. The low die is speed, the middle quality, and the "
            f"high endurance. Quality must reach the difficulty: {DIFFICULTY}, or {TRAIT} less "
            f"with your Edge, or {TRAIT} more with your Flaw, as circumstances adjust it. Where "
            "time matters, a task takes 10 less its speed.",
        ),
        (
            "rule",
            "Success is degree +1 and failure −1. The odd die adds 1 if it is highest, and takes 1 "
            "if lowest. At 0 the Beast may deny a success; 2 is a vital hit or a mishap; 3 is a "
            "turning point. Each degree is a wound, or a detail for good or ill.",
        ),
        (
            "ruling",
            "The odd die is the third. The first degree is the result itself, and the rest are "
            "details. A success at 0 stands, unless you set zero miss.",
        ),
    ],
    "Cards": [
        (
            "rule",
            "A pair is the middle die and also the low or high one, and draws an Arcane card. A "
            f"triple is degree +{TRIPLE_DEGREE} or −{TRIPLE_DEGREE} whatever the odd die, and "
            "draws two, read together. The reading may turn the result.",
        ),
        (
            "ruling",
            "The Beast turns a result with amend, to any degree. Its sign gives success or "
            "failure unless you say which; 0 leaves that as it was. A round is then worked out "
            "again on the same dice.",
        ),
        (
            "stand-in",
            "The deck: ten cards in each of five elements, reshuffled when spent. With no Beast, "
            "a coin makes each card a boon or a bane, worth an amend of one degree.",
        ),
    ],
    "Fatigue": [
        ("rule", "Endurance below your fatigue brings something bad. You never know your fatigue."),
        (
            "stand-in",
            f"It starts at a secret d4, and after each test or round rises by one, {GROWS_IN_SIX} "
            f"times in 6, to {MOST} at most. A rest takes off a secret d4, to {LEAST} at least. "
            "The Beast is told in private when it strikes; with no Beast, a misfortune follows.",
        ),
    ],
    "Combat": [
        (
            "rule",
            f"Declare from the lowest Self card up, ties going {', '.join(ELEMENTS)}. All roll at "
            "once. Resolve from the highest speed down; in a tie, the first to declare is last.",
        ),
        (
            "rule",
            "An attack's odd die says where it lands, and its degree, less any defence, is the "
            "damage. Below 0 it fails; at −2 the attacker is stunned, and the defender attacks for "
            "free. Each hit adds 1 to its target's difficulty for the round. A defence is divided "
            "among the attackers, and does nothing against a faster one.",
        ),
        (
            "ruling",
            "Joining order breaks a last tie, and an early declaration is held until its turn. "
            "Whoever is put out before their turn does not act. Hits change only actions still to "
            "come. Every roll draws cards and risks fatigue.",
        ),
        (
            "ruling",
            "Only a defence of positive degree counts. It is dealt a point at a time among the "
            "attackers still to come, in their order or the order named. An attack hits if its "
            "roll succeeded and 0 or more is left; with set zero miss, 1 or more.",
        ),
        (
            "ruling",
            "A stun takes −2 or worse and a point of defence; without that it is a mishap. The "
            f"free attack is rolled at once, at {DIFFICULTY} plus the hits that its maker has "
            "taken, and cannot be defended. The stunned miss the next round.",
        ),
        (
            "ruling",
            "A fight lasts while two sides stand: travellers and foes, unless side= says "
            "otherwise. Among travellers alone, each is a side. Anyone may attack anyone, a "
            "successful flee leaves the fight, and a newcomer acts from the next round.",
        ),
        (
            "stand-in",
            "The physical, mental and social hit charts. Companions declare by themselves, and so "
            "do foes when there is no Beast.",
        ),
    ],
    "Travellers": [
        (
            "stand-in",
            f"You have an Edge, a Flaw and a Self card, and are out at {HEALTH} wounds until "
            "healed or abandoned. A rest heals one. Foes are made alike, minions with a health of "
            f"1 or 2. The Beast withdraws at {HEALTH} wounds in one fight, and is never killed.",
        ),
        (
            "stand-in",
            f"Aid takes {AID} off one test's difficulty; each companion gives it once between "
            "rests. An accusation goes on the record, with the votes of players and companions.",
        ),
    ],
    "House": [
        (
            "stand-in",
            f"Each room holds a peril or, {FOE_IN_SIX} times in 6, a foe. A test faces it, and a "
            f"success of degree {GOOD_DEGREE} or more finds a clue. A peril deals a wound for each "
            "degree of failure past the first; a foe attacks, and leaves a clue if beaten.",
        ),
        (
            "stand-in",
            "A failed test, a misfortune or a room left unfaced is an hour on the Beast's clock, "
            f"and a rest is {REST_HOURS}. At {PATIENCE.default} the Beast comes, and a companion "
            "vanishes; with none left, it takes the party. The clock is a third shorter for two "
            "travellers, and half as long for more.",
        ),
        (
            "stand-in",
            "What the House is, and which companion serves it, is rolled in secret. Each clue "
            "rules one thing out. Solve it rightly to win; wrongly, and the party is lost. A new "
            "generation inherits the clues and the truth.",
        ),
    ],
}

RULES = [Rule(topic, kind, text) for topic, entries in _TOPICS.items() for kind, text in entries]
