"""Finds the command line in a message, if it has one."""

import re
from collections.abc import Iterable

from oddie_adapters.matrix.events import Event, Json, text_at

PREFIX = "!"

_PREFIXED = re.compile(rf"{PREFIX}(?=[\w(])")
_REPLY_FALLBACK = re.compile(r"\A(?:>.*\n)+\n?")
_TYPES_WITH_CAPTIONS = ("m.file", "m.image")


def command_in(event: Event, bot: str, names: Iterable[str], *, private: bool) -> str | None:
    """In a private room every message is a command. A notice never is."""
    content = event.content.get("m.new_content") if event.related("m.replace") else event.content
    if not isinstance(content, dict):
        return None
    text = _text_of(content)
    if text_at(event.content, "m.relates_to", "m.in_reply_to", "event_id"):
        text = _REPLY_FALLBACK.sub("", text)
    text = text.strip()
    address = _address_pattern(bot, names, _mentions(content, bot)).match(text)
    if address or _PREFIXED.match(text) or (private and text):
        return text[address.end() if address else 0 :].removeprefix(PREFIX)
    return None


def _text_of(content: Json) -> str:
    kind, body = text_at(content, "msgtype"), text_at(content, "body")
    captioned = kind in _TYPES_WITH_CAPTIONS and text_at(content, "filename") not in ("", body)
    return body if kind == "m.text" or captioned else ""


def _mentions(content: Json, bot: str) -> bool:
    mentions = content.get("m.mentions")
    users = mentions.get("user_ids") if isinstance(mentions, dict) else None
    return (isinstance(users, list) and bot in users) or bot in text_at(content, "formatted_body")


def _address_pattern(bot: str, names: Iterable[str], mentioned: bool) -> re.Pattern[str]:
    """“Oddie: roll” and “@oddie roll” are for the bot; “Oddie is slow” is only about it."""
    name = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    id = re.escape(bot)
    forms = [id, rf"\[[^\]]*\]\(https://matrix\.to/#/{id}\)", f"@(?:{name})"]
    forms.append(f"(?:{name})" + ("" if mentioned else "(?=[:,])"))
    return re.compile(rf"(?:{'|'.join(forms)})[:,]?(?:\s+|\Z)", re.IGNORECASE)
