"""The party: its sheets, and how it fared in the end."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from oddie import Block, Fields, Heading, counted, listed
from oddie.parts import Party
from oddie_palace_run.errand import loot, score
from oddie_palace_run.errand.options import errand_of
from oddie_palace_run.state import Character, Palace, Thing, Turn, View

_ONCE_USED = {"Bucket": "full", "Wine": "empty"}


def _label(view: View, thing: Thing) -> str:
    if thing.used:
        return f"{thing} ({_ONCE_USED.get(thing.name, 'used')})"
    if thing.treasure and errand_of(view):
        return f"{thing} (worth {loot.worth(thing)})"
    return str(thing)


def _show(view: View, character: Character) -> Iterator[Block]:
    stat = f"STAT {character.stat}" if character.alive else "dead"
    things = (_label(view, thing) for thing in character.things)
    yield Fields({character.name: " · ".join([stat, *things])})


def _data(view: View, character: Character) -> dict[str, Any]:
    items = [str(thing) for thing in character.things]
    return {
        "name": character.name,
        "stat": character.stat,
        "alive": character.alive,
        "items": items,
    }


PARTY: Party[Palace, Character] = Party(lambda palace: palace.party, show=_show, data=_data)

sheet = PARTY.sheet_command("Show a character's STAT and belongings.", aliases=["i", "inventory"])


def living_names(view: View) -> list[str]:
    return [each.name for each in PARTY.living(view.state)]


def ending(turn: Turn) -> Iterator[Block]:
    """How the party fared, once it is out or dead."""
    palace, errand = turn.state, errand_of(turn)
    carriers = PARTY.living(palace) if palace.escaped else palace.party
    counts = Counter(str(t) for character in carriers for t in character.things if t.treasure)
    treasure = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
    fields = {
        "Goal": "" if errand else palace.goal,
        "Errand": score.standing(errand) if errand else "",
        "Explored": counted(palace.explored, "room"),
        "Treasure" if palace.escaped else "Treasure lost": listed(treasure) or "none",
        "Escaped": listed(character.name for character in PARTY.living(palace)),
        "Fallen": listed(each.name for each in palace.party if not each.alive) or "none",
    }
    yield Heading("Out of the palace" if palace.escaped else "The palace keeps you")
    if errand and palace.escaped:
        yield score.epilogue(errand)
    yield Fields({name: value for name, value in fields.items() if value})
    if errand and palace.escaped:
        yield score.verdict(turn)
