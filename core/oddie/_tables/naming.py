"""Ids that are short, easy to type, and not taken."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from oddie._tables.building import Built, short
from oddie._tables.slugs import OWN_PREFIX, id_from, slug


def _stem(source: str) -> str:
    """A file's name without its folder or extension."""
    name = source.rpartition("/")[2]
    return name.rpartition(".")[0] or name


def title_of_file(source: str) -> str:
    words = _stem(source).replace("_", " ").replace("-", " ").strip()
    return words[:1].upper() + words[1:]


def name_all(batch: Sequence[Built], taken: Collection[str], plugins: Collection[str]) -> None:
    """Gives an id to each table that has none. Tables that share a title add a heading to it."""
    titles = [_possible_titles(built) for built in batch]
    wanted = Counter(id for each in titles for id in {id_from(title) for title in each})
    used = {*taken, *(built.table.id for built in batch)}
    numbers: Counter[str] = Counter()
    for built, own in zip(batch, titles, strict=True):
        title = own[0] if built.draft.id else _most_distinct(own, wanted)
        id = built.table.id
        if not id:
            choices = _ids(built, title, plugins, numbers)
            id = next(id for id in choices if id not in used and id not in plugins)
            used.add(id)
        built.table = replace(built.table, id=id, title=short(title))


def _possible_titles(built: Built) -> list[str]:
    """The table's title, and then that title under each heading above it, nearest first."""
    title = built.table.title
    above = [*reversed(built.draft.within), title_of_file(built.source)]
    wider = (name if slug(title) in slug(name) else f"{name}: {title}" for name in above if name)
    return [title, *(name for name in wider if slug(name) != slug(title))]


def _most_distinct(titles: Sequence[str], wanted: Counter[str]) -> str:
    """The title that the fewest other tables could have; the first of them in a tie."""
    return min(titles, key=lambda title: wanted[id_from(title)])


def _ids(built: Built, title: str, plugins: Collection[str], count: Counter[str]) -> Iterator[str]:
    """Ids to try, best first. `count` has the last number that was added to each id."""
    id = id_from(built.draft.id or title)
    id = OWN_PREFIX + id if id in plugins else id
    yield id
    if not count[id]:
        yield from map(id_from, _possible_titles(built)[1:])
    while True:
        count[id] += 1
        yield f"{id}-{count[id] + 1}"
