import re

import pytest

from tools import docs


def name(path):
    return str(path.relative_to(docs.ROOT))


@pytest.mark.parametrize("source", docs.sources(), ids=name)
def test_generated_pages_and_example_games_have_not_drifted(source):
    path, text = docs.generated(source)
    assert path.read_text("utf-8") == text, "run: make docs"


@pytest.mark.parametrize("page", docs.pages(), ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_references_own_program_runs(capsys):
    page = (docs.ROOT / "docs" / "api.md").read_text("utf-8").partition("## Making an engine")[2]
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert re.fullmatch(r"2d6 \[\d, \d\] → \d+\n", capsys.readouterr().out)
