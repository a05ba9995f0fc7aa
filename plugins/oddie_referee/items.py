"""`item`, `give` and `items`."""

import re
from typing import Any

from oddie import (
    Fields,
    Heading,
    Refusal,
    Turn,
    View,
    advice,
    arg,
    command,
    fold,
    limits,
    matches,
    resolve,
    unquoted,
    whole_number,
    words,
)
from oddie.parts import Access, Inventory, SheetExtras, Thing
from oddie_referee.foes import FOES
from oddie_referee.packs import EXAMPLE, ITEMS, called, move, put, take, things_of
from oddie_referee.table import GROUP, own_characters

_PARTY = "party"
_DICE = r"(?i)[0-9]*+d[0-9]"
_COUNT = r"[x×]?(\d++)[x×]?"
_MOST_WORDS = 8
_NO_CHARACTER = "You need a character to carry things. Type `join` and a name."


def _own_things(view: View[Any]) -> dict[str, str]:
    packs = (each for each in view.saved(ITEMS).packs if each.name == _own_pack(view))
    return {name: left for each in packs for name, left in Inventory(each.things).names().items()}


def _own_pack(view: View[Any]) -> str:
    """The referee, and anyone else with no character, looks after the party's things."""
    return "" if view.player.referee and not view.acting else next(iter(view.characters), "")


def _takers(view: View[Any]) -> list[str]:
    return [*view.cast, _PARTY]


@command(
    "Add to what you carry, use one, remove it, give it, or take it from the party's things.",
    arg.Choice(
        "action",
        {
            "add": "put some in",
            "use": "use one up",
            "remove": "lose some, or all",
            "give": "hand some to someone",
            "take": "take some of the party's",
        },
        optional=True,
    ),
    arg.Text("item", _own_things, default="", keep_quotes=True),
    examples=[EXAMPLE, "item silver coins 2d6"],
    alone="items",
    gives_way=True,
    group=GROUP,
    prominence=1,
)
def item(turn: Turn[Any], action: str | None, item: str) -> None:
    if action == "give":
        _give(turn, *_taker_and_item(turn, item))
        return
    named, rest = _named_first(item, list(turn.cast))
    holder = named or _own_pack(turn)
    if not holder:
        _refuse_for_a_prepared_foe(turn, item)
    if not (turn.powers or holder in own_characters(turn)):
        if named:
            raise Refusal(f"Only {holder}'s player or the referee can change what they carry.")
        raise Refusal(_NO_CHARACTER)
    name, count = _name_and_count(turn, rest)
    if action == "take":
        move(turn, "", holder, name, count or 1)
    elif action in ("use", "remove"):
        turn.ask_before_harming(holder)
        take(turn, holder, name, count or (1 if action == "use" else None))
    else:
        _add_or_adjust(turn, holder, name, count)


@command(
    "Hand an item to someone, or to the party. The referee can give what nobody had.",
    arg.Character("who", _takers, optional=True),
    arg.Text("item", _own_things, keep_quotes=True),
    examples=["give party rope"],
    gives_way=True,
    group=GROUP,
)
def give(turn: Turn[Any], who: str | None, item: str) -> None:
    _give(turn, *((who, item) if who else _taker_and_item(turn, item)))


def _taker_and_item(turn: Turn[Any], text: str) -> tuple[str, str]:
    """Of `Bo rope`, or `rope to Bo`."""
    takers = _takers(turn)
    taker, rest = _named_first(text, takers)
    if taker:
        return taker, rest
    thing, to, last = text.rpartition(" to ")
    if to and len(found := matches(unquoted(last).removeprefix("the "), takers)) == 1:
        return found[0], thing
    first, _, after = text.partition(" ")
    return resolve(first, takers, "character"), after


def _give(turn: Turn[Any], who: str, text: str) -> None:
    giver, taker = _own_pack(turn), who if who in turn.cast else ""
    if not (giver or turn.powers):
        raise Refusal(_NO_CHARACTER)
    name, count = _name_and_count(turn, text)
    if giver or (taker and matches(name, things_of(turn, ""), exactly=True)):
        turn.ask_before_harming(giver)
        move(turn, giver, taker, name, count or 1)
    else:
        put(turn, taker, Thing(name, count or 1), Access(turn).audience)


def _refuse_for_a_prepared_foe(turn: Turn[Any], text: str) -> None:
    """`item Ogre key` would tell the table that the party has gained an “Ogre key”."""
    if turn.behind_screen and not text.startswith(('"', "“")):
        foe, _ = _named_first(text, [each.name for each in turn.saved(FOES).foes if each.secret])
        if foe:
            raise Refusal(
                f'A foe carries no items. Write on its sheet: `track {foe} carries="a key"`. '
                "If the item is the party's, put its name in double quotes."
            )


def _named_first(text: str, names: list[str]) -> tuple[str | None, str]:
    """Whom the text starts by naming in full, if more follows; and the rest."""
    typed = words(text)
    for size in range(min(len(typed) - 1, _MOST_WORDS), 0, -1):
        if found := matches(unquoted(text[: typed[size - 1].end]), names, exactly=True):
            return found[0], text[typed[size].start :]
    return None, text


def _name_and_count(turn: Turn[Any], text: str) -> tuple[str, int | None]:
    """The count may stand on either side. With a sign it is part of the name: `sword +1`."""
    typed, count = [word.typed for word in words(text)], None
    for end in (-1, 0):
        if len(typed) > 1 and count is None:
            if digits := re.fullmatch(_COUNT, typed[end]):
                del typed[end]
                number = whole_number(digits[1])
                count = -1 if number is None else number
            elif re.match(_DICE, typed[end]):
                count = turn.roll_dice(typed.pop(end), tell=True).total
    name = unquoted(" ".join(typed))
    if not fold(name) or len(name) > limits.TITLE_CHARACTERS:
        most = limits.TITLE_CHARACTERS
        raise Refusal(f"Name the item, in up to {most} characters, as in: `{EXAMPLE}`")
    if count is not None and not 1 <= count <= limits.ITEM_COUNT:
        raise Refusal(f"Give a count from 1 to {limits.ITEM_COUNT:,}.")
    return name, count


def _add_or_adjust(turn: Turn[Any], holder: str, name: str, count: int | None) -> None:
    """`torch -1` changes the count of torches that are there."""
    stem, _, last = name.rpartition(" ")
    change = None if count or last.isdecimal() else whole_number(last)
    held = things_of(turn, holder)
    if change and matches(stem, held, exactly=True) and not matches(name, held, exactly=True):
        name, count = stem, change
    if count and count < 0:
        turn.ask_before_harming(holder)
        take(turn, holder, name, -count)
    else:
        put(turn, holder, Thing(name, count or 1), Access(turn).audience)


@command("List what everyone carries.", reads=True, gives_way=True, group=GROUP)
def items(turn: Turn[Any]) -> None:
    extras = SheetExtras(turn)
    holders = [name for name in extras.sheets if extras.data(name)["items"]]
    if holders:
        carried = {called(name): extras.fields(name)["Items"] for name in holders}
        turn.tell(Heading("Items"), Fields(carried))
    else:
        turn.tell(advice(f"No item is written down. Add one, as in: `{EXAMPLE}`"))
    turn.data["items"] = extras.data(_own_pack(turn))["items"]
    turn.data["sheets"] = {name: extras.data(name)["items"] for name in holders}


COMMANDS = [item, give, items]
