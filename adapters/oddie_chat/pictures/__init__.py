"""Draws any map as a floor plan."""

# `_layouts` and `_sheets` lay a map out as shapes, which `_png` and `_svg` then only have to draw.
# Each function imports what it needs, because Pillow loads slowly.

from oddie import File, Map

__all__ = ["map_handout", "map_pngs", "map_svg"]


def map_pngs(chart: Map) -> list[File]:
    """The floor that the map names, or all floors, in a few pictures. The party's is first."""
    from concurrent.futures import ThreadPoolExecutor

    from oddie_chat.pictures import _layouts, _png

    # Pillow lets other threads run while it fills, reduces and compresses, which is half the work.
    with ThreadPoolExecutor(2) as pool:
        pictures = list(pool.map(_png.png, _layouts.for_phone(chart)))
    return [
        File("map.png" if len(pictures) == 1 else f"map-{number}.png", picture)
        for number, picture in enumerate(pictures, 1)
    ]


def map_svg(chart: Map) -> str:
    """The floor that the map names, or all floors, as one element to inline or to save."""
    from oddie_chat.pictures import _layouts, _svg

    return _svg.svg(_layouts.for_web(chart))


def map_handout(chart: Map) -> File:
    """The map with its key, as a self-contained page to print."""
    from oddie_chat.pictures import _handout, _layouts

    return File("keyed-map.html", _handout.handout(_layouts.for_paper(chart)).encode())
