"""`oddie.formats`, through the manual's examples."""

import doctest

import pytest

import oddie
from oddie import formats
from tests.support.command_line import ROOT

PAGES = [ROOT / "docs" / "tables.md", ROOT / "docs" / "maps.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_examples_hold(page):
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


def test_each_name_has_an_example_or_is_the_same_as_in_oddie():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name in formats.__all__:
        assert f"formats.{name}" in manual or getattr(formats, name) is getattr(oddie, name)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: formats.decode_text(b"%PDF-1.7"), "not text"),
        (lambda: formats.read_toml_tables("[oops"), "not TOML"),
        (lambda: formats.die_totals("d0"), "not a table's die"),
    ],
)
def test_bad_input_is_a_refusal(call, reason):
    with pytest.raises(oddie.Refusal, match=reason):
        call()
