"""Names in the form of a table's id."""

from oddie import limits
from oddie._messages.wording import normalized
from oddie._patterns import lazy_pattern

OWN_PREFIX = "my-"
"""Marks an imported table whose name is also that of a plugin's."""

_ACCENTS = lazy_pattern("(?<=[a-z])[\u0300-\u036f]+|['’]")
_NOT_A_LETTER = lazy_pattern(r"[^\w\u0300-\u036f\u0900-\u0e7f\u3099\u309a]+|_")
_ASCII_SLUG = bytes(
    code if code < 128 and chr(code).isalnum() else 32 for code in range(256)
).lower()
"""Does the same to ASCII several times as fast, which tells in a search of a large library."""


def slug(name: str) -> str:
    """A name in the form of a table's id: `Café Names (d6)` gives `cafe-names-d6`."""
    if name.isascii():
        return "-".join(name.encode().translate(_ASCII_SLUG, b"'").decode().split())
    bare = _ACCENTS.sub("", normalized("NFKD", name.casefold()))
    return normalized("NFC", "-".join(_NOT_A_LETTER.sub(" ", bare).split()))


def id_from(name: str) -> str:
    """A slug that is never empty, and no longer than a name may be."""
    id = slug(name)
    if len(id) > limits.NAME_CHARACTERS:
        id = id[: limits.NAME_CHARACTERS].rsplit("-", 1)[0]
    return id or "table"
