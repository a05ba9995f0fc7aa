"""Matches typed words against a whole library, whose names are folded only once."""

from collections.abc import Mapping

from oddie._language.matching import fold, fold_all, matches_folded
from oddie._tables.slugs import slug


class NameIndex:
    def __init__(self, titles: Mapping[str, str]) -> None:
        """`titles` has each table's title, by its id."""
        self._ids = dict(zip(titles, fold_all(titles), strict=True))
        self._titles = dict(zip(titles, fold_all(titles.values()), strict=True))

    def matches(self, typed: str) -> list[str]:
        """The tables with this title; else those whose id it matches, or whose title it begins."""
        name = fold(typed)
        begun = [id for id, title in self._titles.items() if title.startswith(name)]
        return (
            [id for id in begun if self._titles[id] == name]
            or matches_folded(slug(typed), self._ids)
            or begun
        )
