"""What shows in a plugin's source code, whether or not play ever gets there."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

_CHANCE = re.compile(r"(random|secrets|numpy\.random|os\.urandom|uuid\.uuid4)(\.|$)")
_PRIVATE = re.compile(r"oddie\._[a-z]|oddie_adapters\b")
_TAKE_A_TABLE = ("roll_on", "draw", "shuffle", "table")


class Code:
    """A plugin's Python files."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.files = files
        self._nodes: list[tuple[Path, ast.AST]] = []
        for file in files:
            with suppress(SyntaxError, ValueError, OSError):  # Importing it says what is wrong.
                self._nodes += [(file, node) for node in ast.walk(ast.parse(file.read_bytes()))]

    def chance(self) -> Iterator[tuple[Path, int, str]]:
        """Each use of a source of chance other than the dice."""
        return self._uses(_CHANCE)

    def private_imports(self) -> Iterator[tuple[Path, int, str]]:
        return self._uses(_PRIVATE)

    def missing_tables(self, known: Collection[str]) -> Iterator[tuple[Path, int, str]]:
        for file, node in self._nodes:
            match node:
                case ast.Call(
                    ast.Attribute(ast.Name("turn" | "view"), method), [ast.Constant(str(id)), *_]
                ) if method in _TAKE_A_TABLE and id not in known:
                    yield file, node.lineno, id

    def declaration(self, names: Collection[str]) -> tuple[Path, int] | None:
        """Where a function has one of these names, or else where one is quoted or called."""
        for kind in (ast.FunctionDef, ast.Call, ast.Constant):
            for file, node in self._nodes:
                if isinstance(node, kind) and _name_of(node) in names:
                    return file, node.lineno
        return None

    def _uses(self, pattern: re.Pattern[str]) -> Iterator[tuple[Path, int, str]]:
        for file, node in self._nodes:
            if isinstance(node, ast.Import | ast.ImportFrom | ast.Attribute):
                for name in list(filter(pattern.match, _modules(node)))[:1]:
                    yield file, node.lineno, name


def _modules(node: ast.Import | ast.ImportFrom | ast.Attribute) -> list[str]:
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    if isinstance(node, ast.ImportFrom):
        return [] if node.level else [f"{node.module}.{each.name}" for each in node.names]
    owner = node.value.id if isinstance(node.value, ast.Name) else ""
    owner = "numpy" if owner == "np" else owner
    return [f"{owner}.{node.attr}"] if owner in ("os", "uuid", "numpy") else []


def _name_of(node: ast.AST) -> object:
    match node:
        case ast.FunctionDef(name) | ast.Constant(str(name)):
            return name
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return None
