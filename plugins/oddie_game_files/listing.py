"""What a game file says of itself. Every start-up asks, so it is read without parsing the TOML."""

from oddie import Document, GameListing

FORMAT = "toml"

_KEYS = ("name", "title", "summary", "group")
_OF_A_TABLE = ("rows", "columns")
_LINES_READ = 200


def listing(document: Document) -> GameListing | None:
    found = _under_the_heading(document.text)
    if found is None:  # With moves, it is a game that lacks its heading, and `read` will say so.
        return (
            GameListing("") if "[moves." in document.text and "outcomes" in document.text else None
        )
    # A file of random tables may have one that is called “game”.
    if "name" not in found and any(key.startswith(_OF_A_TABLE) for key in found):
        return None
    return GameListing(*(_unquoted(found.get(key, "")) for key in _KEYS))


def _under_the_heading(text: str) -> dict[str, str] | None:
    """Each `key = value` under `[game]`; None if there is no such heading."""
    start = text.find("[game]")
    while start > 0 and text[max(0, start - 80) : start].rpartition("\n")[2].strip():
        start = text.find("[game]", start + 1)
    if start < 0:
        return None
    heading, *lines = text[start:].split("\n", _LINES_READ)[:_LINES_READ]
    if heading.removeprefix("[game]").partition("#")[0].strip():
        return None
    found: dict[str, str] = {}
    for line in map(str.strip, lines):
        if line.startswith(("[game.rows", "[game.columns")):
            found["rows"] = ""
        if line.startswith("["):
            break
        key, equals, value = line.partition("=")
        if equals:
            found.setdefault(key.strip().strip("\"'"), value.strip())
    return found


def _unquoted(value: str) -> str:
    mark = value[:1]
    if mark not in ('"', "'"):
        return ""
    inside = value.lstrip(mark).replace('\\"', "\0").partition(mark)[0]
    return inside.replace("\0", '"')
