"""Tells a command from talk."""

import re
from collections.abc import Iterable

from oddie_adapters.matrix.events import Event, Json, text_at

PREFIX = "!"

_PREFIXED = re.compile(rf"{PREFIX}(?=[\w(])")
_QUOTED_ORIGINAL = re.compile(r"\A(?:>.*\n)+\n?")
_DIGIT_EMOJI = re.compile("([1-9])\ufe0f?\u20e3?")
_CAPTIONED = ("m.file", "m.image")


def command_in(event: Event, bot: str, names: Iterable[str], *, private: bool) -> str | None:
    """A message's command line. In private, all that is said is one. A notice never is."""
    content = event.content.get("m.new_content") if event.related("m.replace") else event.content
    if not isinstance(content, dict):
        return None
    text = _words(content)
    if text_at(event.content, "m.relates_to", "m.in_reply_to", "event_id"):
        text = _QUOTED_ORIGINAL.sub("", text)
    text = text.strip()
    address = _address(bot, names, _mentions(content, bot)).match(text)
    if address or _PREFIXED.match(text) or (private and text):
        return text[address.end() if address else 0 :].removeprefix(PREFIX)
    return None


def step_typed(line: str) -> int | None:
    return int(line) if line.isascii() and line.isdecimal() and len(line) <= 2 else None


def step_reacted(event: Event) -> int | None:
    digit = _DIGIT_EMOJI.fullmatch(text_at(event.content, "m.relates_to", "key"))
    return int(digit[1]) if digit else None


def _words(content: Json) -> str:
    kind, body = text_at(content, "msgtype"), text_at(content, "body")
    captioned = kind in _CAPTIONED and text_at(content, "filename") not in ("", body)
    return body if kind == "m.text" or captioned else ""


def _mentions(content: Json, bot: str) -> bool:
    mentions = content.get("m.mentions")
    users = mentions.get("user_ids") if isinstance(mentions, dict) else None
    return (isinstance(users, list) and bot in users) or bot in text_at(content, "formatted_body")


def _address(bot: str, names: Iterable[str], mentioned: bool) -> re.Pattern[str]:
    """“Oddie: roll” and “@oddie roll” are for the bot; “Oddie is slow” is only about it."""
    name = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    id = re.escape(bot)
    forms = [id, rf"\[[^\]]*\]\(https://matrix\.to/#/{id}\)", f"@(?:{name})"]
    forms.append(f"(?:{name})" + ("" if mentioned else "(?=[:,])"))
    return re.compile(rf"(?:{'|'.join(forms)})[:,]?(?:\s+|\Z)", re.IGNORECASE)
