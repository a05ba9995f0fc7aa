"""The signs by which other kinds of writing are known. Each answer is a sentence, or empty."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from oddie_adapters.importers.pages.candidate import Candidate
from oddie_adapters.importers.pages.judge.prose import is_wrapped
from oddie_adapters.importers.pages.page import Page

PROSE = "it looks like prose"
LOG = "it looks like a log, with a date or a time on each line"
_CODE = "it looks like source code"
_STYLES = "it looks like a stylesheet"
_SETTINGS = "it looks like a program's settings"
_MARKUP = "it looks like markup of a kind that Oddie does not read"
_SUBTITLES = "it looks like subtitles"
_GENERATOR = "it looks like a generator, in a language that Oddie does not read"
_LICENCE = "it looks like a licence"
_ABOUT = "it looks like notes about a project, such as a README or a list of changes"
_TECHNICAL = "it looks like a program or its manual, with file names, commands or addresses"
_TASKS = "it looks like a list of tasks"
_PATHS = "it looks like a list of files or links"
_STATS = "it looks like a stat block"
_FIELDS = "it looks like the fields of one record, such as an author and a date"
_OUTLINE = "its lines are indented like an outline or a program, and not like a list"
_HEADINGS = "it has only headings"

_LINES_SAMPLED = 300
_CHARACTERS_SAMPLED = 300

_BY_EXTENSION = {
    extension: kind
    for kind, extensions in {
        _CODE: "py js mjs ts tsx jsx java kt c h cpp cs go rs rb php lua pl sh bat ps1 sql swift"
        " gradle vue r hs clj lisp el gd",
        _STYLES: "css scss sass less",
        _SETTINGS: "ini cfg conf env properties lock",
        _MARKUP: "xml svg rtf hbs",
        _SUBTITLES: "srt vtt ass",
    }.items()
    for extension in extensions.split()
}
_BY_NAME = {
    _LICENCE: re.compile(r"(?:licen[cs]e|copying|copyright|ogl)\b|notice$|legal\b", re.I),
    _ABOUT: re.compile(
        r"(?:read ?me|change ?log|contributing|code.of.conduct|todo)\b"
        r"|(?:authors|thanks|acknowledge?ments|contributors|credits|about|instructions|requirements|robots|privacy)$",
        re.I,
    ),
    _SETTINGS: re.compile(r"(?:makefile|dockerfile|procfile|gemfile)$|\.\w", re.I),
}


class _Sign(NamedTuple):
    kind: str
    share: float
    """The part of the lines that must have it."""
    pattern: re.Pattern[str]


_SIGNS = [
    _Sign(_SUBTITLES, 0.1, re.compile(r"^[0-9:.,]{8,12} --> [0-9]")),
    _Sign(
        LOG,
        0.5,
        re.compile(
            r"^\W?(?:[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}|(?:DEBUG|INFO|WARN|WARNING|ERROR|TRACE)\b"
            r"| *+[0-9]++\.[0-9]{6}\]|[0-9]{1,2}:[0-9]{2}\W{1,3}<)|^.{0,40}?[0-9]:[0-9]{2}:[0-9]{2}"
        ),
    ),
    _Sign(
        _STYLES,
        0.3,
        re.compile(r"^[a-z-]++ ?: [^;]++;$|^[.#@a-z][^{}()=]*+\{ ?[a-z-]++ ?:[^{}]*+\}"),
    ),
    _Sign(
        _MARKUP,
        0.3,
        re.compile(
            r"^</?[A-Za-z?!][^<>]*+>|^\.\. [\w-]++::|^:\w++:|^\\[a-z]++|^\.[A-Z]{2}\b|^@\w++\{"
        ),
    ),
    _Sign(
        _SETTINGS,
        0.5,
        re.compile(
            r"^(?:export )?[\w.-]++ ?=(?!=)|^\[[\w .\"-]++\]$|^[a-z][\w.\[\]-]*+ ?[=<>~]= ?[0-9]"
            r"|^(?:[a-z]++[_.A-Z][\w.-]*+: |[a-z_-]++:$|[\w-]++:? ++(?:true|false|[/*~]\S*+)$)"
            r"|^[a-z_-]++: (?:\S++$|[\"'\[])|^(?:FROM|RUN|COPY|WORKDIR|ENV|CMD|EXPOSE) \S"
            r"|^[0-9]{1,3}(?:\.[0-9]{1,3}){3}\s"
        ),
    ),
    _Sign(
        _CODE,
        0.3,
        re.compile(
            r"^(?:#!|#include|#define|//|/\*|\*/|@\w++(?:\(|$)|[})\]][,;)]*+$|(?:end|fi|done|esac|else:?)$)"
            r"|^(?:import [\w.{*\"]++(?: as \w++|;|$| .*from)|from [\w.]++ import |class \w++[:({])"
            r"|^(?:def|fn|func|function) \w++ ?\(|^(?:const|let|var|local) \w++ ?[=:]"
            r"|^(?:SELECT|INSERT INTO|CREATE TABLE|WHERE|FROM) |^\((?:def|let|if|set)"
            r"|^(?:echo|cd|sudo|mkdir|git|npm|pip|apt-get|curl|chmod|rm|cp) [-\w./$\"~]"
            r"|[^{]\{$|\);$|^[a-z_][\w.]*+\((?!e?s\)|[0-9]*+d[0-9]).*\)[:;]?$"
            r"|^[\w.\[\]]++ [-+:]?= \S"
            r"|^(?:if|for|while|elif) [^=(\[<>]*+..*:$"
            r"|^return\b(?: \S++$|.*[;)]$)|[=!]==? .{0,80}[;:)]$"
        ),
    ),
    _Sign(_GENERATOR, 0.02, re.compile(r"^[;:][A-Za-z][\w ]*+$|^end(?: ?table)?$", re.I)),
    _Sign(_TASKS, 0.4, re.compile(r"^[-*+] \[[ xX]\] ")),
    _Sign(
        _PATHS,
        0.6,
        re.compile(r"^(?:[-*] )?(?:\w++://\S++|[*!./~]\S*[\w/*\]]|\S+/|[\w/-]++\.[a-z]{1,4})$"),
    ),
]
_GENERATOR_SIGN = _Sign(
    _GENERATOR,
    0.34,
    re.compile(
        r"(?<!\[)\[[@#!|]?[A-Za-z_][\w .|-]*+\](?![\](])|\{[^{}|]*+\|[^{}]*+\}|[{<][\w.-]++[}>]"
        r"|#\w[\w.]*+#|%\w++%|[$@][a-z_]\w++|::=|^\w++ ?-> "
        r"|^[;:]\w|^[0-9]++(?:-[0-9]++)?[,:][^\s\d]"
        r"|\^[0-9.]++$"
    ),
)
_TECHNICAL_SIGN = _Sign(
    _TECHNICAL,
    0.3,
    re.compile(
        r"[^\W_]_[^\W_]|\w://|\w@\w++\.\w|(?<![\w/])[~.]?/[a-z]++/|``|\w::|[a-z]\((?!e?s\)|[0-9]*d[0-9])"
        r"|\$[{(A-Za-z]|[a-z]=\S|\s--[a-z]|</?[a-z]|\bv?[0-9]++\.[0-9]++\.[0-9]|\\[a-z]{2}"
        r"|\w\.(?:[ch]|py|js|sh|exe|txt|json)\b|\b[a-z]:[a-z]|^(?:let|set|endif|use|unlet)\b.*[_=:;]"
    ),
)
_REFERENCE_OR_CREDIT = re.compile(r"\[\[[^\[\]]*+\]\]|\[?/?\bu/[\w-]++\]?")
_FIRST_LINES = {
    _CODE: re.compile(r"\A(?:#!|<\?php|@echo|package [\w.:]++;|\"\"\"|/\*)"),
    _MARKUP: re.compile(r"^\.\. (?:\|\w++\| )?[\w-]++::|\A(?:<\?xml|\{\\rtf|\\document)", re.M),
    _ABOUT: re.compile(r"\A.*\b(?:release notes|change ?log)\b", re.I),
    _LICENCE: re.compile(
        r"permission is hereby granted|general public license|redistribution and use in"
        r"|apache license|open game license version|mozilla public license|unencumbered software",
        re.I,
    ),
}
_STAT = re.compile(
    r"^\W*+(?:armou?r class|hit points|hit dice|speed|saving throws|senses|languages|challenge"
    r"|casting time|range|components|duration|alignment|morale|ac|hp|hd)\b"
    r"[*:_ ]++(?:\S*[0-9]|(?<=[:*] )\S)|\bstr\b.{1,20}\bdex\b|\b[0-9]{1,3} hp, ",
    re.I,
)
_FIELD = re.compile(
    r"\W*+(?:title|authors?|date|version|licen[cs]e|tags|created|updated|source|description|type|id"
    r"|url|name|from|to|subject|status|aliases|format|files|copyright|maintainer)\W{0,2}:",
    re.I,
)
_PROJECT_HEADING = re.compile(
    r"#{1,6} \W*+(?:install\w*+|usage|licen[cs]e|contributing|getting started|requirements|added"
    r"|fixed|changed|unreleased|v?[0-9]++\.[0-9]++\.[0-9]++.*)\W*$",
    re.I,
)
_NOT_A_TITLE = re.compile(
    r"(?:(?:table of )?contents|see also|references|links|credits|sources|tags|navigation|index"
    r"|further reading|change ?log|footnotes|agenda|action items|to ?do)$|.*\blicense\b",
    re.I,
)


def is_named_as_code(page: Page) -> bool:
    return page.file.suffix[1:].lower() in _BY_EXTENSION


def other_kind_of_page(page: Page) -> str:
    """What a page is, if nothing on it should be taken for a table unless it is marked as one."""
    if kind := _BY_EXTENSION.get(page.file.suffix[1:].lower()):
        return kind
    lines = _sample(page)
    name = page.title if page.is_sheet and page.title else page.file.stem.replace("_", " ")
    if kind := next((kind for kind, names in _BY_NAME.items() if names.match(name)), ""):
        return kind
    top = "\n".join(lines[:8])
    if kind := next((kind for kind, sign in _FIRST_LINES.items() if sign.search(top)), ""):
        return kind
    if len({line.lower() for line in lines if _PROJECT_HEADING.match(line)}) > 1:
        return _ABOUT
    comments = sum(a.startswith("#") and b.startswith("#") for a, b in pairwise(lines))
    if comments >= max(3, 0.4 * len(lines)) and page.file.suffix != ".md":
        return _SETTINGS
    lines = [line for line in lines if not line.startswith("# ")]
    if (kind := _by_signs(lines, _SIGNS)) or page.marked_up:
        return kind
    if not _by_signs(lines, [_TECHNICAL_SIGN]):
        return ""
    return _by_signs(lines, [_GENERATOR_SIGN]) or _TECHNICAL


def kind_of_entries(texts: Sequence[str], title: str, *, numbered: bool = False) -> str:
    """What the rows of one candidate are, if they are not results."""
    texts = [text[:_CHARACTERS_SAMPLED] for text in texts]
    if not numbered and sum(bool(_STAT.search(text)) for text in texts) >= max(2, len(texts) / 8):
        return _STATS
    if re.fullmatch(r"str.{1,20}dex.*", texts[0], re.I):
        return _STATS
    if sum(bool(_FIELD.match(text)) for text in texts) >= max(2, len(texts) / 3):
        return _FIELDS
    if _NOT_A_TITLE.match(title):
        return _LICENCE if "license" in title.lower() else _ABOUT
    return _by_signs(texts, [*_SIGNS, _TECHNICAL_SIGN])


def kind_of_lines(candidate: Candidate, texts: Sequence[str]) -> str:
    """Bare lines may also be a language that no importer knew, or an outline."""
    if kind := _by_signs([text[:_CHARACTERS_SAMPLED] for text in texts], [_GENERATOR_SIGN]):
        return kind
    if not candidate.context.is_whole_page:
        return ""
    lines = [each.cells[0] for each in candidate.context.page.records[:_LINES_SAMPLED]]
    indented = [line.startswith(("  ", "\t")) for line in lines if line.strip()]
    return _OUTLINE if indented.count(False) > 1 and sum(indented) >= len(indented) / 3 else ""


def is_wrapped_page(page: Page) -> bool:
    return is_wrapped(_sample(page))


def is_stat_line(text: str) -> bool:
    return bool(_STAT.search(text[:_CHARACTERS_SAMPLED]))


def kind_of_writing(page: Page, has_doubts: bool) -> str:
    """What a page without tables is. Prose is not worth saying beside more exact reasons."""
    lines = _sample(page)
    if any(_STAT.search(line) for line in lines[:12]) and not page.is_sheet:
        return _STATS
    if has_doubts or not lines:
        return ""
    if all(line.startswith("#") for line in lines):
        return _HEADINGS
    return _by_signs(lines, [_GENERATOR_SIGN]) or PROSE


def _sample(page: Page) -> list[str]:
    lines = (" ".join(record.cells).strip() for record in page.records)
    return [line[:_CHARACTERS_SAMPLED] for line in islice(filter(None, lines), _LINES_SAMPLED)]


def _by_signs(lines: Sequence[str], signs: Sequence[_Sign]) -> str:
    lines = [_REFERENCE_OR_CREDIT.sub("…", line) for line in lines]
    for sign in signs:
        matching = sum(bool(sign.pattern.search(line)) for line in lines)
        if matching >= max(2, sign.share * len(lines)):
            return sign.kind
    return ""
