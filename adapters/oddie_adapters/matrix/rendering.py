"""Styled lines as Matrix messages, each with a plain and an HTML body."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from oddie import Aside, Player, Styled, plain
from oddie_adapters.matrix.command_lines import PREFIX
from oddie_adapters.matrix.events import Json
from oddie_adapters.matrix.ids import matrix_id
from oddie_adapters.matrix.steps import StepList
from oddie_chat import Line, ping_text, split_lines

MESSAGE_BYTES = 30_000
"""Both bodies, as JSON. An event holds 65,536, of which encryption and the steps take a part."""

_TAGS = {
    "strong": "<strong>{}</strong>",
    "soft": "<em>{}</em>",
    "code": "<code>{}</code>",
    "struck": "<del>{}</del>",
    "good": '<strong><span data-mx-color="#1f9d55">{}</span></strong>',
    "bad": '<strong><span data-mx-color="#e5484d">{}</span></strong>',
}


def notices(lines: Sequence[Line], step_list: StepList) -> list[Json]:
    """The lines and then the numbered steps, in as many messages as that takes."""
    steps = [list(_numbered(step_list.steps))] if step_list.steps else []
    pages = [_notice(page) for page in split_lines([*lines, *steps], MESSAGE_BYTES, _size)]
    if steps:
        pages[-1] |= step_list.content
    return pages


def ping(players: Sequence[Player]) -> Json:
    """Plain text, because clients keep quiet about a notice whomever it mentions."""
    links = map(_mention, players)
    names = (player.name for player in players)
    content = _message("m.text", ping_text(names), ping_text(links))
    return content | {"m.mentions": {"user_ids": [matrix_id(player.id) for player in players]}}


def _mention(player: Player) -> str:
    user = quote(matrix_id(player.id), "@:")
    return f'<a href="https://matrix.to/#/{user}">{escape(player.name)}</a>'


def _numbered(steps: Sequence[str]) -> Iterator[str | Styled]:
    for number, step in enumerate(steps, 1):
        if number > 1:
            yield " · "
        yield Styled(f"{PREFIX}{number}", "code")
        yield f" {step}"


def _notice(page: Sequence[Line]) -> Json:
    html = "<br>".join("".join(map(_html, line)) for line in page)
    return _message("m.notice", plain(map(Aside, page)), html)


def _message(kind: str, text: str, html: str) -> Json:
    bodies = {"body": text, "format": "org.matrix.custom.html", "formatted_body": html}
    return {"msgtype": kind, **bodies, "m.mentions": {}}


def _html(piece: str | Styled) -> str:
    if isinstance(piece, str):
        return escape(piece, quote=False).replace("\n", "<br>")
    return _TAGS[piece.style].format(_html(piece.text))


def _size(piece: str | Styled) -> int:
    return len(json.dumps(plain([Aside([piece])]) + _html(piece)))
