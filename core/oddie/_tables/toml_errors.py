"""Says what is wrong with a TOML file, and where, to someone who is not a programmer."""

import re

from oddie._errors import Refusal
from oddie._patterns import lazy_pattern

_POSITION = lazy_pattern(r"\(at line ([0-9]+), column ([0-9]+)\)")
_TEXT_OR_COMMENT = lazy_pattern(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"""|\\?\Z)|\'\'\'(?:[^']++|'(?!''))*+(?:\'\'\'|\Z)'''
    r"""|"(?:[^"\\\n]++|\\.)*+(?P<double>")?|'[^'\n]*+(?P<single>')?|#[^\n]*+""",
    re.DOTALL,
)
_HEADING = lazy_pattern(r"\[[\w. -]++\]\s*+$")
_NEW_KEY = lazy_pattern(r"[\w.-]++ *+=")
_CURLY = lazy_pattern("[“”‘’„]")

_ODD_SPACE = lazy_pattern("[\u00a0\u2000-\u200b\u202f\u3000]")
_COLON = lazy_pattern(r"[\w.'-]++ *+:")
_YES_OR_NO = lazy_pattern(r"(?i)(?:true|false|yes|no) *+(?:[,}]|$)")

_CURLY_QUOTES = 'it has curly quotes. Turn off smart quotes, and type straight ones, as in "heron".'
_OPEN_QUOTE = (
    'a quote is missing. Put one " at each end of the text, and write \\" for a quote inside it.'
)
_OPEN_LIST = "the [ here is never closed. Put a ] after its last entry."
_NO_QUOTES = 'text needs quotes, as in die = "2d6" or rows = ["heron", "rook"].'
_SET_TWICE = "this key has a value already. Remove one of the two."
_BACKSLASH = "a \\ is special between double quotes. Write it twice, as \\\\."
_ADVICE = {
    "Cannot overwrite": _SET_TWICE,
    "Cannot declare": "this heading is in the file already. Join the two, or rename one.",
    "Cannot mutate": "this key has a list already. Give `rows` as a list or by ranges, not both.",
    "Cannot redefine": _SET_TWICE,
    "Duplicate inline": "a key is here twice. Remove one of the two.",
    "Expected ']": "a heading is one word in brackets. Put a - for each space, as in [bad-omens].",
    "Expected '='": 'it should be a key, an = and a value, as in rows.1-3 = "Rain". '
    'A key with a space, a comma or a + needs quotes, as in "10+".',
    "Unescaped": _BACKSLASH,
    "Invalid hex": _BACKSLASH,
    "Unclosed array": "a comma or a ] is missing. Put a comma between entries, "
    'and "quotes" around each.',
    "Unclosed inline": "what is between { and } must be on one line, with commas between its keys.",
    "Invalid initial": "a key should start here. Remove the comma or mark that is in its place.",
    "Invalid statement": 'it should be a [heading] or a key, as in rows = ["heron"]. '
    "Start a comment with #.",
    "Expected newline": 'there is more after the value. Put text in "quotes", a list in '
    "[brackets], and no comma at the end of the line.",
    "Invalid value": _NO_QUOTES,
}
"""By the start of tomllib's message."""


def syntax_refusal(text: str, message: str) -> Refusal:
    """`message` is tomllib's, whose position is often some way after the mistake."""
    found = _POSITION.search(message)
    line, column = (int(found[1]), int(found[2])) if found else (text.rstrip().count("\n") + 1, 1)
    line, advice = _diagnosis(text, message, line, column)
    return Refusal(f"Line {line} is not TOML: {advice}")


def _diagnosis(text: str, message: str, line: int, column: int) -> tuple[int, str]:
    bare = _TEXT_OR_COMMENT.sub(_blanked, text).split("\n")[:line]
    here = bare[-1].strip()
    if _CURLY.search(here) or ("\0" in here and _CURLY.search(text.split("\n")[line - 1])):
        return line, _CURLY_QUOTES
    if "\0" in here:
        return line, _OPEN_QUOTE
    if text.startswith("{\\rtf"):
        return 1, "the file is rich text. Save it as plain text."
    if slip := _slip(bare[-1], column, message):
        return line, slip
    if opened := _open_list(bare[:-1]):
        ends_list = "]" in here and not _HEADING.match(here) and not _NEW_KEY.match(here)
        if _NEW_KEY.match(here) or _HEADING.match(here) or ("end of" in message and not ends_list):
            return opened, _OPEN_LIST
    if "end of" in message and "=" in here and _open_list(bare):
        return line, _OPEN_LIST
    if message.startswith("Invalid value") and bare[-1][column - 1 : column] == ",":
        return line, "it has a comma too many. Remove it."
    if message.startswith("Invalid value") and here.endswith("="):
        return line, "nothing follows the =. Start the value on the same line."
    known = (advice for start, advice in _ADVICE.items() if message.startswith(start))
    return line, next(known, "I cannot read it. Check its quotes, commas and brackets.")


def _slip(line: str, column: int, message: str) -> str | None:
    """The fix for a slip that tomllib's message does not tell from others."""
    if _ODD_SPACE.search(line):
        return "it has a special space, as text from a web page may. Type its spaces again."
    if message.startswith("Expected ']") and line.count("[") > line.count("]"):
        return "the heading is never closed. Put a ] at its end."
    if message.startswith("Expected '='") and _COLON.match(line.strip()):
        return "a key is followed by =, not by a colon. Put = in its place."
    if message.startswith("Invalid value") and _YES_OR_NO.match(line[column - 1 :].rstrip()):
        return 'write true or false, in lower case. If it is a text, put it in "quotes".'
    if message.startswith(("Unclosed inline", "Invalid initial")) and line.count("{") > line.count(
        "}"
    ):
        return "the { here is not closed. Keep all its keys on one line, and end that with }."
    return None


def _blanked(found: re.Match[str]) -> str:
    """Hides the marks in a text or a comment. A text that is never closed becomes NULs."""
    text = found[0]
    is_closed = found["double"] or found["single"] or text.startswith(('"""', "'''"))
    return re.sub(".", " " if text[0] == "#" else "'" if is_closed else "\0", text)


def _open_list(lines: list[str]) -> int:
    """The line of the last [ that is still open after these lines, or 0."""
    opened: list[int] = []
    for number, line in enumerate(lines, 1):
        more = line.count("[") - line.count("]")
        opened += [number] * more
        if more < 0:
            del opened[more:]
    return opened[-1] if opened else 0


def line_of(text: str, id: str, key: str) -> int:
    """The line of a table's key, else that of the same key above all tables, else its heading's."""
    shared = heading = 0
    table = None
    for number, line in enumerate(text.split("\n"), 1):
        is_heading = line.lstrip().startswith("[") and "=" not in line and "," not in line
        name = line.partition("#" if is_heading else "=")[0]
        names = [part.strip("[]\"' \t") for part in name.split(".")]
        if is_heading:
            table = names[0]
            heading = heading or (number if table == id else 0)
        if key and key in names and (is_heading or "=" in line):
            if table == id:
                return number
            if table is None:
                shared = number
    return shared or heading or 1
