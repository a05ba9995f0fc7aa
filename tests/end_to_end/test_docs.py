import re
from collections import Counter

import pytest

from tools import docs

BESIDE_THE_MANUAL = ("CONTRIBUTING.md", "CHANGELOG.md", "examples/plugins/README.md")
PAGES = [*docs.pages(), *(docs.ROOT / each for each in BESIDE_THE_MANUAL)]


def name(path):
    return str(path.relative_to(docs.ROOT))


@pytest.mark.parametrize("source", docs.sources(), ids=name)
def test_generated_pages_and_example_games_have_not_drifted(source):
    path, text = docs.generated(source)
    assert path.read_text("utf-8") == text, "run: make docs"


def without_listings(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them, which numbers a heading that is repeated."""
    headings = re.findall(r"^#+ (.+)", without_listings(page), re.MULTILINE)
    slugs = Counter(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", without_listings(page))
    links = re.findall(r"\]\((?!https?:)([^)]+)", prose)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_references_own_program_runs(capsys):
    page = (docs.ROOT / "docs" / "api.md").read_text("utf-8").partition("## Making an engine")[2]
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert re.fullmatch(r"2d6 \[\d, \d\] → \d+\n", capsys.readouterr().out)
