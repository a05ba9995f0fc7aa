"""What shows in a plugin's source code, whether or not play ever gets there."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

_CHANCE = re.compile(r"(random|secrets|numpy\.random|os\.urandom|uuid\.uuid4)(\.|$)")
_PRIVATE = re.compile(r"^oddie(_chat)?(\.\w+)*\._[a-z]")
_MODULES_READ = ("os", "uuid", "numpy", "oddie", "oddie_chat")
"""The modules whose attributes count as uses, as `os.urandom` does."""
_TAKE_A_TABLE = ("roll_on", "draw", "shuffle", "table")


class SourceCode:
    """A plugin's Python files."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.files = files
        self._nodes: list[tuple[Path, ast.AST]] = []
        for file in files:
            with suppress(SyntaxError, ValueError, OSError):  # Importing it says what is wrong.
                self._nodes += [(file, node) for node in ast.walk(ast.parse(file.read_bytes()))]

    def uses_of_chance(self) -> Iterator[tuple[Path, int, str]]:
        """Each use of a source of chance other than the dice."""
        return self._uses(_CHANCE)

    def private_imports(self, packages: Iterable[str]) -> Iterator[tuple[Path, int, str]]:
        """Each use of a private module of the API, or of packages that have no API at all."""
        whole = [rf"{package}\b" for package in packages]
        return self._uses(re.compile("|".join([_PRIVATE.pattern, *whole])))

    def missing_tables(self, known: Collection[str]) -> Iterator[tuple[Path, int, str]]:
        for file, node in self._nodes:
            match node:
                case ast.Call(
                    ast.Attribute(ast.Name("turn" | "view"), method), [ast.Constant(str(id)), *_]
                ) if method in _TAKE_A_TABLE and id not in known:
                    yield file, node.lineno, id

    def functions(self, name: str) -> Iterator[tuple[Path, int]]:
        for file, node in self._nodes:
            if isinstance(node, ast.FunctionDef) and node.name.rstrip("_") == name:
                yield file, node.lineno

    def strings(self, text: str) -> Iterator[tuple[Path, int]]:
        for file, node in self._nodes:
            if isinstance(node, ast.Constant) and node.value == text:
                yield file, node.lineno

    def calls(self, function: str, given: str | None = None) -> Iterator[tuple[Path, int]]:
        """Each call of a function or class; or only those that are `given` a certain string."""
        for file, node in self._nodes:
            match node:
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name == function:
                    values = [*node.args, *(keyword.value for keyword in node.keywords)]
                    constants = [each.value for each in values if isinstance(each, ast.Constant)]
                    if given is None or given in constants:
                        yield file, node.lineno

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
    return [f"{owner}.{node.attr}"] if owner in _MODULES_READ else []
