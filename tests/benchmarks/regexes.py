"""How each regular expression's time grows with its text: python -m tests.benchmarks regexes

No static checker knows Python's possessive quantifiers, or counts the cost of searching from every
position, so this measures. It finds each call of `re` in the source, and makes texts from the
pattern's own parse tree: a way into each repeat, a piece of it many times over, and a bad ending.
Eight times the text should take eight times as long; backtracking makes it 64 times or more.
"""

import ast
import re
import time
from collections import defaultdict, namedtuple
from importlib import import_module
from pathlib import Path
from re import _parser

from tests.benchmarks.figures import Figure

ROOT = Path(__file__).parents[2]
WORST_RATIO = 24
_LENGTHS = (24, 96, 384, 3_072)
"""The short ones come first, so that a pattern worse than quadratic is caught before it hangs."""
_NEGLIGIBLE = 0.0005
_PLAINLY_LINEAR = 12
"""Noise only adds time, so a first try that grows less than this needs no more tries."""
_KNOWN_TO_BACKTRACK = (r"\s*;", r"\[\[/[a-z]+[^\]]*+\]", r"^(a|aa)+$")
_LETTERS = "a1 \n-_*[]{}():,.\"'#|=>A\t+/d@`<é"
_ENDINGS = ("", "\0", "\n\0", "a", "\0,")
_FUNCTIONS = ("compile", "match", "fullmatch", "search", "sub", "split", "findall", "finditer")
_SPELLED = ("LITERAL", "RANGE")
_METHODS = {"match": "match", "fullmatch": "fullmatch", "take": "match", "peek": "match"}


Growth = namedtuple("Growth", "ratio long short text")


def patterns():
    """Where each pattern is, the pattern, and the ways in which the source applies it."""
    trees = {
        path: ast.parse(path.read_text("utf-8"))
        for layer in ("core", "adapters", "plugins")
        for path in sorted((ROOT / layer).rglob("*.py"))
        if path.name != "_patterns.py"
    }
    for path, tree in trees.items():
        named = {n.value: n.targets[0] for n in tree.body if isinstance(n, ast.Assign)}
        # What the dice scanner compiles in place is never searched.
        scanned = set(ast.walk(tree)) if "_dice" in path.parts else ()
        for call in filter(_is_call_of_re, ast.walk(tree)):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])
            names = vars(import_module(module.removesuffix(".__init__")))
            where = f"{path.relative_to(ROOT)}:{call.lineno}"
            if call in named:
                name = named[call].id
                users = [tree] if name.startswith("_") else trees.values()
                yield where, names[name], _uses(name, users)
            else:
                function = getattr(call.func, "attr", "compile")
                method = "match" if call in scanned else _METHODS.get(function, "findall")
                yield where, _evaluated(call, names), {method}


def _is_call_of_re(node):
    function = getattr(node, "func", None)
    if getattr(function, "id", "") == "lazy_pattern":
        return True
    on_re = isinstance(function, ast.Attribute) and getattr(function.value, "id", "") == "re"
    return on_re and function.attr in _FUNCTIONS


def _uses(name, trees):
    """A use that is not known to be anchored counts as a search."""
    uses = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        for child in ast.iter_child_nodes(node):
            if getattr(child, "id", "") == name and isinstance(child.ctx, ast.Load):
                method = getattr(node, "attr", "") or getattr(getattr(node, "func", 0), "attr", "")
                uses.add(_METHODS.get(method, "findall"))
    return uses


def _evaluated(call, names):
    """The pattern of a call inside a function, with a comma for whatever is known only there."""
    flags = [each for each in call.args[1:] if ast.unparse(each).startswith("re.")]
    scope = defaultdict(lambda: ",", names)
    pattern, *flags = (eval(ast.unparse(each), {}, scope) for each in (call.args[0], *flags))
    return re.compile(pattern, *flags)


def _letters(node, state):
    """A few of the letters that one step of a pattern takes."""
    step = re._compiler.compile(_parser.SubPattern(state, [node]), state.flags)
    own = [node] if node[0].name != "IN" else node[1]
    more = [chr(v if op.name == "LITERAL" else v[0]) for op, v in own if op.name in _SPELLED]
    return [letter for letter in dict.fromkeys([*_LETTERS, *more]) if step.match(letter)]


def _walk(nodes, state, before, pumps):
    """Gives a text that the nodes take, and adds (start, piece) to `pumps` for each repeat."""
    text = ""
    for node in nodes:
        kind, value, here = node[0].name, node[1], before + text
        if kind in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            text += "".join(_letters(node, state)[:1])
        elif kind == "BRANCH":
            texts = [_walk(each, state, here, pumps) for each in value[1]]
            pumps.update((here, each) for each in texts[:12])
            text += texts[0]
        elif kind in ("SUBPATTERN", "ATOMIC_GROUP"):
            text += _walk(value if kind == "ATOMIC_GROUP" else value[-1], state, here, pumps)
        elif kind.startswith("ASSERT"):
            inside = _walk(value[1], state, here, pumps)
            if kind == "ASSERT" and value[0] < 0 and not here:
                text += inside
        elif kind.endswith("REPEAT"):
            least, most, body = value
            piece = _walk(body, state, here, pumps)
            if most > 100:
                single = len(body) == 1 and body[0][0].name in ("NOT_LITERAL", "IN", "ANY")
                for each in _letters(body[0], state) if single else [piece]:
                    pumps.update([(here, each), ("", here + each), (here, here + each)])
            text += piece * least
    return text


def _seconds(apply, text):
    start = time.process_time()
    apply(text)
    return time.process_time() - start


def _best_times(apply, *texts):
    return [min(_seconds(apply, text) for _ in range(5)) for text in texts]


def worst_growth(pattern, methods):
    """The text whose time grows fastest, as a `Growth`."""
    is_bytes = isinstance(pattern.pattern, bytes)
    tree = _parser.parse(pattern.pattern.decode() if is_bytes else pattern.pattern, pattern.flags)
    pumps, worst = set(), Growth(0, 0, 1, "")
    _walk(tree, tree.state, "", pumps)
    for apply in (getattr(pattern, method) for method in sorted(methods)):
        for start, piece, end in sorted((*pump, end) for pump in pumps for end in _ENDINGS):

            def text(length, start=start, piece=piece, end=end):
                made = start + piece * (length // max(len(piece), 1)) + end
                return made.encode() if is_bytes else made

            for length in _LENGTHS:
                if (long := _seconds(apply, text(length))) > _NEGLIGIBLE:
                    short = min(_seconds(apply, text(length // 8)) for _ in range(2))
                    if long > short * _PLAINLY_LINEAR:
                        long, short = _best_times(apply, text(length), text(length // 8))
                    recipe = f"{start!r} + {piece!r} * n + {end!r}"
                    worst = max(worst, Growth(long / short, long, short, recipe))
                    if worst.ratio > WORST_RATIO:
                        return worst
    return worst


def figures(_folder):
    """A row for each pattern that is too slow; with none, one row for the slowest."""
    for bad in _KNOWN_TO_BACKTRACK:
        assert worst_growth(re.compile(bad), {"findall"}).ratio > WORST_RATIO, f"missed {bad}"
    found = sorted((worst_growth(pattern, uses), where) for where, pattern, uses in patterns())
    slow = [(growth, where) for growth, where in found if growth.ratio > WORST_RATIO]
    against = "an eighth of the text"
    for growth, where in slow:
        yield Figure(f"`{where}` on {growth.text}", against, growth.long, growth.short, WORST_RATIO)
    if not slow:
        work, (growth, _) = f"The worst of {len(found)} regular expressions", found[-1]
        yield Figure(work, against, growth.long, growth.short, WORST_RATIO)
