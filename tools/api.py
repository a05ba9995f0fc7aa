"""Reads the public API out of the source, for the reference and for the test that pins it.

`python -m tools.api` pins the API as it now stands. Do that only to add to it.
"""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from inspect import cleandoc
from pathlib import Path

import oddie
from oddie.hosting import HOOKS

PIN = Path(__file__).parents[1] / "tests" / "core" / "public_api.txt"

MODULES = {
    "": "oddie",
    **{
        name: f"oddie.{name}" for name in ("arg", "formats", "hosting", "parts", "ports", "testing")
    },
    "oddie_chat": "oddie_chat",
    "oddie_chat.pictures": "oddie_chat.pictures",
}
"""Each public module, by the prefix that its names have in the reference."""


def _names_in(prefix, but=()):
    names = import_module(MODULES[prefix]).__all__
    return " ".join(f"{prefix}.{name}" for name in names if name not in but)


def _parts(names):
    return " ".join(f"parts.{name}" for name in names.split())


SECTIONS = {
    "hooks": "hookimpl " + " ".join(HOOKS),
    "declaring": "System LazySystem command Command Who EntryKind Saved Setting Rule Status Step "
    "Refusal PluginError",
    "arguments": _names_in("arg"),
    "playing": "View Turn Hand Viewer Audience TABLE REFEREE",
    "results": "Participant LogEntry Told Overview TableInfo DiceResult DiceOdds RollOdds "
    "ExplosionCut",
    "messages": "Block Heading Story Aside Roll Fields Grid File Span Styled Die "
    "Phrase phrases paragraphs "
    "Map MapRoom MapDoor MapEvent Direction",
    "tables": "Table Row Result TableFile",
    "words": "advice counted listed clipped printable quote unquoted fold matches nearest resolve "
    "whole_number words Word plain lines",
    "formats": "Importer Document Draft DraftRow Exporter Journal JournalPage Scene Passage "
    "GameFormat GameListing " + _names_in("formats", but=oddie.__all__),
    "front-ends": "FrontEnd Service Host Engine Request Player Place Reply Message Moment Origin "
    "Glance "
    "Completion CommandInfo ArgumentInfo Outbox Letter StoreError StoreRejected TERMINAL "
    "TERMINAL_USER terminal_request",
    "hosting": f"{_names_in('hosting')} " + _names_in("ports", but=oddie.__all__),
    "testing": _names_in("testing"),
    "chat": f"{_names_in('oddie_chat')} {_names_in('oddie_chat.pictures')}",
    "secrets": _parts("Secret HasSecrets check_sizes"),
    "check": _parts("Check Outcome Pool Likelihood yes_up_to oracle_answer Tension")
    + " CommandOdds",
    "sheet": _parts(
        "Sheet SheetField Party players_characters Value SheetEntry on_sheet "
        "sheet_names sheet_blocks"
    ),
    "extras": _parts("Condition Belongings SheetExtras Npc Foe"),
    "progress": _parts("Progress"),
    "deck": _parts("Deck Card"),
    "inventory": _parts("Inventory Thing"),
    "floor-plan": _parts("FloorPlan Room Door DIRECTIONS WALLS STAIRS OPPOSITE"),
    "turn-order": _parts("TurnOrder Declaration"),
    "choice": _parts("Choice"),
    "page": _parts("Page") + " Kept",
    "known": _parts("Known Access SavedRoll"),
}

UNPROMISED = {
    "Answer": "__init__",
    "Catalogue": "after_command rules claim_of",
    "Engine": "__init__",
    "Outbox": "__init__",
    "Secret": "admits",
    "Setting": "allowed read shown",
    "arg": "read suggestions usage checked floats described",
}
"""What only the core uses, though it has no underscore."""

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_ELSEWHERE = dict.fromkeys(HOOKS, "oddie._hosting.hooks")
_ALIASES = {
    "Pick": "oddie._parts.floor_plan",
    "Cell": "oddie._parts.grid",
    "Line": "oddie._messages.plain",
    "Migration": "oddie._declarations.saved",
    "Options": "oddie._declarations.arguments",
    "Phases": "oddie._system",
    "Style": "oddie._messages.blocks",
}
"""Private names for public types, which are spelt out."""


@dataclass
class Entry:
    signature: str
    doc: str
    members: list["Entry"] = field(default_factory=list)


@cache
def _body(module):
    return ast.parse(Path(import_module(module).__file__).read_text("utf-8")).body


def _declared(body):
    """Each name that a body declares, with its node and its docstring."""
    for node, after in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, _FUNCTIONS | ast.ClassDef):
            yield node.name, node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            told = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
            yield ast.unparse(target), node, cleandoc(after.value.value) if told else ""


def _find(module, name):
    lazy = [each for node in _body(module) if isinstance(node, ast.If) for each in node.body]
    for node in (*_body(module), *lazy):
        if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
            return _find(node.module, name)
    return next((module, *rest) for found, *rest in _declared(_body(module)) if found == name)


def _spelt(node, module):
    """Source text with no private alias or constant in it."""

    def alias(found):
        return ast.unparse(_find(_ALIASES[found[0]], found[0])[1].value)

    def constant(found):
        value = eval(found[0], vars(import_module(module)))
        return str(value) if isinstance(value, int) else "..."

    text = ast.unparse(node)
    aliases = re.compile(rf"\b({'|'.join(_ALIASES)})\b")
    while module.startswith("oddie.") and aliases.search(text):
        text = aliases.sub(alias, text)
    text = re.sub(r"\blimits\.\w+|(?<![\w.])_[A-Za-z]\w+", constant, text)
    text = re.sub(r"field\(default_factory=lambda: (.*)\)", r"\1", text)
    text = re.sub(r"field\(default=(.*), name=.*\)", r"\1", text)
    text = re.sub(r"(?<!=)'([A-Z][a-z]+(?:\[.*?\])?(?: \| None)?)'", r"\1", text)
    return re.sub(r"\B'|'\B", '"', text)  # An apostrophe inside a word stays one.


def _default(node, module):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return f' = "{node.value}"'
    text = _spelt(node, module)
    return "" if text.startswith("field(name=") else f" = {text}"


def _signature(name, node, module):
    if isinstance(node, _FUNCTIONS):
        name = f"async {name}" if isinstance(node, ast.AsyncFunctionDef) else name
        returns = _spelt(node.returns, module) if node.returns else "None"
        if any(ast.unparse(each) == "property" for each in node.decorator_list):
            return f"{name}: {returns}"
        args = re.sub(r"^(self|cls)\b(, )?", "", _spelt(node.args, module))
        return f"{name}({args})" if returns == "None" else f"{name}({args}) -> {returns}"
    if isinstance(node, ast.AnnAssign):
        given = node.value and isinstance(node.target, ast.Name) and "." not in name
        default = _default(node.value, module) if given else ""
        return f"{name}: {_spelt(node.annotation, module)}{default}"
    is_type = isinstance(node.value, ast.BinOp | ast.Subscript)
    return f"{name} = {_spelt(node.value, module)}" if is_type else name


def _members(owner, node, module):
    hidden = UNPROMISED.get("arg" if owner.startswith("arg.") else node.name, "").split()
    bases = getattr(import_module(module), node.name).__mro__[1:-1]
    by_keyword = "kw_only=True" in "".join(map(ast.unparse, node.keywords + node.decorator_list))
    for name, member, doc in _declared(node.body):
        by_keyword |= name == "_"
        if name == "__init__":
            declared = [each for each, *_ in _declared(node.body) if each != "__init__"]
            yield from _initialised(node.name, member, doc, [*hidden, *declared], module)
        elif name.startswith("_") or name in hidden:
            continue
        elif doc or not any(hasattr(base, name) for base in bases):  # Else its base explains it.
            star = "*, " if by_keyword and isinstance(member, ast.AnnAssign) else ""
            is_choice = isinstance(member, ast.Assign) and isinstance(member.value, ast.Constant)
            meaning = doc or (f"For {member.value.value}." if is_choice else "")
            yield Entry(star + _signature(name, member, module), meaning)


def _initialised(owner, init, doc, hidden, module):
    if "__init__" not in hidden:
        yield Entry(_signature(owner, init, module), doc or "Makes one.")
    for target, attribute, meaning in _declared(init.body):
        if (found := re.fullmatch(r"self\.([a-z]\w*)", target)) and found[1] not in hidden:
            yield Entry(_signature(found[1], attribute, module), meaning)


def entry(path):
    prefix, _, name = path.rpartition(".")
    module, node, doc = _find(_ELSEWHERE.get(path, MODULES[prefix]), name)
    if not isinstance(node, ast.ClassDef):
        return Entry(_signature(path, node, module), doc)
    bases = [ast.unparse(each) for each in node.bases]
    shown = ", ".join(each for each in bases if each not in ("Struct", "Protocol", "ABC"))
    return Entry(f"{path}({shown})" if shown else path, doc, list(_members(path, node, module)))


def entries():
    return [entry(path) for names in SECTIONS.values() for path in names.split()]


def pinned():
    lines = (
        line
        for each in entries()
        for line in (each.signature, *(f"    {member.signature}" for member in each.members))
    )
    return "\n".join(lines) + "\n"


def _paragraphs(doc):
    """A docstring as Markdown, in which lines like `name: meaning` make a list."""
    return re.sub(r"(?m)^(\w+): ", r"- `\1`: ", doc)


def _cell(text):
    return " ".join(text.split()).replace("|", r"\|")


def api(section):
    """One section of the reference."""
    parts = []
    for each in map(entry, SECTIONS[section].split()):
        if each.members and all(member.signature.startswith("*, ") for member in each.members):
            each.doc += " Its fields are keywords."
            each.members = [Entry(member.signature[3:], member.doc) for member in each.members]
        parts.append(f"**`{each.signature}`** · {_paragraphs(each.doc)}")
        if each.members:
            rows = (f"| `{_cell(m.signature)}` | {_cell(m.doc)} |" for m in each.members)
            parts.append("\n".join(["| Member | Meaning |", "|---|---|", *rows]))
    return "\n\n".join(parts)


if __name__ == "__main__":
    PIN.write_text(pinned(), "utf-8")
