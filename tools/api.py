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
import oddie.testing
from oddie import HOOKS

PIN = Path(__file__).parents[1] / "tests" / "core" / "public_api.txt"

SECTIONS = {
    "hooks": "hookimpl " + " ".join(HOOKS),
    "declaring": "System command Command Who Saved Setting Rule Status Refusal PluginError",
    "arguments": "arg.Argument " + " ".join(f"arg.{name}" for name in oddie.arg.__all__),
    "playing": "View Turn Hand Viewer Audience TABLE REFEREE",
    "messages": "Block Heading Story Aside Roll Fields Grid File Span Styled Die "
    "Map MapRoom MapDoor Direction",
    "tables": "Table Row Result TableFile",
    "words": "counted listed clipped printable quote fold plain lines",
    "formats": "Importer Document Draft DraftRow Exporter Journal Scene Passage",
    "front-ends": "FrontEnd Service Host Engine Request Player Place Reply Message Moment "
    "Glance Completion Outbox Letter StoreError",
    "testing": "testing.Session testing.Answer",
}

UNPROMISED = {
    "Answer": "__init__",
    "Command": "run args aliases examples who reads paced alone shorthand odds group "
    "names wraps takes_faces",
    "Engine": "__init__",
    "Host": "store",
    "Letter": "parts_sent",
    "Outbox": "__init__ post ring letter update sender set_sender",
    "Request": "files",
    "Setting": "allowed read shown",
    "Turn": "__init__",
    "View": "__init__",
    "arg": "read suggestions usage checked floats required",
}
"""What only Oddie's own parts use, though it has no underscore."""

_ELSEWHERE = {"arg.Argument": "oddie._declarations.arguments"} | dict.fromkeys(
    HOOKS, "oddie._hooks"
)
_ALIASES = {
    "Line": "oddie._messages.plain",
    "Migration": "oddie._declarations.saved",
    "Options": "oddie._declarations.arguments",
    "Phases": "oddie._declarations.system",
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
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            told = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
            yield ast.unparse(target), node, cleandoc(after.value.value) if told else ""


def _find(module, name):
    for node in _body(module):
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

    text = re.sub(rf"\b({'|'.join(_ALIASES)})\b", alias, ast.unparse(node))
    text = re.sub(r"\blimits\.\w+|(?<![\w.])_[A-Za-z]\w+", constant, text)
    text = re.sub(r"field\(default_factory=lambda: (.*)\)", r"\1", text)
    return re.sub(r"(?<!=)'([A-Z][a-z]+(?:\[.*?\])?(?: \| None)?)'", r"\1", text).replace("'", '"')


def _signature(name, node, module):
    if isinstance(node, ast.FunctionDef):
        returns = _spelt(node.returns, module) if node.returns else "None"
        if any(ast.unparse(each) == "property" for each in node.decorator_list):
            return f"{name}: {returns}"
        args = re.sub(r"^(self|cls)\b(, )?", "", _spelt(node.args, module))
        return f"{name}({args}){f' -> {returns}' * (returns != 'None')}"
    if isinstance(node, ast.AnnAssign):
        given = node.value and isinstance(node.target, ast.Name)
        default = f" = {_spelt(node.value, module)}" if given else ""
        return f"{name}: {_spelt(node.annotation, module)}{default}"
    is_type = isinstance(node.value, ast.BinOp | ast.Subscript)
    return f"{name} = {_spelt(node.value, module)}" if is_type else name


def _members(owner, node, module):
    hidden = UNPROMISED.get("arg" if owner.startswith("arg.") else node.name, "").split()
    by_keyword = "kw_only=True" in "".join(map(ast.unparse, node.keywords + node.decorator_list))
    for name, member, doc in _declared(node.body):
        by_keyword |= name == "_"
        if name not in hidden and (name == "__init__" or not name.startswith("_")):
            star = "*, " * (by_keyword and isinstance(member, ast.AnnAssign))
            signature = _signature(node.name if name == "__init__" else name, member, module)
            is_choice = isinstance(member, ast.Assign) and isinstance(member.value, ast.Constant)
            yield Entry(star + signature, doc or (member.value.value if is_choice else ""))
        if name == "__init__":
            for target, attribute, doc in _declared(member.body):
                if found := re.fullmatch(r"self\.([a-z]\w*)", target):
                    yield Entry(_signature(found[1], attribute, module), doc)


def entry(path):
    package, _, name = f"oddie.{path}".rpartition(".")
    module, node, doc = _find(_ELSEWHERE.get(path, package), name)
    if not isinstance(node, ast.ClassDef):
        return Entry(_signature(path, node, module), doc)
    bases = [ast.unparse(each) for each in node.bases]
    shown = ", ".join(each for each in bases if each not in ("Struct", "Protocol"))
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
        parts.append(f"**`{each.signature}`**{' · ' * bool(each.doc)}{_paragraphs(each.doc)}")
        if any(member.doc for member in each.members):
            rows = (f"| `{_cell(m.signature)}` | {_cell(m.doc)} |" for m in each.members)
            parts.append("\n".join(["| Member | Meaning |", "|---|---|", *rows]))
        elif each.members:
            parts.append("> " + " · ".join(f"`{member.signature}`" for member in each.members))
    return "\n\n".join(parts)


if __name__ == "__main__":
    PIN.write_text(pinned(), "utf-8")
