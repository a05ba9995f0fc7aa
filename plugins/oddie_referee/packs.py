"""What each character carries, and what the party keeps in common under the empty name."""

from typing import Any

from msgspec import Struct

from oddie import Aside, Audience, Refusal, Saved, Turn, limits, matches, resolve
from oddie.parts import Access, Belongings, Inventory, SheetExtras, Thing
from oddie_referee import validation

EXAMPLE = "item torch 3"


class Items(Struct, omit_defaults=True):
    packs: list[Belongings] = []


ITEMS = Saved(
    "referee-items",
    Items,
    validate=lambda state: validation.check_belongings(state.packs),
    situation=lambda state: None,
)


def _packs_of(turn: Turn[Any], holder: str) -> list[Belongings]:
    packs = (each for each in turn.saved(ITEMS).packs if each.name == holder)
    return [each for each in Access(turn).reachable(packs) if each.known_to.admits(turn.viewer)]


def things_of(turn: Turn[Any], holder: str) -> list[str]:
    return [thing.name for pack in _packs_of(turn, holder) for thing in pack.things]


def _find(turn: Turn[Any], holder: str, typed: str) -> tuple[Belongings, str]:
    """An open refusal lists only what everyone can see."""
    packs = _packs_of(turn, holder)
    for exactly in (True, False):
        for pack in packs:
            if matches(typed, names := Inventory(pack.things).names(), exactly=exactly):
                Access(turn).change(pack)
                return pack, resolve(typed, names, "item")
    shown = [thing.name for pack in Access(turn).mentionable(packs) for thing in pack.things]
    if not shown:
        raise Refusal(f"{called(holder)} has no items. Add one, as in: `{EXAMPLE}`")
    return packs[0], resolve(typed, shown, "item")


def _out_of(turn: Turn[Any], pack: Belongings, name: str, count: int | None) -> Thing:
    taken = Inventory(pack.things).take(name, count)
    if not pack.things:
        turn.saved(ITEMS).packs.remove(pack)
    return taken


def _into(turn: Turn[Any], holder: str, thing: Thing, known_to: Audience) -> int:
    """Gives how many of it that pack then has."""
    packs = turn.saved(ITEMS).packs
    pack = next((e for e in packs if (e.name, e.known_to) == (holder, known_to)), None)
    if pack is None:
        pack = Belongings(name=holder, known_to=known_to)
        Access(turn).add(packs, pack)
    inventory = Inventory(pack.things)
    thing.name = next(iter(matches(thing.name, inventory.names(), exactly=True)), thing.name)
    inventory.add(thing)
    if len(pack.things) > limits.ITEMS:
        raise Refusal(f"One can carry {limits.ITEMS:,} kinds of item at most. Remove some first.")
    if inventory.count(thing.name) > limits.ITEM_COUNT:
        raise Refusal(f"One can carry {limits.ITEM_COUNT:,} of an item at most.")
    return inventory.count(thing.name)


def put(turn: Turn[Any], holder: str, thing: Thing, known_to: Audience) -> None:
    count = thing.count or 1
    total = _into(turn, holder, thing, known_to)
    news = f"{called(holder)} gains {_counted(thing.name, count)}"
    turn.tell(Aside(f"{news}." if total == count else f"{news}, and has {total:,}."), to=known_to)
    _add_data(turn, holder)


def take(turn: Turn[Any], holder: str, typed: str, count: int | None) -> None:
    pack, name = _find(turn, holder, typed)
    _out_of(turn, pack, name, count)
    left = Inventory(pack.things).count(name)
    news = f"{called(holder)} has {_counted(name, left) if left else f'no {name}'} left."
    turn.tell(Aside(news), to=pack.known_to)
    _add_data(turn, holder)


def move(turn: Turn[Any], giver: str, taker: str, typed: str, count: int) -> None:
    if giver == taker:
        raise Refusal(f"{called(giver)} would be handing it to themselves. Name someone else.")
    pack, name = _find(turn, giver, typed)
    # A secret thing stays one: between its new holder and the referee, or in the party's pack.
    theirs = turn.player_of(taker) if pack.secret and taker else pack.known_to
    _into(turn, taker, _out_of(turn, pack, name, count), theirs)
    both = tuple(dict.fromkeys([*pack.known_to.players, *theirs.players]))
    to = Audience(referee=True, players=both) if pack.secret else pack.known_to
    what = _counted(name, count)
    news = f"{called(giver)} gives {what} to {taker or 'the party'}."
    turn.tell(Aside(news if giver else f"{taker} takes {what} from the party's things."), to=to)
    _add_data(turn, giver or taker)


def _add_data(turn: Turn[Any], holder: str) -> None:
    turn.data["items"] = SheetExtras(turn).data(holder)["items"]


def called(holder: str) -> str:
    return holder or "The party"


def _counted(name: str, count: int) -> str:
    return f"{count:,} × {name}"
