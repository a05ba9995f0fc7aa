"""Buttons and menus for next steps, and forms for prose. All that a press needs is in its id."""

import time
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from discord import ButtonStyle, SelectOption, TextStyle, ui
from msgspec import Struct

from oddie import Letter, clipped, limits
from oddie.ports import Put, Store, place_shelf
from oddie_chat import ButtonStep, button_label

COLLECT = "/secrets"
"""Among a notice's next steps, this stands for the button that shows its presser's secrets."""
FORM = "/form "
"""Starts the id of a form, and of a button that opens it. The start of its line follows."""
REPLY = "/reply "
"""The same, for the answer to an ephemeral message. The form's id ends with that message's."""
FORM_CHARACTERS = 4_000

_MENU = "/menu "
_STORED = "#"
"""Starts the name under which a line is stored that is too long for a button's id."""
_ID_CHARACTERS = 100
_LABEL_CHARACTERS = 80
_TITLE_CHARACTERS = 45
_ROWS, _ROW_BUTTONS, _MENU_OPTIONS = 5, 5, 25
_FEWEST_IN_A_MENU = 6
"""So many steps of one command take less room as a menu than as buttons."""


class Offer(Struct, frozen=True):
    """A button, or a row of a menu."""

    data: str
    label: str
    line: str = ""
    note: str = ""
    menu: str = ""
    primary: bool = False


REPLY_BUTTON = Offer(REPLY, "Reply…", primary=True)


def offers(letter: Letter, store: Store) -> list[Offer]:
    """This blocks."""
    lines, notes = letter.message.next, letter.message.notes
    if letter.message.asking and lines:
        faces = Offer(FORM + lines[0], "Enter your dice…", primary=True)
        return [faces, Offer(_data(letter, lines[0], store), "Roll for me")]
    commands = Counter(line.partition(" ")[0] for line in lines if " " in line)
    found = []
    for line in lines:
        word, _, rest = line.partition(" ")
        if line == COLLECT:
            found.append(Offer(COLLECT, "Show me", primary=True))
        elif rest and commands[word] >= _FEWEST_IN_A_MENU:
            found.append(Offer(_data(letter, line, store), line, line, notes.get(line, ""), word))
        else:
            found.append(Offer(_data(letter, line, store), button_label(letter, line), line))
    return found


def step_in(data: str, addresses: Sequence[str], store: Store) -> ButtonStep | None:
    """What a press asks for, on a message that was sent to one of the addresses. This blocks."""
    step = ButtonStep.read(data)
    if step is None or not step.line.startswith(_STORED):
        return step
    record = next(filter(None, (store.get(place_shelf(a), step.line) for a in addresses)), None)
    return ButtonStep(record.value.decode(), step.moment) if record else None


def view(offers: Sequence[Offer]) -> ui.View:
    shown = ui.View(timeout=None)
    menus = list(dict.fromkeys(each.menu for each in offers if each.menu))[: _ROWS - 1]
    for menu in menus:
        options = [_option(each) for each in offers if each.menu == menu][:_MENU_OPTIONS]
        shown.add_item(ui.Select(custom_id=_MENU + menu, placeholder=f"{menu} …", options=options))
    buttons = [each for each in offers if each.menu not in menus]
    for each in buttons[: (_ROWS - len(menus)) * _ROW_BUTTONS]:
        style = ButtonStyle.primary if each.primary else ButtonStyle.secondary
        label = _fitted(each.label, _LABEL_CHARACTERS)
        shown.add_item(ui.Button(style=style, label=label, custom_id=each.data))
    shown.stop()  # Or the library would keep it for ever, to route its presses.
    return shown


def form(id: str, title: str, label: str, *, text: str = "", one_line: bool = False) -> ui.Modal:
    shown = ui.Modal(title=_fitted(title, _TITLE_CHARACTERS), custom_id=id)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="words",
        style=TextStyle.short if one_line else TextStyle.paragraph,
        default=text[:FORM_CHARACTERS] or None,
        max_length=FORM_CHARACTERS,
    )
    shown.add_item(ui.Label(text=_fitted(label, _TITLE_CHARACTERS), component=box))
    shown.stop()
    return shown


def _option(offer: Offer) -> SelectOption:
    label, note = _fitted(offer.label, _ID_CHARACTERS), _fitted(offer.note, _ID_CHARACTERS)
    return SelectOption(label=label, value=offer.data, description=note or None)


def _data(letter: Letter, line: str, store: Store) -> str:
    data = ButtonStep(line, letter.moment).data
    if len(data.encode()) <= _ID_CHARACTERS and not line.startswith(_STORED):
        return data
    name = _STORED + sha256(line.encode()).hexdigest()[:32]
    expires = time.time() + limits.REPLY_DAYS * 24 * 60 * 60
    store.commit([Put(place_shelf(letter.address), name, line.encode(), None, expires)])
    return ButtonStep(name, letter.moment).data


def _fitted(text: str, characters: int) -> str:
    """Discord may count an emoji as two characters."""
    doubles = sum(c > "\uffff" for c in text[:characters])
    return clipped(text, max(characters - doubles, characters // 2))
